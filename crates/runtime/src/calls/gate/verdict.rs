//! Reads the evidence about a call from the log, has it judged, and writes the verdict down.

use countersign_builtins::team::Task;
use countersign_fold::CallState;
use countersign_tools::{Allowance, Cleared, Evidence, Provenance, Screened, Tool, Verdict};
use countersign_types::{CallId, Event, Refusal, Result, Review, RunId, Seq, ToolKind, Warrant};
use serde::Deserialize;

use super::duplicates::{find_duplicate, update_keys};
use super::totals::find_totals;
use crate::journal::Writer;

/// A call on its way to the transaction that judges it, with what was found out before.
pub struct Prepared {
    pub screened: Screened,
    /// What [`countersign_store::Tx::idle_since`] said when screening began, if the tool runs one call at a time.
    pub idle_since: Option<Seq>,
    /// The reviewer's answer, if it is not in the log yet.
    pub review: Option<Review>,
}

/// Judges a call and appends what follows, in the one transaction of `writer`, so that no other call can come between.
pub fn pass_gate(
    writer: &mut Writer,
    Prepared { screened, idle_since, review }: Prepared,
    provenance: Provenance,
) -> Result<Option<Cleared>> {
    let turn = writer.turn().filter(|turn| !turn.is_halted());
    // A Stop may have cancelled the call in the meantime.
    let Some((turn, call)) = turn.zip(writer.call(screened.id()).filter(|call| call.is_due())) else { return Ok(None) };
    let tool = screened.tool();
    let mut evidence = Evidence {
        provenance,
        approval: call.approval(),
        review: review.clone().or(call.review.as_deref().cloned()),
        ..Evidence::default()
    };
    if tool.is_gated() || !tool.policy.rules.limits.is_empty() {
        evidence.totals = find_totals(writer.tx, turn, &screened)?;
    }
    if tool.is_gated() {
        let card = tool.card();
        update_keys(writer.tx, &tool.name, &card)?;
        let duplicate = find_duplicate(writer.tx, writer.session(), turn, call, &card, call.arguments())?;
        evidence.duplicate = duplicate.as_ref().map(Into::into);
        let allowance = writer.tx.allowance(writer.session(), &tool.name)?;
        evidence.allowance = allowance.map(|(card, granted_on)| Allowance { card, granted_on });
    }
    if tool.policy.runs_one_at_a_time() {
        evidence.is_screening_outdated = idle_since.is_none() || writer.tx.idle_since(&tool.name)? != idle_since;
    }
    if let Some(review) = review {
        writer.append(Event::Reviewed { call: screened.id().clone(), review }, None)?;
    }
    screened.clear(&evidence, |call, verdict| record(writer, call, verdict, &evidence))
}

fn record(writer: &mut Writer, screened: &Screened, verdict: &Verdict, evidence: &Evidence) -> Result<()> {
    let (id, tool) = (screened.id(), &**screened.tool());
    record_valid(writer, id, tool)?;
    if *verdict != Verdict::ScreenAgain {
        let briefing = Box::new(screened.briefing(evidence));
        if writer.call(id).is_some_and(|call| call.briefing != briefing) {
            writer.append(Event::Briefed { call: id.clone(), briefing }, None)?;
        }
        if let Some(precheck) = screened.precheck() {
            writer.append(Event::Prechecked { call: id.clone(), precheck: precheck.clone() }, None)?;
        }
    }
    match verdict {
        Verdict::Start(warrant) => record_start(writer, screened, warrant),
        Verdict::Ask(reasons) => {
            let (reasons, origins) = (reasons.clone(), evidence.provenance.origins.clone());
            append_about(
                writer,
                id,
                Event::ApprovalAsked { call: id.clone(), tool: tool.card(), reasons, origins },
                Some(tool),
            )
        }
        Verdict::Refuse(refusal) => record_refusal(writer, id, Some(tool), refusal.clone()),
        Verdict::ScreenAgain => Ok(()),
    }
}

/// Notes that a new call has met its schema.
pub fn record_valid(writer: &mut Writer, id: &CallId, tool: &Tool) -> Result<()> {
    if writer.call(id).is_none_or(|call| call.state != CallState::Requested) {
        return Ok(());
    }
    append_about(
        writer,
        id,
        Event::CallChecked { call: id.clone(), tool: Some(tool.card()), refusal: None },
        Some(tool),
    )
}

pub fn record_refusal(writer: &mut Writer, id: &CallId, tool: Option<&Tool>, refusal: Refusal) -> Result<()> {
    append_about(
        writer,
        id,
        Event::CallChecked { call: id.clone(), tool: tool.map(Tool::card), refusal: Some(refusal) },
        tool,
    )
}

/// The start of a task is also the start of its delegate's run.
fn record_start(writer: &mut Writer, call: &Screened, warrant: &Warrant) -> Result<()> {
    writer.append(Event::ExecutionStarted { call: call.id().clone(), warrant: warrant.clone() }, None)?;
    if call.tool().executor.kind() == ToolKind::Delegate {
        let (agent, parent) = (call.tool().executor.target(), Some(call.id().clone()));
        let task = Task::deserialize(call.arguments()).ok().map(|it| it.task);
        writer.append_in(&RunId::random(), Event::RunStarted { agent, parent, task }, None)?;
    }
    Ok(())
}

/// Appends an event about a call that is still due, with the schema of `tool` if that is new to the call.
fn append_about(writer: &mut Writer, id: &CallId, event: Event, tool: Option<&Tool>) -> Result<()> {
    let Some(call) = writer.call(id).filter(|call| call.is_due()) else { return Ok(()) };
    let is_new = |tool: &&Tool| call.card.as_ref().is_none_or(|card| card.schema_hash != tool.schema.hash());
    let schema = tool.filter(is_new).map(|tool| tool.schema.json().to_string());
    writer.append(event, schema.as_deref()).map(drop)
}
