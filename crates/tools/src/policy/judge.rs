//! Decides whether a call starts, waits for a person or is refused. Nothing else in Countersign does.

use countersign_types::{
    AskReason, CallId, Check, Duplicate, Grounding, Level, Origin, Precheck, Refusal, ToolCard, Warrant, shorten,
};
use serde_json::Value;

use super::Gate;
use super::changes::{precheck_changes, tool_changes};
use crate::{PREVIEW, Screened};

const MAX_REFUSAL_BYTES: usize = 16 << 10;

/// `Evidence` is what the log says about a call. It is read in the transaction that would start the call.
#[derive(Default)]
pub struct Evidence {
    /// The origins say where each of the call's values appears in its session.
    pub origins: Vec<Origin>,
    pub duplicate: Option<Duplicate>,
    pub allowance: Option<Allowance>,
    /// This is a person's approval that has not been used yet.
    pub approval: Option<Approval>,
    /// This is true if another call of the same tool has been running at any time since this call's precheck began.
    pub is_precheck_outdated: bool,
}

/// A person has allowed the tool for the session.
pub struct Allowance {
    /// The card describes the tool as it was when the person allowed it.
    pub card: ToolCard,
    pub granted_on: CallId,
}

/// An `Approval` records that a person approved one call, and everything that they were shown.
pub struct Approval {
    pub call: CallId,
    pub card: ToolCard,
    pub arguments: Value,
    pub reasons: Vec<AskReason>,
    pub precheck: Option<Precheck>,
    /// A person has already been asked about a change in these fields of the precheck's result. Later changes to them
    /// are ignored, or a timestamp would make us ask for ever.
    pub changing_fields: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Start(Warrant),
    Ask(Vec<AskReason>),
    Refuse(Refusal),
    /// The call could start, but its precheck's result may be out of date, so the precheck must run again.
    ScreenAgain,
}

/// Decides what happens to a call. It reads only its arguments, so it can run inside a transaction, or on a past call.
pub fn judge(call: &Screened, evidence: &Evidence) -> Verdict {
    if let Some(refusal) = refusal(call) {
        return Verdict::Refuse(refusal);
    }
    let is_for_this_call = |it: &&Approval| it.call == *call.id() && it.arguments == *call.arguments();
    let (by_gate, doubts) = (by_gate(call, evidence), doubts(call, evidence));
    let warrant = match (evidence.approval.as_ref().filter(is_for_this_call), by_gate) {
        (Some(approval), by_gate) => {
            let changes = changes_since(approval, call);
            if !changes.is_empty() || doubts.iter().any(|it| is_new_warning(it, &approval.reasons)) {
                return Verdict::Ask(by_gate.err().flatten().into_iter().chain(changes).chain(doubts).collect());
            }
            Warrant::Approval
        }
        (None, Ok(warrant)) if doubts.is_empty() => warrant,
        (None, by_gate) => return Verdict::Ask(by_gate.err().flatten().into_iter().chain(doubts).collect()),
    };
    if evidence.is_precheck_outdated { Verdict::ScreenAgain } else { Verdict::Start(warrant) }
}

/// Returns the refusal if a `deny` rule matches or the precheck failed. No approval overrides either.
fn refusal(call: &Screened) -> Option<Refusal> {
    let (check, why) = match (&call.policy().deny, &call.precheck) {
        (Some(rule), _) if call.is_denied() => (Check::Deny, format!("A rule forbids it: {}", rule.text())),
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

/// Applies only the tool's gate and allowance, and ignores flags. A broken rule gives `Err(None)`, because it is
/// reported as a flag.
fn by_gate(call: &Screened, evidence: &Evidence) -> Result<Warrant, Option<AskReason>> {
    let policy = call.policy();
    match (&policy.gate, &call.when) {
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

/// Returns the reasons to ask a person even if the gate would let the call start. Each becomes a flag.
fn doubts(call: &Screened, evidence: &Evidence) -> Vec<AskReason> {
    let (policy, mut doubts) = (call.policy(), vec![]);
    for (rule, result, is_deny) in [(policy.gate.rule(), &call.when, false), (policy.deny.as_ref(), &call.deny, true)] {
        if let (Some(rule), Some(Err(why))) = (rule, result) {
            doubts.push(AskReason::RuleFailed { rule: rule.text().into(), why: why.clone(), is_deny });
        }
    }
    if policy.has_lapsed {
        doubts.push(AskReason::ChangedSinceLifted);
    }
    if policy.is_gated() && !policy.each_time && evidence.duplicate.is_some() {
        doubts.push(AskReason::Duplicate { of: evidence.duplicate.clone() });
    }
    if policy.is_gated() && evidence.origins.iter().any(|it| it.grounding != Grounding::Found) {
        doubts.push(AskReason::Ungrounded);
    }
    doubts
}

fn changes_since(approval: &Approval, call: &Screened) -> Vec<AskReason> {
    let changes = tool_changes(&approval.card, &call.tool().card());
    let of_tool = (!changes.is_empty()).then_some(AskReason::ToolChanged { changes });
    let now = call.precheck.as_ref();
    let of_precheck = now.and_then(|now| precheck_changes(approval.precheck.as_ref(), now, &approval.changing_fields));
    of_tool.into_iter().chain(of_precheck).collect()
}

fn is_new_warning(doubt: &AskReason, shown: &[AskReason]) -> bool {
    match doubt {
        // Sources are looked up in the log as it was at the model's request. Only the person's own edit can change
        // them, so this warning is never new.
        AskReason::Ungrounded => false,
        AskReason::Duplicate { of: Some(now) } => {
            let was_shown = |it: &AskReason| matches!(it, AskReason::Duplicate { of: Some(then) } if then.call == now.call && then.level >= now.level);
            now.level == Level::Warning && !shown.iter().any(was_shown)
        }
        // The stored text of the rule may have been redacted, so only the kind of rule is compared.
        AskReason::RuleFailed { is_deny, .. } => {
            !shown.iter().any(|it| matches!(it, AskReason::RuleFailed { is_deny: then, .. } if then == is_deny))
        }
        other => !shown.contains(other),
    }
}
