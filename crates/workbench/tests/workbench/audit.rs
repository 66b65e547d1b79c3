use crate::fixture::*;

/// Makes an audit log of five entries, from a rejection, an edit that ran, and a denial.
async fn desk_with_history() -> Fixture {
    let desk = Fixture::open().await;
    desk.change_config("approval = \"always\"", "deny = \"args.amount > 500\"");
    desk.model.will([
        asks_for_refund(),
        asks_for_refund(),
        calls(&[("refund", json!({"order_id": "1", "amount": 501}))]),
        says("Done."),
    ]);
    desk.shop.will([ResponseTemplate::new(200).set_body_string("0012345678901234567")]);
    let reason = Some("=HYPERLINK(\"x\"),\nÉmis".into());
    let again = desk.decide(desk.say("Refund order 4471.").await.waiting(), Decision::Reject { reason }).await;
    desk.decide(again.waiting(), Decision::Edit { arguments: r#"{"order_id": "4471", "amount": 5}"#.into() }).await;
    desk
}

fn export(desk: &Fixture, format: AuditFormat) -> String {
    let mut bytes = vec![];
    assert_eq!(desk.bench.write_audit(&AuditFilter::default(), format, &mut bytes).unwrap(), 5);
    String::from_utf8(bytes).unwrap()
}

#[tokio::test]
async fn it_says_who_decided_what_under_which_flags_and_can_be_filtered() {
    use AuditKind::*;
    let desk = desk_with_history().await;
    let rows = |filter| desk.bench.audit(&filter, None).unwrap().rows;
    let kinds = |filter| rows(filter).iter().flat_map(|row| row.kind).collect::<Vec<_>>();
    assert_eq!(kinds(AuditFilter::default()), [Refused, Executed, Started, Edited, Rejected]);
    assert_eq!(kinds(AuditFilter { text: Some(" éMIS".into()), ..Default::default() }), [Rejected]);
    assert_eq!(kinds(AuditFilter { tool: Some("lookup".into()), ..Default::default() }), []);
    assert_eq!(kinds(AuditFilter { until: Some(0), ..Default::default() }), []);

    let entry = rows(AuditFilter { kind: Some(Edited), ..Default::default() }).remove(0).entry.unwrap();
    assert_eq!(
        (entry.arguments, entry.edited_arguments.unwrap()),
        (refund().to_string(), r#"{"order_id":"4471","amount":5}"#.into())
    );
    let AuditFact::Decided { by, ungrounded, duplicate_of, .. } = entry.fact else { panic!("an edit is a decision") };
    assert_eq!((by.front_end, ungrounded, duplicate_of.is_some()), (FrontEnd::Window, vec!["/amount".into()], true));
}

#[tokio::test]
async fn a_change_or_a_gap_breaks_the_chain_and_only_a_kept_hash_shows_a_covered_cut() {
    for (tampering, problem) in [
        (
            "UPDATE audit SET entry = replace(entry, '49.99', '4.99') WHERE number = 2",
            Some("Entry 2 has been changed."),
        ),
        ("UPDATE audit SET entry = 'rubbish' WHERE number = 4", Some("Entry 4 has been changed.")),
        ("DELETE FROM audit WHERE number = 1", Some("Entry 1 is missing.")),
        ("DELETE FROM audit WHERE number = 5", Some("Entry 5 is missing.")),
        ("DELETE FROM audit WHERE number = 5; DELETE FROM audit_end", None),
    ] {
        let desk = desk_with_history().await;
        let kept = desk.bench.verify_audit(None).unwrap().newest_hash.unwrap().to_uppercase();
        assert!(desk.bench.verify_audit(Some(&kept)).unwrap().ok);
        assert!([&kept[..12], ""].iter().all(|part| desk.bench.verify_audit(Some(part)).is_err()));
        desk.database().execute_batch(tampering).unwrap();
        assert_eq!(desk.bench.verify_audit(None).unwrap().problem.as_deref(), problem);
        assert!(!desk.bench.verify_audit(Some(&kept)).unwrap().ok);
        assert!(desk.bench.audit(&AuditFilter::default(), None).unwrap().rows.len() >= 4, "it can still be read");
    }
}

#[tokio::test]
async fn json_lines_can_be_verified_without_the_database() {
    let mut previous = String::new();
    for line in export(&desk_with_history().await, AuditFormat::Jsonl).lines() {
        let entry = line.split_once(r#""entry":"#).unwrap().1.strip_suffix('}').unwrap();
        previous = sha256(&(previous + entry));
        assert_eq!(serde_json::from_str::<Value>(line).unwrap()["hash"], previous);
    }
}

#[tokio::test]
async fn csv_cells_stay_text_in_a_spreadsheet() {
    let text = export(&desk_with_history().await, AuditFormat::Csv);
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv::Reader::from_reader(text.as_bytes()).deserialize().flatten().collect();
    assert_eq!((&*rows[0]["what"], &*rows[0]["detail"]), ("rejected", "'=HYPERLINK(\"x\"),\nÉmis"));
    assert_eq!((&*rows[3]["what"], &*rows[3]["detail"]), ("executed", "'0012345678901234567"));
}

fn facts(desk: &Fixture) -> Vec<(String, AuditFact)> {
    let rows = desk.bench.audit(&AuditFilter::default(), None).unwrap().rows;
    rows.into_iter().rev().filter_map(|row| row.entry).map(|it| (it.tool, it.fact)).collect()
}

#[tokio::test]
async fn a_log_that_was_emptied_or_cut_short_does_not_verify_even_after_new_entries() {
    for (kept, problem) in [(0, "Entries 1 to 3 are missing."), (2, "Entry 3 is missing.")] {
        let desk = Fixture::open().await;
        desk.model.will([asks_for_refund(), says("Done."), asks_for_refund(), says("No.")]);
        desk.decide(desk.say("Refund it.").await.waiting(), Decision::Approve).await;
        desk.database().execute("DELETE FROM audit WHERE number > ?", [kept]).unwrap();
        assert_eq!(desk.bench.verify_audit(None).unwrap().problem.as_deref(), Some(problem));
        desk.decide(desk.say("Refund it.").await.waiting(), Decision::Reject { reason: None }).await;
        assert!(!desk.bench.verify_audit(None).unwrap().ok);
    }
}

#[tokio::test]
async fn a_change_to_a_gate_is_recorded_before_the_next_call_with_who_made_it() {
    let desk = Fixture::open().await;
    let Entry::Tool(mut tool) = desk.bench.entry(EntryKind::Tool, "refund").unwrap() else { panic!("it is no tool") };
    tool.deny = Some("args.amount > 500".into());
    desk.bench.save_entry("refund", Entry::Tool(tool), false, SecretValues::new()).await.unwrap();
    desk.change_config("approval = \"always\"", "approval = \"never\"");
    desk.model.will([asks_for_refund(), says("Done.")]);
    desk.say("Refund it.").await;

    let changes = facts(&desk).into_iter().map(|(tool, fact)| match fact {
        AuditFact::PolicyChanged { before, after, by } => (tool, before.unwrap(), after, by.map(|it| it.front_end)),
        other => panic!("{other:?}"),
    });
    let (banned, lifted) = ("always asks; forbids args.amount > 500", "never asks; forbids args.amount > 500");
    assert_eq!(
        Vec::from_iter(changes),
        [
            ("refund".into(), "always asks".into(), banned.into(), Some(FrontEnd::Window)),
            ("refund".into(), banned.into(), lifted.into(), None)
        ]
    );
}

#[tokio::test]
async fn a_waiting_call_that_is_cancelled_is_recorded_once_with_its_flags() {
    let desk = Fixture::open().await;
    desk.model.will([asks_for_refund(), says("Hello.")]);
    let asked = desk.say("Refund it.").await;
    desk.bench.stop(&asked.session).unwrap();
    desk.say_in(&asked.session, "Hello?").await;
    let cancelled = AuditFact::Cancelled { cause: StopCause::Stop, flags: asked.waiting().flags.clone() };
    assert_eq!((facts(&desk), asked.waiting().flags.len()), (vec![("refund".into(), cancelled)], 2));
}
