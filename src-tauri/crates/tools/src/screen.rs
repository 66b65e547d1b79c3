//! The checks that a person cannot overrule: `deny` and the precheck. They run again after an approval.

use countersign_types::{AskReason, CallId, Check, Ending, Precheck, Refusal, ToolKind};

use crate::{Cleared, Valid, execute};

/// The precheck of a tool that writes a file. It answers with a diff.
pub const PREVIEW: &str = "preview";

/// A valid call that no rule denies, and whose precheck has just passed.
pub struct Screened {
    pub(crate) call: Valid,
    /// Set if `deny` could not be evaluated.
    pub(crate) doubt: Option<AskReason>,
}

pub struct Screening {
    pub precheck: Option<Precheck>,
    pub verdict: Result<Screened, Refusal>,
}

impl Valid {
    pub async fn screen(self) -> Screening {
        let refusal =
            |check, why: String| Err(Refusal { check, message: format!("{}{why}", Refusal::PREAMBLE), faults: vec![] });
        let doubt = match self.tool.deny.as_ref().map(|rule| (rule.text(), rule.holds_for(&self.arguments))) {
            Some((rule, Ok(true))) => {
                return Screening {
                    precheck: None,
                    verdict: refusal(Check::Deny, format!("A rule forbids it: {rule}")),
                };
            }
            Some((rule, Err(why))) => Some(AskReason::RuleFailed { rule: rule.into(), why, is_deny: true }),
            _ => None,
        };
        let precheck = self.precheck().await;
        let verdict = match precheck.as_ref().filter(|it| !it.passed) {
            Some(failed) if failed.tool == PREVIEW => refusal(Check::Precheck, failed.result.clone()),
            Some(failed) => refusal(Check::Precheck, format!("Its precheck {} failed: {}", failed.tool, failed.result)),
            None => Ok(Screened { call: self, doubt }),
        };
        Screening { precheck, verdict }
    }

    async fn precheck(&self) -> Option<Precheck> {
        let tool = self.tool.precheck.clone()?;
        let (name, is_preview) = (tool.name.clone(), tool.executor.kind() == ToolKind::Files && tool.name == PREVIEW);
        // It may name fewer arguments than the tool that it guards.
        let (passed, result) = match tool.schema.violations(&self.arguments).first() {
            _ if !tool.can_precheck() => (false, "It is gated, so it cannot run unasked.".into()),
            Some(fault) => (false, format!("It does not take these arguments: {} {}.", fault.pointer, fault.message)),
            None => {
                // An id of its own, or a server could take the call for a repeat of its precheck.
                let call = Valid { id: CallId::random(), tool, arguments: self.arguments.clone() };
                let observed = execute(Cleared { call, gated: false }).await;
                (observed.ending == Ending::Succeeded, observed.text)
            }
        };
        Some(Precheck { tool: name, passed, result, is_diff: passed && is_preview })
    }
}
