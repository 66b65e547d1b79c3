//! What one model is in conversation about: the user's turns, or a single task.

use std::collections::HashMap;

use countersign_types::{Author, CallId, CallResult, Cue, ErrorCode, Image, Message, Outcome, Plan, RunId, Seq};

use super::{Call, Run, Step, Summary, Turn};

/// The pictures that are to be sent, by their call.
pub type Pictures = HashMap<CallId, Vec<Image>>;

/// The runs that have one id.
#[derive(Clone, Copy)]
pub struct Thread<'a> {
    turns: &'a [Turn],
    /// The newest of them.
    pub run: &'a Run,
}

impl<'a> Thread<'a> {
    /// A run of the last turn, and what came before it.
    pub fn of(turns: &'a [Turn], id: &RunId) -> Option<Self> {
        Some(Self { turns, run: turns.last()?.run(id)? })
    }

    /// The conversation with the user.
    pub fn main(turns: &'a [Turn]) -> Option<Self> {
        Some(Self { turns, run: turns.last()?.root() })
    }

    /// A cue is for the conversation with the user. A delegate has its own model.
    pub fn cue(self) -> Option<&'a Cue> {
        self.turns.last()?.cue.as_ref().filter(|_| self.run.parent.is_none())
    }

    /// Oldest first, each with its turn.
    pub fn placed(self) -> impl DoubleEndedIterator<Item = (&'a Turn, &'a Run)> {
        self.turns.iter().filter_map(move |turn| Some((turn, turn.run(&self.run.id)?)))
    }

    pub fn runs(self) -> impl DoubleEndedIterator<Item = &'a Run> {
        self.placed().map(|(_, run)| run)
    }

    pub fn steps(self) -> impl DoubleEndedIterator<Item = &'a Step> {
        self.runs().flat_map(|run| &run.steps)
    }

    pub fn calls(self) -> impl DoubleEndedIterator<Item = &'a Call> {
        self.steps().flat_map(|step| &step.calls)
    }

    /// The summary that holds now.
    pub fn summary(self) -> Option<&'a Summary> {
        self.runs().rev().find_map(|run| run.checkpoints.last())
    }

    /// The last event that the summary covers, or 0.
    pub fn through(self) -> Seq {
        self.summary().map_or(0, |it| it.checkpoint.through)
    }

    pub fn plan(self, through: Seq) -> Option<Plan> {
        self.runs().rev().find_map(|run| run.plan(through))
    }

    /// A summary leaves the current message word for word, and that of any turn whose later steps it leaves.
    pub fn keeps_message(self, run: &Run, through: Seq) -> bool {
        run.seq == self.run.seq || run.seq > through || run.replies().next_back().is_some_and(|it| it.request > through)
    }

    /// The conversation as `reader` is to be given it, without what the summary covers.
    pub fn history(self, reader: &Author, pictures: &'a Pictures) -> Vec<Message<'a>> {
        // What a provider has once refused is left out for good.
        let refused = self.steps().rfind(|step| step.failed_with(ErrorCode::StaleReasoning)).map(|step| step.request);
        // State may be bound to all that came before it, which a summary has changed.
        let (state_since, through) = (refused.max(self.summary().map(|it| it.seq)).unwrap_or(0), self.through());

        let mut messages = vec![];
        for run in self.runs() {
            if self.keeps_message(run, through) {
                messages.push(Message::User(&run.message));
            }
            for step in run.steps.iter().filter(|step| step.request > through && step.shortfall().is_none()) {
                let Some(reply) = step.reply() else { continue };
                let state = reply.state.as_ref().filter(|_| step.author == *reader && step.request > state_since);
                let results = step.calls.iter().map(|it| CallResult {
                    text: &it.detail,
                    is_error: it.outcome() != Outcome::Executed,
                    images: pictures.get(&it.asked.id).map_or(&[], Vec::as_slice),
                });
                messages.push(Message::Assistant { reply, state, results: results.collect() });
                messages.extend(step.repair().map(Message::User));
            }
        }
        messages
    }
}
