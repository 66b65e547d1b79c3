//! The provider that needs no model. It says its lines, and its calls take the same way as any other.

use std::time::Duration;

use countersign_providers::{Endpoint, Exchange};
use countersign_types::{Cue, Delta, Format, ModelCall, Outcome, REHEARSAL, Reply};

use super::scene;
use crate::fold::Run;

const PAUSE_BETWEEN_WORDS: Duration = Duration::from_millis(12);

const NOT_A_MODEL: &str = "I am the rehearsal, not a model, so I cannot understand what you type. \
    Play one of my scenes, play the model yourself, or connect a real one.";

/// Only for rendering a request as a model would get it.
pub fn endpoint() -> Endpoint {
    Endpoint {
        name: REHEARSAL.into(),
        format: Format::OpenaiChat,
        base_url: "http://rehearsal.invalid".parse().expect("this is a URL"),
        preset: None,
        key: None,
        headers: vec![],
        idle_timeout: Duration::ZERO,
        reply_timeout: Duration::ZERO,
    }
}

pub fn reply(cue: Option<&Cue>, run: &Run) -> Reply {
    let replies = run.replies().count();
    let (text, call) = match cue {
        None => (NOT_A_MODEL, None),
        Some(Cue::Call { tool, arguments }) if replies == 0 => ("", Some(ModelCall::new(tool, arguments))),
        Some(Cue::Call { .. }) => (report(run), None),
        Some(Cue::Scene { id }) => match scene(id).ok().and_then(|it| it.lines.get(replies)) {
            Some(line) => (line.text, line.call.map(|(tool, arguments)| ModelCall::new(tool, arguments))),
            None => (report(run), None),
        },
    };
    Reply { text: text.into(), calls: call.into_iter().collect(), ..Reply::default() }
}

fn report(run: &Run) -> &'static str {
    let Some((_, call)) = run.calls().next_back() else { return "That is the end of the scene." };
    match (call.outcome(), call.asked.name == "process_refund") {
        (Outcome::Executed, true) => "The refund has gone through, to the card that paid for the order.",
        (Outcome::Executed, false) => "The call ran. A model would now read its result and go on.",
        (Outcome::Rejected, true) => "I am sorry: the refund was not approved, so no money has moved.",
        (Outcome::OutcomeUnknown, _) => "I cannot tell whether that went through.",
        (Outcome::ExecutionFailed, _) => "The tool reported a failure. A model would now read why.",
        _ => "The call did not run. A model would now read why, and could try again.",
    }
}

/// Streams a reply at the pace of a fast model.
pub async fn speak(reply: Reply, mut on_delta: impl FnMut(Delta)) -> Exchange {
    for word in reply.text.split_inclusive(' ') {
        on_delta(Delta::Text(word));
        tokio::time::sleep(PAUSE_BETWEEN_WORDS).await;
    }
    let calls: Vec<_> =
        reply.calls.iter().map(|it| serde_json::json!({"name": it.name, "arguments": it.arguments})).collect();
    Exchange {
        status: None,
        raw: format!("{:#}", serde_json::json!({"text": reply.text, "calls": calls})),
        result: Ok(reply),
    }
}
