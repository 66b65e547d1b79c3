use crate::fixture::*;

const FILLER: &str = "The parcel went round the depot once more. ";

/// A reply for which the provider counts this many tokens in.
fn counted(text: &str, tokens: u64) -> ResponseTemplate {
    let usage = json!({"prompt_tokens": tokens, "completion_tokens": 5});
    let chunk = json!({"choices": [{"delta": {"content": text}, "finish_reason": "stop"}], "usage": usage});
    ResponseTemplate::new(200).set_body_raw(format!("data: {chunk}\n\n"), "text/event-stream")
}

async fn with_window(tokens: u32) -> Fixture {
    let desk = Fixture::open().await;
    desk.change_config("model = \"small\"", &format!("model = \"small\"\ncontext_window = {tokens}"));
    desk
}

/// Three turns of about 1,200 tokens each, after which the provider has counted `tokens`.
async fn three_letters(desk: &Fixture, tokens: u64) -> SessionId {
    desk.model.will([counted("One.", 1300), counted("Two.", 2500), counted("Three.", tokens)]);
    let session = desk.say(&format!("First. {}", FILLER.repeat(100))).await.session;
    for word in ["Second", "Third"] {
        desk.say_in(&session, &format!("{word}. {}", FILLER.repeat(100))).await;
    }
    session
}

async fn last_request(desk: &Fixture) -> String {
    desk.model.bodies().await.pop().unwrap()["messages"].to_string()
}

async fn summarize(desk: &Fixture, session: &SessionId) -> Seen {
    desk.finish(desk.bench.summarize(session).await.unwrap()).await
}

#[tokio::test]
async fn the_providers_count_decides_when_to_summarize() {
    for (tokens, summaries) in [(3900, 0), (4010, 1)] {
        let desk = with_window(5000).await;
        let session = three_letters(&desk, tokens).await;
        desk.model.will([says("NOTES"), says("Four.")]);
        let seen = desk.say_in(&session, "Fourth.").await;

        assert_eq!((seen.turn.status, seen.turn.checkpoints.len()), (Status::Done, summaries));
        let sent = last_request(&desk).await;
        assert_eq!(["NOTES", "First.", "Third."].map(|it| sent.contains(it)), [summaries == 1, summaries == 0, true]);
        assert!(seen.page.turns[0].message.starts_with("First."));
    }
}

#[tokio::test]
async fn an_overflow_teaches_the_window_to_every_session() {
    let desk = Fixture::open().await;
    let session = three_letters(&desk, 3700).await;
    assert_eq!(desk.bench.model_context(&session).await.unwrap().context_window, None);
    let overflow =
        refuses(400, "This model's maximum context length is 4096 tokens. However, you requested 4200 tokens.");
    desk.model.will([overflow, says("NOTES"), says("Four."), says("Hello.")]);

    assert_eq!(desk.say_in(&session, "Fourth.").await.text(), "Four.");
    let other = desk.say("Hello.").await.session;
    assert_eq!(desk.elsewhere().model_context(&other).await.unwrap().context_window, Some(4096));
}

#[tokio::test]
async fn a_hosted_models_window_is_known_without_asking() {
    let desk = Fixture::first_run().await;
    let session = desk.say("Hello.").await.session;
    let groq = "[providers.groq]\nformat = \"openai-chat\"\nbase_url = \"https://api.groq.com/openai/v1\"\n[agents.refund_desk]";
    desk.change_config("[agents.refund_desk]", groq);
    desk.change_config("provider = \"rehearsal\"", "provider = \"groq\"\nmodel = \"openai/gpt-oss-20b\"");
    assert_eq!(desk.bench.model_context(&session).await.unwrap().context_window, Some(131_072));
}

#[tokio::test]
async fn the_list_of_past_calls_has_what_ran_and_what_was_rejected_as_a_person_left_it() {
    let desk = with_window(50_000).await;
    let other = json!({"order_id": "9000", "amount": 5});
    desk.model.will([calls(&[("refund", refund()), ("refund", other), ("lookup", json!({}))]), says("Done.")]);
    let asked = desk.say("Refund both.").await;
    desk.decide(&asked.calls[0], Decision::Edit { arguments: r#"{"order_id":"4471","amount":20}"#.into() }).await;
    desk.decide(&asked.calls[1], Decision::Reject { reason: None }).await;
    desk.model.will([says("Welcome."), says("Nothing was paid.")]);
    desk.say_in(&asked.session, "Thanks.").await;
    summarize(&desk, &asked.session).await;

    let parts = desk.bench.model_context(&asked.session).await.unwrap().parts;
    let past_calls = &parts.iter().find(|it| it.kind == ContextKind::PastCalls).unwrap().text;
    let lines: Vec<_> = past_calls.lines().skip(1).collect();
    assert_eq!(
        lines,
        [
            r#"- refund {"order_id":"4471","amount":20}: executed. {"ok":true}"#,
            r#"- refund {"order_id":"9000","amount":5}: rejected. A person rejected the call, and it did not run."#
        ]
    );
}

#[tokio::test]
async fn a_corrected_summary_is_what_the_model_is_sent() {
    let desk = with_window(50_000).await;
    let session = three_letters(&desk, 3700).await;
    desk.model.will([says("The parcel is red."), says("Four.")]);
    let seen = summarize(&desk, &session).await;
    assert_eq!((seen.turn.status, seen.text()), (Status::Done, "Three."));
    assert!(desk.model.bodies().await.pop().unwrap().get("tools").is_none());

    let checkpoint = seen.turn.checkpoints[0].seq;
    desk.bench.correct_summary(&session, checkpoint, "The parcel is blue.").unwrap();
    assert_eq!(desk.bench.correct_summary(&session, checkpoint, "Green.").unwrap_err().code, ErrorCode::Conflict);
    desk.say_in(&session, "Fourth.").await;
    let sent = last_request(&desk).await;
    assert_eq!(["blue", "is red", "Second.", "Third."].map(|it| sent.contains(it)), [true, false, false, true]);
}

#[tokio::test]
async fn a_failed_summary_can_be_tried_again_or_given_up() {
    let desk = with_window(50_000).await;
    let session = three_letters(&desk, 3700).await;
    desk.model.will([says(" "), refuses(400, "No."), says("NOTES")]);
    assert_eq!(summarize(&desk, &session).await.turn.status, Status::Failed);
    desk.bench.stop(&session).unwrap();
    assert_eq!(desk.look(&session).turn.status, Status::Done);

    assert_eq!(summarize(&desk, &session).await.turn.status, Status::Failed);
    let seen = desk.resume(&session).await;
    assert_eq!((seen.turn.status, seen.turn.checkpoints[0].summary.as_str()), (Status::Done, "NOTES"));
}

#[tokio::test]
async fn a_summary_grounds_nothing_and_a_summarized_message_still_does() {
    let desk = with_window(50_000).await;
    desk.model.will([says("Yes?"), says("Welcome."), says("They want 49.99 for order 4471."), asks_for_refund()]);
    let session = desk.say("It is about order 4471.").await.session;
    desk.say_in(&session, "Thanks.").await;
    summarize(&desk, &session).await;
    assert_eq!(ungrounded(desk.say_in(&session, "Go on.").await.waiting()), ["/amount"]);
}

#[tokio::test]
async fn a_message_larger_than_the_window_fails_and_does_not_end_the_session() {
    let desk = with_window(2000).await;
    desk.model.will([refuses(400, "This model's maximum context length is 2000 tokens.")]);
    let seen = desk.say(&FILLER.repeat(300)).await;
    assert_eq!(seen.turn.error.unwrap().code, ErrorCode::ContextOverflow);

    desk.model.will(std::iter::repeat_n(counted("NOTES", 1200), 10));
    let seen = desk.say_in(&seen.session, "Never mind.").await;
    assert_eq!(seen.turn.status, Status::Done);
    let read: usize = desk.model.bodies().await[1..].iter().map(|it| it.to_string().matches("depot").count()).sum();
    assert!(seen.turn.checkpoints.len() > 2 && (297..=300).contains(&read), "{read}");
}

#[tokio::test]
async fn a_summary_of_a_prompt_that_the_server_cut_is_not_kept_and_is_asked_for_in_smaller_parts() {
    let desk = Fixture::open().await;
    desk.model.will([counted("One.", 9000), counted("Two.", 9100)]);
    let session = desk.say(&FILLER.repeat(700)).await.session;
    desk.say_in(&session, "Thanks.").await;
    desk.model.will([counted("HALF", 2048)].into_iter().chain(std::iter::repeat_n(counted("NOTES", 1400), 20)));

    let seen = summarize(&desk, &session).await;
    assert!(seen.turn.status == Status::Done && seen.turn.checkpoints.iter().all(|it| it.summary == "NOTES"));
    assert_eq!(desk.bench.model_context(&session).await.unwrap().context_window, Some(2048));
}

#[tokio::test]
async fn a_summary_from_a_larger_window_is_shortened_in_parts_and_a_failure_at_that_loses_nothing() {
    let desk = with_window(50_000).await;
    desk.model.will([says("One."), says("Two."), says(&format!("{} THE END", FILLER.repeat(250)))]);
    let session = desk.say("First.").await.session;
    desk.say_in(&session, "Second.").await;
    let long = summarize(&desk, &session).await.turn.checkpoints.remove(0);
    desk.change_config("50000", "2048");
    assert!(desk.bench.correct_summary(&session, long.seq, &long.summary).unwrap_err().message.contains("too little"));

    desk.model.will([says(&long.summary)].into_iter().chain(std::iter::repeat_n(says("NOTES"), 9)));
    let failed = desk.say_in(&session, "Third.").await.turn;
    assert!(failed.status == Status::Failed && failed.checkpoints.is_empty());
    assert_eq!(desk.resume(&session).await.turn.status, Status::Done);
    let sent: Vec<_> = desk.model.bodies().await[3..].iter().map(Value::to_string).collect();
    assert!(sent.iter().all(|it| it.len() < 6000) && sent.iter().any(|it| it.contains("THE END")));
}

#[tokio::test]
async fn a_request_that_overflowed_is_not_sent_again_as_it_was() {
    let desk = with_window(50_000).await;
    let overflow = refuses(400, "This model's maximum context length is 50000 tokens.");
    desk.model.will([says("One."), overflow, says("NOTES"), says("Two.")]);
    let session = desk.say("First.").await.session;
    assert_eq!(desk.say_in(&session, "Second.").await.text(), "Two.");
}
