use countersign_types::{Format, Message, Notice};

use crate::fixtures::*;
use crate::script::Script;
use crate::server::Answer;

async fn notices_for(text: &str) -> Vec<Notice> {
    let reply = Fixture::new(Format::OpenaiChat).reply(Script::saying(text).stream(Format::OpenaiChat)).await;
    assert_eq!((&*reply.text, reply.calls.len()), (text, 0));
    reply.notices
}

#[tokio::test]
async fn a_call_written_as_text_is_named_and_stays_text() {
    for text in [
        "<tool_call>\n{\"name\": \"renew\", \"arguments\": {\"loan\": ",
        "Sure. <function=renew>{\"loan\": 1}</function>",
        "[TOOL_CALLS]renew[ARGS]{}",
        "{\"name\": \"renew\", \"parameters\": {\"loan\": 1}}",
        "I will renew it.\n```json\n[{\n  \"function\": {\"name\": \"renew\", \"arguments\": \"{}\"}\n}]\n```\n",
        "renew(loan=1)",
    ] {
        assert_eq!(notices_for(text).await, [Notice::CallAsText { tool: Some("renew".into()) }], "{text}");
    }
    assert_eq!(notices_for("<tool_call>{\"name\": \"fly\"}").await, [Notice::CallAsText { tool: None }]);
}

#[tokio::test]
async fn talk_of_calls_is_no_call() {
    for text in [
        "I can renew (or cancel) your loan.",
        "renew (if you like)",
        "Some models write <tool_call> tags, as in `<tool_call>{}`.",
        "{\"name\": \"Ada\", \"parameters\": {}}",
        "{\"name\": \"renew\", \"arguments\": {}}\nis what such a call looks like.",
    ] {
        assert_eq!(notices_for(text).await, [], "{text}");
    }
}

#[tokio::test]
async fn a_prompt_that_was_read_only_in_part_is_named() {
    let notices = async |preset: &str, text: &str, input_tokens| {
        let answer = Answer::ok(Script { input_tokens, ..Script::saying("Hi") }.stream(Format::OpenaiChat));
        Fixture::of_preset(preset).play(&[Message::User(text)], answer).await.exchange.result.unwrap().notices
    };
    let prose = "the overdue book ".repeat(1500);
    assert_eq!(notices("ollama", &prose, 2048).await, [Notice::PromptCut { sent_estimate: 4503, read: 2048 }]);
    assert_eq!(notices("ollama", &prose, 4520).await, []);
    assert_eq!(notices("ollama", &prose, 12).await, []);
    assert_eq!(notices("ollama", &"-".repeat(50_000), 800).await, []);
    assert_eq!(notices("groq", &prose, 2048).await, []);
}
