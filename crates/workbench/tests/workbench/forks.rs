use crate::fixture::*;

async fn fork(desk: &Fixture, session: &SessionId, turn: TurnNumber, text: &str) -> Seen {
    desk.finish(desk.bench.fork(session, turn, text).await.unwrap()).await
}

/// Makes a session with a refund in the first turn, and thanks in the second.
async fn refunded(desk: &Fixture, decision: Decision) -> Seen {
    desk.model.will([asks_for_refund(), says("Paid."), says("Welcome.")]);
    let asked = desk.say("Refund 49.99 for order 4471.").await;
    desk.decide(asked.waiting(), decision).await;
    desk.say_in(&asked.session, "Thanks.").await
}

#[tokio::test]
async fn a_fork_goes_on_from_the_same_history_and_runs_and_counts_nothing_again() {
    let desk = Fixture::open().await;
    let original = refunded(&desk, Decision::Approve).await;
    let audited = desk.bench.kept_after_delete(&original.session).unwrap().audit_entries;
    desk.model.will([says("Goodbye.")]);
    let fork = fork(&desk, &original.session, 2, "Bye.").await;

    let bodies = desk.model.bodies().await;
    assert_eq!(bodies[3].to_string(), bodies[2].to_string().replace("Thanks.", "Bye."));
    assert_eq!((desk.shop.requests().await.len(), desk.bench.stats().unwrap()[&Outcome::Executed]), (1, 1));
    assert_eq!((fork.page.spend.replies, desk.bench.verify_audit(None).unwrap().entries), (1, audited.into()));
    assert_eq!(fork.page.turns.iter().map(|it| it.is_copy).collect::<Vec<_>>(), [true, false]);
    assert_eq!(desk.look(&original.session).turn.message, "Thanks.");
}

#[tokio::test]
async fn a_fork_stands_whole_when_its_original_is_deleted() {
    let desk = Fixture::open().await;
    let original = refunded(&desk, Decision::Approve).await;
    desk.model.will([says("One."), says("Two.")]);
    let child = fork(&desk, &original.session, 2, "Bye.").await;
    let grandchild = fork(&desk, &child.session, 2, "Ciao.").await;
    let stays = desk.bench.kept_after_delete(&original.session).unwrap();
    assert_eq!((stays.audit_entries, stays.forks.len()), (3, 2));

    desk.bench.delete_session(&child.session).await.unwrap();
    assert_eq!(desk.look(&grandchild.session).page.session.forked_from.as_ref(), Some(&original.session));
    desk.bench.delete_session(&original.session).await.unwrap();
    let detail = desk.bench.call_detail(&grandchild.calls[0].id).unwrap();
    assert!(detail.call.outcome == Outcome::Executed && detail.schema.is_some());
    let second = desk.bench.wire(&grandchild.session, grandchild.page.turns[0].steps[1].request).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&second.body).unwrap(), desk.model.bodies().await[1]);
}

#[tokio::test]
async fn a_call_that_a_fork_asks_for_again_waits_as_a_duplicate_even_if_its_tool_was_allowed() {
    let desk = Fixture::open().await;
    let original = refunded(&desk, Decision::Allow).await;
    desk.model.will([asks_for_refund()]);
    let fork = fork(&desk, &original.session, 1, "Please refund 49.99 for order 4471.").await;
    assert_eq!(fork.waiting().duplicate_of.as_ref(), Some(&original.calls[0].id));
    assert!(fork.page.allowed.is_empty() && desk.shop.requests().await.len() == 1);
}

#[tokio::test]
async fn an_unknown_outcome_waits_in_the_original_alone() {
    let desk = Fixture::open().await;
    desk.shop.will([ResponseTemplate::new(503)]);
    let original = refunded(&desk, Decision::Approve).await;
    let fork = fork(&desk, &original.session, 2, "Well?").await;

    assert_eq!(fork.state(), (Status::Done, vec![Outcome::OutcomeUnknown]));
    assert_eq!(desk.bench.pending().unwrap().iter().map(|it| &it.call.id).collect::<Vec<_>>(), [&original.calls[0].id]);
    assert!(desk.bench.decide(&fork.calls[0].id, None, Decision::Approve).await.is_err());
    assert_eq!(desk.shop.requests().await.len(), 1);
}

#[tokio::test]
async fn a_fork_keeps_a_summary_and_can_read_on_in_a_cut_result() {
    let desk = Fixture::open().await;
    desk.shop.will([ResponseTemplate::new(200).set_body_string(format!("{}THE END", "long ".repeat(10_000)))]);
    desk.model.will([says("Hello."), calls(&[("lookup", json!({}))]), says("Long."), says("NOTES"), says("Welcome.")]);
    let session = desk.say("Good morning.").await.session;
    let cut = desk.say_in(&session, "Look it up.").await.calls.remove(0).id;
    desk.finish(desk.bench.summarize(&session).await.unwrap()).await;
    desk.say_in(&session, "Thanks.").await;

    desk.model.will([calls(&[("read_result", json!({"call": cut, "page": 2}))]), says("Read.")]);
    assert!(fork(&desk, &session, 3, "Read on.").await.calls[1].detail.contains("THE END"));
    let sent = desk.model.bodies().await.pop().unwrap().to_string();
    assert_eq!(["NOTES", "Good morning.", "Look it up."].map(|it| sent.contains(it)), [true, false, true]);
}

#[tokio::test]
async fn a_fork_that_is_refused_leaves_no_session() {
    let desk = Fixture::first_run().await;
    let session = desk.say("Hello.").await.session;
    for (turn, text, code) in
        [(0, "Hi.", ErrorCode::NotFound), (2, "Hi.", ErrorCode::NotFound), (1, " ", ErrorCode::Usage)]
    {
        assert_eq!(desk.bench.fork(&session, turn, text).await.err().map(|it| it.code), Some(code));
    }
    assert_eq!(desk.bench.sessions(PageRequest::ALL).unwrap().items.len(), 1);
}

#[tokio::test]
async fn a_first_message_that_is_edited_away_goes_with_its_session() {
    let desk = Fixture::first_run().await;
    let session = desk.say("My password is zq81x.").await.session;
    assert_eq!(fork(&desk, &session, 1, "Hello.").await.page.session.title, "Hello. (fork)");
    desk.bench.delete_session(&session).await.unwrap();
    assert!(!desk.has_on_disk("zq81x"));
}
