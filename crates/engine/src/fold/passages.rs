use countersign_tools::Passage;
use countersign_types::view::{Decided, PLAYGROUND};
use countersign_types::{Cue, Decision, Place, Seq, ToolKind};

use super::{Call, Mark, Turn};
use crate::memory::without_memories;

/// What in a session can ground a value of the reply to `request`, newest first. It is the same for the whole team.
///
/// No model's words are among it, as a task, an answer, a plan or a memory. Nor are errors, nor later results.
pub fn passages(turns: &[Turn], request: Seq) -> impl Iterator<Item = Passage<'_>> {
    turns.iter().rev().flat_map(move |turn| {
        let of_calls = turn.calls().rev().map(|it| it.call).flat_map(move |call| {
            let result = result(turn, call).filter(|_| call.result_at < Some(request));
            result.into_iter().chain(edits(turn, call))
        });
        // Whoever types a call plays the model, and cannot vouch for it either, except in the playground.
        let is_users = turn.agent == PLAYGROUND || !matches!(turn.cue, Some(Cue::Call { .. }));
        let place = Place::Message { turn: turn.number };
        of_calls.chain(is_users.then_some(Passage { place, text: turn.message(), echo_of: None }))
    })
}

fn result<'a>(turn: &Turn, call: &'a Call) -> Option<Passage<'a>> {
    let card = call.card.as_ref()?;
    let text = match card.kind {
        ToolKind::Delegate | ToolKind::Handoff | ToolKind::Plan => return None,
        ToolKind::Memory => without_memories(call.result()?),
        ToolKind::Http | ToolKind::Command | ToolKind::Function | ToolKind::Mcp | ToolKind::Files => call.result()?,
    };
    let (id, tool) = (call.asked.id.clone(), call.asked.name.clone());
    let place = Place::Result { turn: turn.number, call: id, tool, untrusted: card.untrusted };
    Some(Passage { place, text, echo_of: Some(&call.asked.arguments) })
}

/// A reason for rejecting is not among them: "never pay 99" must not vouch for 99.
fn edits<'a>(turn: &'a Turn, call: &'a Call) -> impl Iterator<Item = Passage<'a>> {
    call.marks.iter().rev().filter_map(|(_, mark)| {
        let Mark::Decided { decided: Decided { decision: Decision::Edit { arguments }, .. }, .. } = mark else {
            return None;
        };
        let place = Place::Decision { turn: turn.number, call: call.asked.id.clone() };
        // What the person left as it was is still the model's.
        Some(Passage { place, text: arguments, echo_of: Some(&call.asked.arguments) })
    })
}
