use crate::fixture::*;

fn support() -> Variant {
    Variant { agent: "support".into(), ..Variant::default() }
}

/// Makes a session with a lookup and an approved refund in the first turn, and thanks in the second.
pub async fn recorded(desk: &Fixture, refund: Value) -> Seen {
    desk.shop.will([ResponseTemplate::new(200).set_body_string("Delivered.\nOn \"Monday\".")]);
    desk.model.will([
        calls(&[("lookup", json!({"id": 7}))]),
        calls(&[("refund", refund)]),
        says("Paid."),
        says("Welcome."),
    ]);
    let asked = desk.say("Refund 49.99 for order 4471.").await;
    desk.decide(asked.waiting(), Decision::Approve).await;
    desk.say_in(&asked.session, "Thanks.").await
}

#[tokio::test]
async fn a_replay_runs_nothing_leaves_nothing_and_ignores_words_and_spelling() {
    let desk = Fixture::open().await;
    let seen = recorded(&desk, refund()).await;
    let both = calls(&[("refund", json!({"amount": 49.99, "order_id": "4471"})), ("lookup", json!({"id": 7.0}))]);
    desk.model.will([both, says("Sent."), says("Bye.")]);
    let variant = Variant { instructions: Some("Be brief.".into()), ..support() };
    let replay = desk.bench.replay("job", &seen.session, &variant).await.unwrap();

    assert!(replay.same && replay.turns[1].replayed_text == "Bye." && replay.spend.replies == 3, "{replay:?}");
    let last = desk.model.bodies().await.pop().unwrap()["messages"].clone();
    assert_eq!([&last[0]["content"], &last[4]["content"]], ["Be brief.", "Delivered.\nOn \"Monday\"."]);
    assert_eq!((desk.shop.requests().await.len(), desk.bench.sessions(PageRequest::ALL).unwrap().items.len()), (2, 1));
    assert_eq!(
        (desk.bench.verify_audit(None).unwrap().entries, desk.bench.stats().unwrap()[&Outcome::Executed]),
        (3, 2)
    );
}

#[tokio::test]
async fn a_replay_stops_at_the_first_call_without_a_result_and_marks_what_differs() {
    let desk = Fixture::open().await;
    let seen = recorded(&desk, refund()).await;
    desk.model
        .will([calls(&[("wire", json!({}))]), calls(&[("refund", json!({"order_id": "4471", "amount": 499.99}))])]);
    let replay = desk.bench.replay("job", &seen.session, &support()).await.unwrap();

    assert!(
        !replay.same && replay.stopped.unwrap().starts_with("There is no result for refund") && replay.turns.len() == 1
    );
    let sides = |pair: &CallPair| (pair.recorded.is_some(), pair.replayed.is_some(), pair.differing.join(" "));
    let expected = [(true, false, String::new()), (true, true, "/amount".into()), (false, true, String::new())];
    assert_eq!(replay.turns[0].calls.iter().map(sides).collect::<Vec<_>>(), expected);
    assert_eq!((desk.model.requests().await.len(), desk.shop.requests().await.len()), (6, 2));
}

#[tokio::test]
async fn a_replay_of_a_scene_changes_no_order_and_may_end_at_the_call_that_waits() {
    let desk = Fixture::first_run().await;
    let draft = Draft { cue: Some(Script::Scene { id: "fair-refund".into() }), ..Draft::default() };
    let asked = desk.finish(desk.bench.send(draft).await.unwrap()).await;
    let (variant, orders) = (desk.bench.variant_of("refund_desk").await.unwrap(), desk.bench.orders().unwrap());
    assert!(desk.bench.replay("job", &asked.session, &variant).await.unwrap().same);
    assert_eq!((json!(desk.bench.orders().unwrap()), desk.bench.pending().unwrap().len()), (json!(orders), 1));
}

#[tokio::test]
async fn a_delegates_tools_do_not_run_in_a_replay_either() {
    let desk = Fixture::open().await;
    desk.change_config("model = \"small\"", "model = \"small\"\ndelegates = [\"support\"]");
    let script = |task| {
        [
            calls(&[("ask_support", json!({"task": task}))]),
            calls(&[("lookup", json!({}))]),
            says("Found."),
            says("Done."),
        ]
    };
    desk.model.will(script("Find it.").into_iter().chain(script("Look for it.")));
    let session = desk.say("Go.").await.session;
    assert!(desk.bench.replay("job", &session, &support()).await.unwrap().same);
    assert_eq!(desk.shop.requests().await.len(), 1);
}

#[tokio::test]
async fn a_replay_can_be_cancelled() {
    let desk = Fixture::open().await;
    let (seen, variant) = (recorded(&desk, refund()).await, support());
    desk.model.will([says("Never heard.").set_delay(FOREVER)]);
    let cancel = async {
        desk.model.until_asked(5).await;
        desk.bench.cancel_job("job").unwrap();
    };
    let (replay, ()) = tokio::join!(desk.bench.replay("job", &seen.session, &variant), cancel);
    assert_eq!(replay.map(|it| (it.same, it.stopped)).unwrap(), (false, Some("It was cancelled.".into())));
}

#[tokio::test]
async fn a_request_is_asked_again_as_it_stood_with_only_the_variants_change() {
    let desk = Fixture::open().await;
    let seen = recorded(&desk, refund()).await;
    let mut variant = desk.bench.variant_of("support").await.unwrap();
    variant.descriptions.insert("refund".into(), "Pay back, in dollars.".into());
    desk.model.will([refuses(503, "Busy."), calls(&[("refund", json!({"order_id": 4471, "amount": 1}))])]);
    let sample = desk.bench.sample(&seen.session, seen.page.turns[0].steps[1].request, &variant).await.unwrap();

    assert!(sample.calls[0].fault.as_ref().unwrap().contains("order_id: must be a string"));
    let bodies = desk.model.bodies().await;
    assert_eq!(bodies[5].to_string(), bodies[1].to_string().replace("Refund an order.", "Pay back, in dollars."));

    let before = desk.config();
    desk.bench.apply_variant(&variant).await.unwrap();
    assert_eq!(desk.config(), format!("{before}\n[agents.support.descriptions]\nrefund = \"Pay back, in dollars.\"\n"));
    assert_eq!(desk.bench.variant_of("support").await.unwrap(), variant);
    desk.bench.remove_entry(EntryKind::Tool, "refund").await.unwrap();
}

#[tokio::test]
async fn a_call_that_ran_and_would_now_be_refused_is_a_difference() {
    let changes =
        [(r#"["refund", "lookup"]"#, r#"["lookup"]"#), (r#"approval = "always""#, r#"deny = "args.amount > 1""#)];
    for (old, new) in changes {
        let desk = Fixture::open().await;
        let seen = recorded(&desk, refund()).await;
        desk.change_config(old, new);
        desk.model.will([calls(&[("lookup", json!({"id": 7}))]), asks_for_refund(), says("Sorry."), says("Bye.")]);
        let replay = desk.bench.replay("job", &seen.session, &support()).await.unwrap();
        assert!(
            !replay.same
                && replay.stopped.is_none()
                && replay.turns[0].calls[1].replayed.as_ref().unwrap().fault.is_some()
        );
    }
}

#[tokio::test]
async fn a_call_that_a_new_message_cancelled_ends_its_turn_in_a_replay_and_in_a_case() {
    let desk = Fixture::open().await;
    desk.model.will(
        [[asks_for_refund(), says("Fine.")], [asks_for_refund(), says("Right.")], [asks_for_refund(), says("Good.")]]
            .into_iter()
            .flatten(),
    );
    let session = desk.say("Refund me.").await.session;
    desk.say_in(&session, "Never mind.").await;
    let replay = desk.bench.replay("job", &session, &support()).await.unwrap();
    assert!(replay.same && replay.turns[1].replayed_text == "Right.", "{replay:?}");

    desk.bench.save_case("case", &desk.bench.draft_case(&session).await.unwrap(), false).unwrap();
    assert!(desk.bench.run_suite("job", Suite { repeats: 1, ..Suite::default() }).await.unwrap().runs[0].has_passed());
}
