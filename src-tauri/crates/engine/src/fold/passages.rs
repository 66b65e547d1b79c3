use countersign_tools::Passage;
use countersign_types::view::{Decided, PLAYGROUND};
use countersign_types::{Cue, Decision, Place};

use super::{Call, Mark, Turn};
use crate::memory::without_memories;

/// What in a session can ground a value of the last reply's calls, newest first.
///
/// The model's own words and memories are not among it, nor are errors, nor results that came after that reply.
pub fn passages(turns: &[Turn]) -> impl Iterator<Item = Passage<'_>> {
    let last_request = turns.last().and_then(|turn| turn.steps.last()).map(|step| step.request);
    turns.iter().rev().flat_map(move |turn| {
        let of_calls = turn.calls().rev().flat_map(move |(step, call)| {
            let result = result(turn, call).filter(|_| Some(step.request) != last_request);
            result.into_iter().chain(edits(turn, call))
        });
        // Whoever types a call plays the model, and cannot vouch for it either, except in the playground.
        let is_users = turn.agent == PLAYGROUND || !matches!(turn.cue, Some(Cue::Call { .. }));
        let place = Place::Message { turn: turn.number };
        of_calls.chain(is_users.then_some(Passage { place, text: &turn.message, echo_of: None }))
    })
}

fn result<'a>(turn: &Turn, call: &'a Call) -> Option<Passage<'a>> {
    let untrusted = call.card.as_ref().is_some_and(|card| card.untrusted);
    let place =
        Place::Result { turn: turn.number, call: call.asked.id.clone(), tool: call.asked.name.clone(), untrusted };
    let text = if call.is_of_memory() { without_memories(call.result()?) } else { call.result()? };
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
