//! A call's way as the inspector lists it: what happened, then what is ahead.

use countersign_types::view::StageState::{Ahead, Current, Failed, Passed, Skipped, Unknown};
use countersign_types::view::{Decided, Stage as Row, StageState};
use countersign_types::{Check, Decision, Ending, FrontEnd, Refusal, Warrant};

use crate::fold::{Call, Mark, Stage, Step, StepEnd};

const CHECKS: [(Check, &str, &str); 3] = [
    (Check::KnownTool, "Known tool", "Unknown tool"),
    (Check::WholeJson, "JSON whole", "JSON broken or cut off"),
    (Check::Schema, "Arguments valid", "Arguments invalid"),
];

fn row(label: &str, state: StageState) -> Row {
    Row { label: label.into(), state, note: None, duration_ms: None }
}

/// `was_told` says that a later request has carried its result.
pub fn stages(step: &Step, call: &Call, was_told: bool) -> Vec<Row> {
    let took = step.end.as_ref().filter(|(_, end)| matches!(end, StepEnd::Replied { .. })).map(|(at, _)| at - step.at);
    let mut rows = vec![Row { duration_ms: took, ..row("Requested", Passed) }];
    let mut since = step.at;
    for (index, (at, mark)) in call.marks.iter().enumerate() {
        let duration_ms = Some(at - std::mem::replace(&mut since, *at));
        match mark {
            Mark::Valid => rows.extend(CHECKS.map(|(_, passed, _)| row(passed, Passed))),
            Mark::Refused(Refusal { check: Check::Precheck, .. }) => {}
            Mark::Refused(Refusal { check: Check::Deny, .. }) => rows.push(row("Denied by a rule", Failed)),
            Mark::Refused(refusal) => rows.extend(refused(refusal, call, index == 0)),
            Mark::Prechecked(it) => {
                let (label, state) = if it.passed { ("Precheck passed", Passed) } else { ("Precheck failed", Failed) };
                rows.push(Row { note: Some(it.tool.clone()), duration_ms, ..row(label, state) });
            }
            Mark::Asked if call.marks[..index].iter().any(|(_, it)| *it == Mark::Asked) => {
                rows.push(row("Something changed, so asked again", Unknown))
            }
            Mark::Started(Warrant::Free) => rows.push(row("No approval needed", Passed)),
            Mark::Started(Warrant::Rule { rule }) => {
                rows.push(Row { note: Some(format!("False: {rule}")), ..row("Let through by its rule", Passed) })
            }
            Mark::Started(Warrant::Allowance { .. }) => rows.push(row("Allowed for this session", Passed)),
            Mark::Asked | Mark::Started(Warrant::Approval) => {}
            Mark::Decided { decided, in_doubt } => rows.push(Row { duration_ms, ..decision(decided, *in_doubt) }),
            Mark::Finished(Ending::Succeeded) => rows.push(Row { duration_ms, ..row("Ran", Passed) }),
            Mark::Finished(Ending::Failed) => rows.push(Row { duration_ms, ..row("Run failed", Failed) }),
            Mark::Finished(Ending::Unknown) => {
                rows.push(Row { duration_ms, ..row("Started, no clear answer", Unknown) })
            }
            Mark::Cancelled(_) => rows.push(row("Cancelled", Skipped)),
        }
    }
    match call.stage {
        Stage::Requested | Stage::Valid => rows.extend([row("Checks and gate", Current), row("Run", Ahead)]),
        Stage::Waiting { .. } if call.doubt.is_some() => rows.push(row("Waiting for a person", Current)),
        Stage::Waiting { .. } => rows.extend([row("Waiting for approval", Current), row("Run", Ahead)]),
        Stage::Approved => rows.push(row("Run", Ahead)),
        Stage::Running => rows.push(row("Running", Current)),
        Stage::Delegated => rows.push(row("Waiting for its delegate", Current)),
        Stage::Settled(_) if call.result_at.is_none() && call.delegate.is_none() => rows.push(row("Run", Skipped)),
        Stage::Settled(_) => {}
    }
    rows.push(row("Result to the model", if was_told { Passed } else { Ahead }));
    rows
}

/// At the first check, those before the one that failed have passed. A flawed call is refused before any.
fn refused(refusal: &Refusal, call: &Call, is_first: bool) -> Vec<Row> {
    let failed = CHECKS.iter().position(|(check, ..)| *check == refusal.check).unwrap_or(CHECKS.len() - 1);
    let passed = CHECKS[..failed].iter().filter(|_| is_first && call.asked.flaw.is_none()).map(|it| row(it.1, Passed));
    let note = (!is_first).then(|| "Checked again after the approval".into());
    passed.chain([Row { note, ..row(CHECKS[failed].2, Failed) }]).collect()
}

fn decision(Decided { decision, by, .. }: &Decided, in_doubt: bool) -> Row {
    let (label, state) = match (decision, in_doubt) {
        (Decision::Approve, false) => ("Approved", Passed),
        (Decision::Edit { .. }, _) => ("Edited and approved", Passed),
        (Decision::Allow, _) => ("Approved, and allowed for this session", Passed),
        (Decision::Resend, _) | (Decision::Approve, true) => ("Approved to send again", Passed),
        (Decision::Reject { .. }, false) => ("Rejected", Failed),
        (Decision::Reject { .. }, true) => ("Left as unknown", Unknown),
        (Decision::Confirm, _) => ("Confirmed to have happened", Passed),
    };
    let place = match by.front_end {
        FrontEnd::Window => "in the window",
        FrontEnd::CommandLine => "on the command line",
        FrontEnd::Library => "through a program",
    };
    Row { note: Some(format!("By {} {place}", by.user)), ..row(label, state) }
}
