//! Gathers what [`countersign_tools::judge`] needs to know from the log, and writes its verdict down. It decides nothing.

mod duplicates;
mod origins;
mod policy_log;

use countersign_tools::{Allowance, Cleared, Evidence, Screened, Tool, Verdict};
use countersign_types::{CallId, Event, Origin, Refusal, Result, RunId, Seq, ToolKind, Warrant};
use serde::Deserialize;

pub use duplicates::{duplicate_of_waiting, find_duplicate};
pub use origins::origins;
pub use policy_log::{PolicyLog, log_policy_change};

use crate::fold::Stage;
use crate::journal::Writer;
use crate::team::Task;

/// A call on its way to the transaction that judges it, with what was found out before.
pub struct Prepared {
    pub screened: Screened,
    /// [`countersign_store::Tx::quiet_since`] as its precheck began, if its tool runs one call at a time.
    pub quiet_since: Option<Seq>,
}

/// Judges a call and appends what follows, in the one transaction of `log`, so that no other call can come between.
pub fn pass(
    log: &mut Writer,
    Prepared { screened, quiet_since }: Prepared,
    origins: Vec<Origin>,
) -> Result<Option<Cleared>> {
    let turn = log.turn().filter(|turn| !turn.is_halted());
    // A Stop may have cancelled it in the meantime.
    let Some((turn, call)) = turn.zip(log.call(screened.id()).filter(|call| call.is_due())) else { return Ok(None) };
    let (tool, mut evidence) =
        (screened.tool(), Evidence { origins, approval: call.approval(), ..Evidence::default() });
    if tool.is_gated() {
        let card = tool.card();
        duplicates::update_keys(log.tx, &tool.name, &card)?;
        let duplicate = find_duplicate(log.tx, log.session(), turn, call, &card, call.arguments())?;
        evidence.duplicate = duplicate.as_ref().map(Into::into);
        let allowance = log.tx.allowance(log.session(), &tool.name)?;
        evidence.allowance = allowance.map(|(card, granted_on)| Allowance { card, granted_on });
    }
    if tool.policy.runs_one_at_a_time() {
        evidence.is_precheck_outdated = quiet_since.is_none() || log.tx.quiet_since(&tool.name)? != quiet_since;
    }
    screened.clear(&evidence, |call, verdict| record(log, call, verdict, &evidence.origins))
}

fn record(log: &mut Writer, screened: &Screened, verdict: &Verdict, origins: &[Origin]) -> Result<()> {
    let (id, tool) = (screened.id(), &**screened.tool());
    record_valid(log, id, tool)?;
    if let Some(precheck) = screened.precheck().filter(|_| *verdict != Verdict::ScreenAgain) {
        log.append(Event::Prechecked { call: id.clone(), precheck: precheck.clone() }, None)?;
    }
    match verdict {
        Verdict::Start(warrant) => record_start(log, screened, warrant),
        Verdict::Ask(reasons) => {
            let (reasons, origins) = (reasons.clone(), origins.to_vec());
            append_about(
                log,
                id,
                Event::ApprovalAsked { call: id.clone(), tool: tool.card(), reasons, origins },
                Some(tool),
            )
        }
        Verdict::Refuse(refusal) => record_refusal(log, id, Some(tool), refusal.clone()),
        Verdict::ScreenAgain => Ok(()),
    }
}

/// Notes that a new call has met its schema.
pub fn record_valid(log: &mut Writer, id: &CallId, tool: &Tool) -> Result<()> {
    if log.call(id).is_none_or(|call| call.stage != Stage::Requested) {
        return Ok(());
    }
    append_about(log, id, Event::CallChecked { call: id.clone(), tool: Some(tool.card()), refusal: None }, Some(tool))
}

pub fn record_refusal(log: &mut Writer, id: &CallId, tool: Option<&Tool>, refusal: Refusal) -> Result<()> {
    append_about(
        log,
        id,
        Event::CallChecked { call: id.clone(), tool: tool.map(Tool::card), refusal: Some(refusal) },
        tool,
    )
}

/// The start of a task is also the start of its delegate's run.
fn record_start(log: &mut Writer, call: &Screened, warrant: &Warrant) -> Result<()> {
    log.append(Event::ExecutionStarted { call: call.id().clone(), warrant: warrant.clone() }, None)?;
    if call.tool().executor.kind() == ToolKind::Delegate {
        let (agent, parent) = (call.tool().executor.target(), Some(call.id().clone()));
        let task = Task::deserialize(call.arguments()).ok().map(|it| it.task);
        log.append_in(&RunId::random(), Event::RunStarted { agent, parent, task }, None)?;
    }
    Ok(())
}

/// Appends an event about a call that is still due, with the schema of `tool` if that is new to the call.
fn append_about(log: &mut Writer, id: &CallId, event: Event, tool: Option<&Tool>) -> Result<()> {
    let Some(call) = log.call(id).filter(|call| call.is_due()) else { return Ok(()) };
    let is_new = |tool: &&Tool| call.card.as_ref().is_none_or(|card| card.schema_hash != tool.schema.hash());
    let schema = tool.filter(is_new).map(|tool| tool.schema.json().to_string());
    log.append(event, schema.as_deref()).map(drop)
}
