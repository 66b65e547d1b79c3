//! Finds out what takes time, before the transaction that judges a call: its rules' results, and its precheck.

use std::ops::Deref;

use countersign_types::{CallId, Ending, Precheck, ToolKind, sha256};
use serde_json::Value;

use crate::execute::MAY_HAVE_ACTED;
use crate::json::reports_an_error;
use crate::{Cleared, Policy, Rule, Schema, Valid, execute};

/// The precheck of a tool that writes a file. It answers with a diff.
pub const PREVIEW: &str = "preview";

/// A precheck's result is stored with its call, and read on a card.
const MAX_PRECHECK_BYTES: usize = 256 << 10;

/// A valid call whose rules and precheck have just been run. [`crate::judge`] says what follows from them.
pub struct Screened {
    pub(crate) call: Valid,
    /// The result of each rule that the tool has. An error says why it is neither true nor false.
    pub(crate) when: Option<Result<bool, String>>,
    pub(crate) deny: Option<Result<bool, String>>,
    pub(crate) precheck: Option<Precheck>,
}

impl Deref for Screened {
    type Target = Valid;

    fn deref(&self) -> &Valid {
        &self.call
    }
}

impl Screened {
    pub fn precheck(&self) -> Option<&Precheck> {
        self.precheck.as_ref()
    }

    pub(crate) fn policy(&self) -> &Policy {
        &self.call.tool.policy
    }

    pub(crate) fn is_denied(&self) -> bool {
        self.deny == Some(Ok(true))
    }
}

impl Valid {
    /// `redact` removes secrets from the precheck's result, which is then compared with results that were stored.
    pub async fn screen(self, redact: impl FnOnce(&str) -> String) -> Screened {
        let evaluate = |rule: &Rule| rule.holds_for(&self.arguments);
        let (when, deny) = (self.tool.policy.gate.rule().map(evaluate), self.tool.policy.deny.as_ref().map(evaluate));
        let mut screened = Screened { call: self, when, deny, precheck: None };
        if !screened.is_denied() {
            let precheck = screened.call.run_precheck().await;
            screened.precheck = precheck.map(|it| Precheck { result: cut(redact(&it.result)), ..it });
        }
        screened
    }

    async fn run_precheck(&self) -> Option<Precheck> {
        let tool = self.tool.policy.precheck.clone()?;
        let (name, is_preview) = (tool.name.clone(), tool.executor.kind() == ToolKind::Files && tool.name == PREVIEW);
        let (passed, result) = match declared_arguments(&tool.schema, &self.arguments) {
            _ if !tool.policy.is_unchecked() => (false, "It is gated, so it cannot run unasked.".into()),
            Err(why) => (false, why),
            Ok(arguments) => {
                // It gets an id of its own, or a server could take the call for a repeat of its precheck.
                let call = Valid { id: CallId::random(), tool, arguments };
                let observed = execute(Cleared { call, gated: false }).await;
                let passed = observed.ending == Ending::Succeeded && !reports_an_error(&observed.text);
                // A precheck changes nothing, and a reader would take those words to be about the call.
                (passed, observed.text.trim_end_matches(MAY_HAVE_ACTED).into())
            }
        };
        Some(Precheck { tool: name, passed, result, is_diff: passed && is_preview })
    }
}

/// The arguments that `schema` names, or all if it names none.
fn declared_arguments(schema: &Schema, arguments: &Value) -> Result<Value, String> {
    let outline = schema.outline();
    if outline.names().next().is_none() {
        return Ok(arguments.clone());
    }
    let mut declared = arguments.as_object().cloned().unwrap_or_default();
    declared.retain(|name, _| outline.names().any(|it| it == name) || outline.requires(name));
    let declared = declared.into();
    match schema.violations(&declared).first() {
        Some(fault) => Err(format!("It does not take these arguments: {} {}.", fault.pointer, fault.message)),
        None => Ok(declared),
    }
}

/// The hash makes a change show that lies in the part which is left out.
fn cut(result: String) -> String {
    match result.split_at(result.floor_char_boundary(MAX_PRECHECK_BYTES)) {
        (_, "") => result,
        (kept, rest) => format!("{kept}\n[{} more bytes, with the hash {}]", rest.len(), &sha256(rest)[..12]),
    }
}
