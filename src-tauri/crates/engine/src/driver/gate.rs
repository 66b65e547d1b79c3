//! Answers the gate's questions from the log.

use countersign_store::Durability;
use countersign_tools::{Claim, Passage, Tool, Valid, trace};
use countersign_types::{CallId, Decision, Event, Origin, Place, Result, RunId, ToolCard, ToolKind, Warrant};
use serde::Deserialize;

use crate::context::Context;
use crate::fold::{Stage, passages};
use crate::journal::{Journal, Writer};
use crate::team::Task;
use crate::twins::{find_twin, twin_of};

pub struct Gatekeeper<'a> {
    pub context: &'a Context,
    pub journal: &'a mut Journal,
}

impl countersign_tools::Journal for Gatekeeper<'_> {
    fn origins(&self, call: &Valid) -> Vec<Origin> {
        let turns = self.journal.turns();
        let asked = turns.last().and_then(|turn| Some((turn, turn.find(call.id())?)));
        let (chain, request) =
            asked.map(|(turn, it)| (turn.chain(it.run, &it.step.agent), it.step.request)).unwrap_or_default();
        // A person wrote the instructions of each agent that the task has come through.
        let config = self.context.config().ok();
        let agents = chain.iter().rev().filter_map(|name| config.as_ref()?.agent(name).ok());
        let schema = call.tool().schema.json().to_string();
        let fixed = agents.map(|it| (Place::Instructions, &it.instructions));
        let fixed = fixed.chain([(Place::Schema, &schema), (Place::Schema, &call.tool().description)]);
        let fixed = fixed.map(|(place, text)| Passage { place, text, echo_of: None });
        trace(call.arguments(), passages(turns, request).chain(fixed))
    }

    fn allowance(&self, tool: &str) -> Result<Option<(ToolCard, CallId)>> {
        self.context.store.read(|tx| tx.allowance(&self.journal.session, tool))
    }

    fn claim_start(&mut self, valid: &Valid, warrant: &Warrant) -> Result<Claim> {
        let durability = if *warrant == Warrant::Free { Durability::Crash } else { Durability::PowerCut };
        self.journal.write(durability, |log| {
            let turn = log.turn().filter(|turn| !turn.is_halted());
            let Some((turn, call)) = turn.zip(log.call(valid.id()).filter(|call| call.is_due())) else {
                return Ok(Claim::Overtaken);
            };
            match warrant {
                // The person saw the flags of the arguments as they were, not as they have made them.
                Warrant::Approval if call.decided().is_some_and(|it| matches!(it.decision, Decision::Edit { .. })) => {
                    let twin = twin_of(log.tx, log.session(), turn, call, &[call.arguments()])?;
                    if twin.is_some_and(|twin| Some(twin.call) != call.duplicate_of) {
                        return Ok(Claim::Duplicate);
                    }
                }
                Warrant::Free | Warrant::Approval => {}
                Warrant::Allowance { .. } if log.tx.allowance(log.session(), &call.asked.name)?.is_none() => {
                    return Ok(Claim::Overtaken);
                }
                _ if find_twin(log.tx, log.session(), turn, call)?.is_some() => return Ok(Claim::Duplicate),
                _ => {}
            }
            if call.stage == Stage::Requested {
                let checked =
                    Event::CallChecked { call: valid.id().clone(), tool: Some(valid.tool().card()), refusal: None };
                append_about(log, valid.id(), checked, Some(valid.tool()))?;
            }
            log.append(Event::ExecutionStarted { call: valid.id().clone(), warrant: warrant.clone() }, None)?;
            if valid.tool().executor.kind() == ToolKind::Delegate {
                let (agent, parent) = (valid.tool().executor.target(), Some(valid.id().clone()));
                let task = Task::deserialize(valid.arguments()).ok().map(|it| it.task);
                log.append_in(&RunId::random(), Event::RunStarted { agent, parent, task }, None)?;
            }
            Ok(Claim::Won)
        })
    }
}

/// Appends an event about a call that is still due, with the schema of `tool` if that is new to the call.
pub fn append_about(log: &mut Writer, id: &CallId, event: Event, tool: Option<&Tool>) -> Result<()> {
    let Some(call) = log.call(id).filter(|call| call.is_due()) else { return Ok(()) };
    let is_new = |tool: &&Tool| call.card.as_ref().is_none_or(|card| card.schema_hash != tool.schema.hash());
    let schema = tool.filter(is_new).map(|tool| tool.schema.json().to_string());
    log.append(event, schema.as_deref()).map(drop)
}
