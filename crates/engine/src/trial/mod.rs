//! A conversation that takes the real loop and checks, in a log that is thrown away. Recorded results stand in for tools.

mod compare;
mod stand_in;

use std::sync::Arc;

use countersign_store::Durability;
use countersign_types::view::{Spend, Status, TriedCall, Variant};
use countersign_types::{CallId, Cue, Error, Result, SessionId};

pub use compare::{has_all, is_words, pair};
pub use stand_in::{Recording, StandIns, Wanted};

use crate::context::Context;
use crate::driver::{Opening, begin_turn, drive_alone};
use crate::fold::{Asked, Turn};
use crate::journal::Journal;
use crate::now;
use crate::view::{Pricing, parsed};

pub struct Trial {
    context: Arc<Context>,
    journal: Journal,
    stand_ins: Arc<StandIns>,
    agent: String,
}

/// Why a turn of a trial has no answer.
pub enum Ending {
    /// It made these calls, for which there is no result.
    NoResult(Vec<CallId>),
    Failed(Error),
    StepLimit,
    /// A `deny` rule was neither true nor false.
    AsksPerson,
}

impl Trial {
    pub fn begin(home: &Context, variant: &Variant, recordings: Vec<Recording>) -> Result<Self> {
        let (stand_ins, session) = (Arc::new(StandIns::new(recordings)), SessionId::random());
        let context = Arc::new(home.for_trial(home.config()?.varied(variant)?, stand_ins.clone())?);
        context.write(Durability::Crash, |tx| tx.create_session(&session, "", &variant.agent, now()))?;
        Ok(Self { journal: Journal::of_session(&context, &session), context, stand_ins, agent: variant.agent.clone() })
    }

    /// A cue is kept only for the rehearsal, which needs it. A real model gets the message's words.
    pub async fn say(&mut self, text: &str, cue: Option<&Cue>) -> Result<Option<Ending>> {
        let is_rehearsal = self.context.config()?.agent(&self.agent)?.provider.is_none();
        let opening =
            Opening { text: text.into(), agent: self.agent.clone(), cue: cue.filter(|_| is_rehearsal).cloned() };
        self.stand_ins.begin_turn(self.journal.write(Durability::Crash, |log| begin_turn(log, opening))?);
        drive_alone(&self.context, &self.journal.session).await?;
        self.journal.refresh()?;
        let Some(turn) = self.turns().last() else { return Ok(None) };
        let missing = self.stand_ins.missing();
        let ending = match (missing.is_empty(), turn.error(), turn.rest()) {
            (false, ..) => Some(Ending::NoResult(missing)),
            (_, Some(error), _) => Some(Ending::Failed(error.clone())),
            (.., Some(Status::StepLimit)) => Some(Ending::StepLimit),
            (.., Some(Status::Waiting)) => Some(Ending::AsksPerson),
            _ => None,
        };
        self.agent = turn.root().agent.clone();
        Ok(ending)
    }

    pub fn turns(&self) -> &[Turn] {
        self.journal.turns()
    }

    pub fn spend(&self) -> Result<Spend> {
        Ok(Pricing(self.context.config().ok()).total(self.context.store.read(|tx| tx.spend(&self.journal.session))?))
    }
}

impl Ending {
    pub fn sentence(&self, turns: &[Turn]) -> String {
        match self {
            Self::NoResult(ids) => {
                let calls =
                    turns.iter().flat_map(calls_in_order).map(|it| &it.call.asked).filter(|it| ids.contains(&it.id));
                format!(
                    "There is no result for {}.",
                    calls.map(|it| brief(&it.name, &it.arguments)).collect::<Vec<_>>().join(" or ")
                )
            }
            Self::Failed(error) => error.message.clone(),
            Self::AsksPerson => "A deny rule could not be evaluated, so a person would be asked.".into(),
            Self::StepLimit => "The agent reached its max_steps.".into(),
        }
    }
}

/// A call, for a sentence.
pub fn brief(tool: &str, arguments: &str) -> String {
    countersign_types::one_line(&format!("{tool} {arguments}"), 300)
}

/// A turn's calls in the order in which they were asked for.
pub fn calls_in_order(turn: &Turn) -> Vec<Asked<'_>> {
    let mut calls: Vec<_> = turn.calls().collect();
    calls.sort_by_key(|it| it.step.request);
    calls
}

pub fn tried(Asked { step, call, .. }: Asked) -> TriedCall {
    TriedCall {
        agent: step.agent.clone(),
        tool: call.asked.name.clone(),
        arguments: call.asked.arguments.clone(),
        fields: parsed(&call.asked.arguments),
        fault: call.refusal().filter(|_| call.is_barred()).map(|it| it.cause().into()),
        outcome: None,
    }
}
