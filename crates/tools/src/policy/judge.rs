//! Decides whether a call starts, waits for a person or is refused. Nothing else in Countersign does.

use countersign_types::{AskReason, Check, Refusal, Warrant, shorten};

use super::Gate;
use super::changes::tool_changes;
use super::evidence::{Approval, Evidence};
use super::flags::{flagged_reasons, is_new_warning};
use crate::{PREVIEW, Screened};

const MAX_REFUSAL_BYTES: usize = 16 << 10;

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Start(Warrant),
    Ask(Vec<AskReason>),
    Refuse(Refusal),
    /// The call could start, but its facts or its precheck's result may be out of date, so they must be fetched again.
    ScreenAgain,
}

/// Decides what happens to a call. It reads only its arguments, so it can run inside a transaction, or on a past call.
pub fn judge(call: &Screened, evidence: &Evidence) -> Verdict {
    if let Some(refusal) = refusal(call, evidence) {
        return Verdict::Refuse(refusal);
    }
    let is_for_this_call = |it: &&Approval| it.call == *call.id() && it.arguments == *call.arguments();
    let (gate_result, flagged) = (apply_gate(call, evidence), flagged_reasons(call, evidence));
    let warrant = match (evidence.approval.as_ref().filter(is_for_this_call), gate_result) {
        (Some(approval), gate_result) => {
            let changes = changes_since(approval, call);
            if !changes.is_empty() || flagged.iter().any(|it| is_new_warning(it, &approval.reasons)) {
                return Verdict::Ask(gate_result.err().flatten().into_iter().chain(changes).chain(flagged).collect());
            }
            Warrant::Approval
        }
        (None, Ok(warrant)) if flagged.is_empty() => warrant,
        (None, gate_result) => return Verdict::Ask(gate_result.err().flatten().into_iter().chain(flagged).collect()),
    };
    if evidence.is_screening_outdated { Verdict::ScreenAgain } else { Verdict::Start(warrant) }
}

/// Returns the refusal if a rule forbids the call or the precheck failed. No approval overrides either.
fn refusal(call: &Screened, evidence: &Evidence) -> Option<Refusal> {
    let forbidding: Vec<_> = call.forbidding_flags(evidence).iter().map(|flag| format!("“{}”", flag.says)).collect();
    let (check, why) = match (&call.policy().deny, &call.precheck) {
        (Some(rule), _) if call.is_denied() => {
            let check = if rule.reads_only_arguments() { Check::Deny } else { Check::Records };
            (check, format!("A rule forbids it: {}", rule.text()))
        }
        _ if !forbidding.is_empty() => (Check::Records, format!("It breaks a rule: {}", forbidding.join(" "))),
        (_, Some(it)) if !it.passed && it.tool == PREVIEW => (Check::Precheck, it.result.clone()),
        (_, Some(it)) if !it.passed => (Check::Precheck, format!("Its precheck {} failed: {}", it.tool, it.result)),
        _ => return None,
    };
    Some(Refusal {
        check,
        message: format!("{}{}", Refusal::PREAMBLE, shorten(&why, MAX_REFUSAL_BYTES)),
        faults: vec![],
    })
}

/// Returns what the gate alone decides. A broken rule gives no reason here, since it is reported as a flag.
fn apply_gate(call: &Screened, evidence: &Evidence) -> Result<Warrant, Option<AskReason>> {
    let policy = call.policy();
    match (&policy.gate, &call.evaluation.when) {
        (Gate::Never, _) => Ok(Warrant::Free),
        (Gate::When(rule), Some(Ok(false))) => Ok(Warrant::Rule { rule: rule.text().into() }),
        (Gate::When(rule), Some(Ok(true))) => Err(Some(AskReason::Rule { rule: rule.text().into() })),
        (Gate::When(_), _) => Err(None),
        (Gate::Always, _) => match &evidence.allowance {
            Some(allowance) if !policy.each_time && tool_changes(&allowance.card, &call.tool().card()).is_empty() => {
                Ok(Warrant::Allowance { granted_on: allowance.granted_on.clone() })
            }
            _ => Err(Some(AskReason::Always)),
        },
    }
}

fn changes_since(approval: &Approval, call: &Screened) -> Vec<AskReason> {
    let changes = tool_changes(&approval.card, &call.tool().card());
    let of_tool = (!changes.is_empty()).then_some(AskReason::ToolChanged { changes });
    of_tool.into_iter().chain(approval.seen.changes(call)).collect()
}
