//! Calls that are submitted without a model.

use countersign_types::Outcome::*;

use crate::fixture::*;

async fn submit(desk: &Fixture, session: Option<&SessionId>, tool: &str, arguments: Value) -> Seen {
    let submission = Submission {
        session: session.cloned(),
        tool: tool.into(),
        arguments: arguments.to_string(),
        ..Submission::default()
    };
    desk.finish(desk.bench.submit(submission).await.unwrap()).await
}

fn event_types(desk: &Fixture, session: &SessionId) -> Vec<String> {
    let database = desk.database();
    let mut types = database.prepare("SELECT data ->> 'type' FROM events WHERE session = ?").unwrap();
    types.query_map([session.as_str()], |row| row.get(0)).unwrap().map(|it| it.unwrap()).collect()
}

#[tokio::test]
async fn two_submitted_calls_wait_at_once_with_no_request_in_the_log() {
    let desk = Fixture::open().await;
    let session = submit(&desk, None, "refund", refund()).await.session;
    let both = submit(&desk, Some(&session), "refund", json!({"order_id": "5120", "amount": 12})).await;
    assert_eq!(both.state(), (Status::Waiting, vec![AwaitingApproval, AwaitingApproval]));
    assert_eq!(desk.elsewhere().pending().unwrap().len(), 2);

    let second_approved = desk.decide(&both.calls[1], Decision::Approve).await;
    assert_eq!(second_approved.state(), (Status::Waiting, vec![AwaitingApproval, Executed]));
    let first_rejected = desk.decide(&both.calls[0], Decision::Reject { reason: None }).await;
    assert_eq!(first_rejected.state(), (Status::Done, vec![Rejected, Executed]));

    assert_eq!(desk.shop.bodies().await, [json!({"order_id": "5120", "amount": 12})]);
    assert!(desk.model.requests().await.is_empty());
    let types = event_types(&desk, &session);
    assert_eq!(types.iter().filter(|it| *it == "call_submitted").count(), 2);
    assert!(!types.iter().any(|it| ["request_sent", "reply_received", "user_message"].contains(&&**it)), "{types:?}");
}

#[tokio::test]
async fn a_submitted_call_is_validated_and_flagged_as_a_models_is() {
    let desk = Fixture::open().await;
    let invalid = submit(&desk, None, "refund", json!({"order_id": 4471})).await;
    assert_eq!(invalid.state(), (Status::Done, vec![ValidationFailed]));

    desk.model.will([asks_for_refund(), says("Done.")]);
    let asked = desk.say("Refund 49.99 on order 4471.").await;
    desk.decide(asked.waiting(), Decision::Approve).await;
    let repeat = submit(&desk, None, "refund", refund()).await;
    assert_eq!(repeat.waiting().duplicate_of.as_ref(), Some(&asked.waiting().id));
    assert_eq!(desk.shop.requests().await.len(), 1);
}

#[tokio::test]
async fn a_call_joins_while_another_is_running_and_cancels_nothing() {
    let desk = Fixture::open().await;
    desk.shop.will([ok().set_delay(std::time::Duration::from_millis(500))]);
    let first = submit(&desk, None, "refund", refund()).await;
    let mut running = desk.bench.decide(&first.waiting().id, None, Decision::Approve).await.unwrap();
    desk.shop.until_asked(1).await;

    submit(&desk, Some(&first.session), "lookup", json!({})).await;
    running.finished().await.unwrap();
    assert_eq!(desk.look(&first.session).state(), (Status::Done, vec![Executed, Executed]));
}

#[tokio::test]
async fn a_model_is_later_shown_a_submitted_call_with_its_result() {
    let desk = Fixture::open().await;
    let session = submit(&desk, None, "lookup", json!({})).await.session;
    desk.model.will([says("It went well.")]);
    desk.say_in(&session, "How did it go?").await;

    let body = desk.model.bodies().await.pop().unwrap();
    let messages = body["messages"].as_array().unwrap();
    let [.., asked, result, question] = &messages[..] else { panic!("{messages:?}") };
    assert_eq!(asked["tool_calls"][0]["function"]["name"], "lookup");
    assert_eq!(
        (&result["tool_call_id"], &result["content"]),
        (&asked["tool_calls"][0]["id"], &json!(r#"{"ok":true}"#))
    );
    assert_eq!(question["content"], "How did it go?");
}

#[tokio::test]
async fn a_message_cancels_the_submitted_calls_that_wait() {
    let desk = Fixture::open().await;
    let session = submit(&desk, None, "refund", refund()).await.session;
    desk.model.will([says("Very well.")]);
    assert_eq!(desk.say_in(&session, "Never mind.").await.state(), (Status::Done, vec![Cancelled]));
    assert!(desk.bench.pending().unwrap().is_empty());
}

#[tokio::test]
async fn a_call_cannot_be_submitted_to_a_session_that_does_not_exist() {
    let desk = Fixture::open().await;
    let session = Some(SessionId::from("../elsewhere"));
    let submission = Submission { session, tool: "lookup".into(), arguments: "{}".into(), ..Submission::default() };
    assert_eq!(desk.bench.submit(submission).await.err().map(|it| it.code), Some(ErrorCode::NotFound));
}

#[tokio::test]
async fn a_replay_submits_each_call_again_and_asks_no_model() {
    let desk = Fixture::open().await;
    let session = submit(&desk, None, "refund", refund()).await.session;
    let both = submit(&desk, Some(&session), "lookup", json!({})).await;
    desk.decide(both.waiting(), Decision::Approve).await;

    let variant = desk.bench.variant_of("support").await.unwrap();
    let replay = desk.bench.replay("job", &session, &variant).await.unwrap();
    assert_eq!((replay.same, replay.turns[0].calls.len()), (true, 2));
    assert_eq!((desk.model.requests().await.len(), desk.shop.requests().await.len()), (0, 2));
}

#[tokio::test]
async fn no_submitted_call_cancels_another_that_waits() {
    let desk = Fixture::open().await;
    let others = r#"
        [mcp.down]
        command = ["no-such-program"]
        [agents.other]
        provider = "rehearsal"
        tools = ["lookup"]
        [agents.support]"#;
    desk.change_config("[agents.support]", others);
    let session = Some(submit(&desk, None, "refund", refund()).await.session);
    let submit_as = async |agent: &str, tool: &str| {
        let (agent, tool) = (Some(agent.into()), tool.into());
        let call = Submission { session: session.clone(), agent, tool, arguments: "{}".into(), attachments: vec![] };
        Ok::<_, Error>(desk.finish(desk.bench.submit(call).await?).await)
    };

    let by_another_agent = submit_as("other", "lookup").await.unwrap();
    assert_eq!(by_another_agent.state(), (Status::Waiting, vec![AwaitingApproval, Executed]));
    assert_eq!(submit_as(PLAYGROUND, "down__ping").await.unwrap().turn.status, Status::Failed);
    assert_eq!(submit_as("other", "lookup").await.err().map(|it| it.code), Some(ErrorCode::Conflict));

    assert_eq!(desk.decide(by_another_agent.waiting(), Decision::Approve).await.calls[0].outcome, Executed);
    assert_eq!(submit_as("other", "lookup").await.unwrap().turn.status, Status::Done);
}

#[tokio::test]
async fn a_case_asks_for_each_submitted_call() {
    let desk = Fixture::open().await;
    let session = submit(&desk, None, "refund", refund()).await.session;
    submit(&desk, Some(&session), "lookup", json!({})).await;
    let case = desk.bench.draft_case(&session).await.unwrap();
    assert_eq!(case.messages, [format!("Call refund {}\nCall lookup {{}}", refund())]);
}
