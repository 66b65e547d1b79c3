//! Evaluates a call's rules and runs its precheck. These are slow, so they run before the transaction that judges the
//! call.

use std::ops::Deref;

use countersign_types::{CallId, Ending, Precheck, ToolKind, sha256};
use serde_json::Value;

use crate::execute::MAY_HAVE_ACTED;
use crate::json::reports_an_error;
use crate::{Cleared, Policy, Rule, Schema, Valid, execute};

/// The precheck of a tool that writes a file has this name. Its result is a diff.
pub const PREVIEW: &str = "preview";

/// A precheck's result is limited, because it is stored with its call and shown on a card.
const MAX_PRECHECK_BYTES: usize = 256 << 10;

/// A `Screened` call is valid, and its rules and precheck have just run. [`crate::judge`] decides what follows from
/// them.
pub struct Screened {
    pub(crate) call: Valid,
    /// These hold the result of each rule that the tool has. An error says why the rule is neither true nor false.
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
    /// Evaluates the rules and runs the precheck. `redact` removes secrets from the precheck's result, so that it can
    /// be compared with stored results, which are redacted.
    pub async fn screen(self, redact: impl FnOnce(&str) -> String) -> Screened {
        let evaluate = |rule: &Rule| rule.evaluate_isolated(&self.arguments);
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
            _ if !tool.policy.starts_unconditionally() => (false, "It is gated, so it cannot run unasked.".into()),
            Err(why) => (false, why),
            Ok(arguments) => {
                // The precheck gets its own id. With the same idempotency key, a server could take the call for a
                // repeat of it.
                let call = Valid { id: CallId::random(), tool, arguments };
                let observed = execute(Cleared { call, gated: false }).await;
                let passed = observed.ending == Ending::Succeeded && !reports_an_error(&observed.text);
                // We remove "may have taken effect". A precheck changes nothing, and a reader would think that it meant
                // the call.
                (passed, observed.text.trim_end_matches(MAY_HAVE_ACTED).into())
            }
        };
        Some(Precheck { tool: name, passed, result, is_diff: passed && is_preview })
    }
}

/// Returns the arguments that `schema` names, or all of them if it names none.
fn declared_arguments(schema: &Schema, arguments: &Value) -> Result<Value, String> {
    let outline = schema.outline();
    if outline.names().next().is_none() {
        return Ok(arguments.clone());
    }
    let mut declared = arguments.as_object().cloned().unwrap_or_default();
    declared.retain(|name, _| outline.names().any(|it| it == name) || outline.requires(name));
    let declared = declared.into();
    match schema.standard_errors(&declared).first() {
        Some(error) => Err(format!("It does not take these arguments: {} {}.", error.pointer, error.message)),
        None => Ok(declared),
    }
}

/// Shortens a long result. It adds a hash of the part that is cut off, so that a change in that part is still noticed.
fn cut(result: String) -> String {
    match result.split_at(result.floor_char_boundary(MAX_PRECHECK_BYTES)) {
        (_, "") => result,
        (kept, rest) => format!("{kept}\n[{} more bytes, with the hash {}]", rest.len(), &sha256(rest)[..12]),
    }
}
