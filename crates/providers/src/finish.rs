//! Makes the checks that apply to a reply in every format, once its stream has ended.

use countersign_types::{CallError, Reply, StopReason, ToolCall};

use crate::error::RequestError;
use crate::notice::RequestFacts;
use crate::{limits, notice};

pub fn finish_reply(
    mut reply: Reply,
    ending: Result<(), RequestError>,
    expected: &RequestFacts,
) -> Result<Reply, RequestError> {
    match ending {
        Ok(()) => {}
        Err(RequestError::MalformedCall { message, text }) => {
            let name = notice::first_tool_in(&text, &expected.tools).unwrap_or_default();
            let call = ToolCall { error: Some(CallError::RefusedByProvider { message }), ..ToolCall::new(name, text) };
            return Ok(Reply { calls: vec![call], stop: StopReason::Finished, state: None, ..reply });
        }
        Err(request_error) => return Err(request_error),
    }
    if reply.calls.len() > limits::CALLS_PER_REPLY {
        return Err(RequestError::too_many_calls());
    }
    // Some servers report an ordinary stop even when they reached the output limit.
    let at_limit =
        reply.usage.zip(expected.output_limit).is_some_and(|(used, limit)| used.output_tokens >= limit.into());
    if at_limit && reply.stop == StopReason::Finished {
        reply.stop = StopReason::Length;
    }
    let incomplete_calls = match reply.stop {
        StopReason::Finished | StopReason::Paused => 0,
        StopReason::Length => 1,
        StopReason::Refusal | StopReason::Filtered { .. } | StopReason::Other { .. } => reply.calls.len(),
    };
    for call in reply.calls.iter_mut().rev().take(incomplete_calls) {
        call.error = Some(CallError::CutOff);
    }
    reply.notices = notice::detect(&reply, expected);
    Ok(reply)
}
