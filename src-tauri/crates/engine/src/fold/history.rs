use std::collections::HashMap;

use countersign_types::{Author, CallId, CallResult, ErrorCode, Image, Message, Outcome, RunId};

use super::{Step, StepEnd, Turn, checkpoint};

/// The pictures that are to be sent, by their call.
pub type Pictures = HashMap<CallId, Vec<Image>>;

/// A run's conversation, as `reader` is to be given it, without what a summary covers.
pub fn history<'a>(turns: &'a [Turn], run: &RunId, reader: &Author, pictures: &'a Pictures) -> Vec<Message<'a>> {
    let steps_of = |turn: &'a Turn| turn.steps.iter().filter(|step| step.run == *run);
    let refused_state = |step: &&Step| matches!(&step.end, Some((_, StepEnd::Failed { error, .. })) if error.code == ErrorCode::StaleReasoning);
    // What a provider has once refused is left out for good.
    let state_since = turns.iter().flat_map(steps_of).rfind(refused_state).map_or(0, |step| step.request);
    // State may be bound to all that came before it, which a summary has changed.
    let (state_since, through) = checkpoint(turns).map_or((state_since, 0), |it| (state_since.max(it.seq), it.through));

    let mut messages = vec![];
    for turn in turns {
        if turn.run == *run && turn.keeps_message(turns, through) {
            messages.push(Message::User(&turn.message));
        }
        for step in steps_of(turn).filter(|step| step.request > through && step.shortfall().is_none()) {
            let Some(reply) = step.reply() else { continue };
            let state = reply.state.as_ref().filter(|_| step.author == *reader && step.request > state_since);
            let results = step.calls.iter().map(|it| CallResult {
                text: &it.detail,
                is_error: it.outcome() != Outcome::Executed,
                images: pictures.get(&it.asked.id).map_or(&[], Vec::as_slice),
            });
            messages.push(Message::Assistant { reply, state, results: results.collect() });
        }
    }
    messages
}
