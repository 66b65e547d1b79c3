//! The ways in which one refund could be paid twice.

use Outcome::*;

use crate::fixture::*;

const ASK: &str = "Refund 49.99 for order 4471.";
const DAY: i64 = 24 * 3600 * 1000;

async fn desk_with(gate: &str) -> Fixture {
    let desk = Fixture::open().await;
    desk.change_config("approval = \"always\"", gate);
    desk
}

async fn desk_that_asks_only_if_flagged() -> Fixture {
    desk_with("approval = { when = \"false\" }").await
}

fn answers(body: Value) -> ResponseTemplate {
    ResponseTemplate::new(200).set_body_json(body)
}

fn refund_of(amount: f64) -> (&'static str, Value) {
    ("refund", json!({"order_id": "4471", "amount": amount}))
}

fn age_past_calls(desk: &Fixture, days: i64) {
    desk.database().execute("UPDATE deeds SET at = at - ?", [days * DAY]).unwrap();
}

async fn paths(desk: &Fixture) -> Vec<String> {
    desk.shop.requests().await.iter().map(|it| it.url.path().into()).collect()
}

#[tokio::test]
async fn only_resend_sends_an_unknown_outcome_again() {
    let desk = Fixture::open().await;
    desk.model.will([asks_for_refund(), says("Done.")]);
    desk.shop.will([refuses(504, "Timeout")]);
    let call = desk.say(ASK).await.waiting().clone();
    assert!(desk.bench.decide(&call.id, None, Decision::Resend).await.is_err());
    assert_eq!(desk.decide(&call, Decision::Approve).await.state().1, [OutcomeUnknown]);
    for yes in [Decision::Approve, Decision::Allow] {
        assert!(desk.bench.decide(&call.id, None, yes).await.err().unwrap().message.contains("countersign resend"));
    }
    assert_eq!((desk.decide(&call, Decision::Resend).await.state().1, paths(&desk).await.len()), (vec![Executed], 2));
}

#[tokio::test]
async fn a_call_that_became_a_duplicate_while_it_waited_is_asked_about_again() {
    let desk = Fixture::open().await;
    desk.model.will([asks_for_refund(), asks_for_refund(), says("Done."), says("Done.")]);
    let (first, second) = (desk.say(ASK).await.waiting().clone(), desk.say(ASK).await.waiting().clone());
    desk.decide(&first, Decision::Approve).await;

    let again = desk.decide(&second, Decision::Approve).await.waiting().clone();
    assert_eq!((flag_kinds(&again), paths(&desk).await.len()), (vec![FlagKind::Duplicate], 1));
    assert_ne!(again.question.as_ref().unwrap().asked, second.question.unwrap().asked);
    assert_eq!(desk.decide(&again, Decision::Approve).await.state().1, [Executed]);
}

#[tokio::test]
async fn a_failed_call_counts_unless_its_answer_proves_that_nothing_happened() {
    for (answer, second) in [
        (refuses(422, "Locked"), Executed),
        (refuses(408, "Too slow"), AwaitingApproval),
        (refuses(409, "In progress"), AwaitingApproval),
        (answers(json!({"ok": false, "error": "internal_error"})), AwaitingApproval),
        (answers(json!({"data": {"refund": null}, "errors": [{"message": "No receipt."}]})), AwaitingApproval),
    ] {
        let desk = desk_that_asks_only_if_flagged().await;
        desk.model.will([asks_for_refund(), asks_for_refund(), says("Done.")]);
        desk.shop.will([answer]);
        assert_eq!(desk.say(ASK).await.state().1, [ExecutionFailed, second]);
    }
}

#[tokio::test]
async fn a_call_counts_for_thirty_days_and_for_ever_in_its_own_session() {
    let desk = desk_that_asks_only_if_flagged().await;
    desk.model.will([
        asks_for_refund(),
        says("Done."),
        asks_for_refund(),
        asks_for_refund(),
        asks_for_refund(),
        says("Done."),
    ]);
    let first = desk.say(ASK).await;
    age_past_calls(&desk, 29);
    assert_eq!(desk.say(ASK).await.state().1, [AwaitingApproval]);
    age_past_calls(&desk, 2);
    assert_eq!(desk.say_in(&first.session, ASK).await.state().1, [Executed, AwaitingApproval]);
    assert_eq!(desk.say(ASK).await.state().1, [Executed]);
}

#[tokio::test]
async fn a_call_that_ran_while_the_clock_was_behind_still_counts() {
    let desk = desk_that_asks_only_if_flagged().await;
    desk.model.will([calls(&[refund_of(1.0)]), asks_for_refund(), says("Done."), asks_for_refund()]);
    desk.say("Refund 1 and 49.99 for order 4471.").await;
    desk.database().execute("UPDATE deeds SET at = at - ? WHERE asked LIKE '%49.99%'", [400 * DAY]).unwrap();
    assert_eq!(desk.say(ASK).await.state().1, [AwaitingApproval]);
}

#[tokio::test]
async fn an_unknown_outcome_counts_for_ever() {
    let desk = desk_that_asks_only_if_flagged().await;
    desk.model.will([asks_for_refund(), asks_for_refund()]);
    desk.shop.will([refuses(504, "Timeout")]);
    desk.say(ASK).await;
    age_past_calls(&desk, 400);
    assert_eq!(desk.say(ASK).await.waiting().flags[0].says, "An earlier call asked for the same, and may have run.");
}

#[tokio::test]
async fn a_new_identity_holds_for_earlier_calls_too() {
    let desk = desk_that_asks_only_if_flagged().await;
    desk.model.will([calls(&[refund_of(1.0)]), calls(&[refund_of(2.0)]), says("Done."), calls(&[refund_of(3.0)])]);
    assert_eq!(desk.say("Refund 1 and 2 for order 4471.").await.state().1, [Executed, Executed]);
    desk.change_config("approval = { when", "identity = [\"order_id\"]\napproval = { when");
    assert_eq!(flag_kinds(desk.say("Refund 3 for order 4471.").await.waiting()), [FlagKind::Duplicate]);
}

#[tokio::test]
async fn a_refund_made_elsewhere_is_shown_and_a_clock_is_asked_about_once() {
    let desk = desk_with("precheck = \"lookup\"").await;
    desk.model.will([asks_for_refund(), says("Done.")]);
    desk.shop.will(
        [(0, 1), (0, 2), (20, 3), (20, 4)].map(|(refunded, at)| answers(json!({"refunded": refunded, "at": at}))),
    );
    let call = desk.say(ASK).await.waiting().clone();
    for change in ["at was 1, and is now 2.", "refunded was 0, and is now 20."] {
        let says = desk.decide(&call, Decision::Approve).await.waiting().flags[0].says.clone();
        assert_eq!(says, format!("The precheck now says something else: {change}"));
    }
    assert_eq!(desk.decide(&call, Decision::Approve).await.state().1, [Executed]);
}

#[tokio::test]
async fn an_edit_may_change_the_precheck_and_the_world_may_not() {
    for (unedited_now, outcome) in [(0, Executed), (20, AwaitingApproval)] {
        let desk = desk_with("precheck = \"lookup\"").await;
        desk.model.will([asks_for_refund(), says("Done.")]);
        desk.shop.will([0, 30, unedited_now, 30].map(|left| answers(json!({"left_afterwards": left}))));
        let edit = Decision::Edit { arguments: refund_of(19.99).1.to_string() };
        assert_eq!(desk.decide(desk.say(ASK).await.waiting(), edit).await.state().1, [outcome]);
    }
}

#[tokio::test]
async fn calls_with_a_precheck_are_checked_and_run_one_after_another() {
    let desk = desk_with("approval = { when = \"false\" }\nprecheck = \"lookup\"").await;
    desk.model.will([calls(&[refund_of(1.0), refund_of(2.0), refund_of(3.0)]), says("Done.")]);
    assert_eq!(desk.say("Refund 1, 2 and 3 for order 4471.").await.state().1, [Executed; 3]);
    let is_refund: Vec<_> = paths(&desk).await.iter().map(|it| it == "/refund").collect();
    assert_eq!(is_refund, [false, true, false, true, false, true]);
}

#[tokio::test]
async fn a_precheck_that_another_process_has_overtaken_is_run_again() {
    let desk = desk_with("approval = { when = \"false\" }\nprecheck = \"lookup\"").await;
    desk.model.will([calls(&[refund_of(1.0)]), calls(&[refund_of(2.0)]), says("Done."), says("Done.")]);
    let late = ok().set_delay(std::time::Duration::from_secs(2));
    desk.shop.will([late, ok(), ok(), refuses(422, "Nothing is left")]);
    let slow = desk.start(None, "Refund 1 for order 4471.").await;
    desk.shop.until_asked(1).await;
    let other = desk.elsewhere().send(Draft { text: "Refund 2 for order 4471.".into(), ..Draft::default() }).await;
    assert_eq!(desk.finish(other.unwrap()).await.state().1, [Executed]);
    assert_eq!(desk.finish(slow).await.state().1, [ValidationFailed]);
}

#[test]
fn a_call_that_an_earlier_format_had_forgotten_is_known_again_from_the_audit_log() {
    let folder = tempfile::TempDir::new().unwrap();
    let home = countersign_workbench::Home::at(folder.path()).unwrap();
    std::fs::write(home.database(), include_bytes!("../../../cli/tests/cli/format-1.db")).unwrap();
    let database = rusqlite::Connection::open(home.database()).unwrap();
    let past_calls = || -> Vec<[Option<String>; 6]> {
        let mut rows =
            database.prepare("SELECT call, session, tool, outcome, asked, edited FROM deeds ORDER BY call").unwrap();
        rows.query_map([], |row| Ok(std::array::from_fn(|at| row.get(at).unwrap()))).unwrap().flatten().collect()
    };
    let known = past_calls();
    database.execute("DELETE FROM deeds", []).unwrap();
    countersign_workbench::Workbench::open(home.clone(), FrontEnd::Library, vec![]).unwrap();
    assert_eq!((past_calls(), known.len()), (known.clone(), 2));
}
