//! Looks up a call's facts, evaluates its rules and runs its precheck. These are slow, so they run before the
//! transaction that judges the call.

use std::ops::Deref;
use std::sync::Arc;

use countersign_credentials::KnownSecrets;
use countersign_types::{Fact, Millis, Precheck, ToolKind, sha256};
use serde_json::Value;

use crate::expression::{Evaluator, Inputs};
use crate::lookup::{refuse_arguments, run_unasked};
use crate::money::Units;
use crate::policy::Term;
use crate::policy::evaluation::Evaluation;
use crate::policy::facts::{Lookups, look_up_facts};
use crate::provenance::Worth;
use crate::{Policy, Tool, Valid};

/// The precheck of a tool that writes a file has this name. Its result is a diff.
pub const PREVIEW: &str = "preview";

/// A precheck's result is limited, because it is stored with its call and shown on a card.
const MAX_PRECHECK_BYTES: usize = 256 << 10;

/// What screening needs from outside the call.
#[derive(Clone, Default)]
pub struct ScreenContext {
    pub now: Millis,
    /// What users have written, for `said()`. It is `None` where there is no conversation.
    pub messages: Option<Arc<[String]>>,
    /// Without this, the call has no facts.
    pub lookups: Option<Arc<dyn Lookups>>,
    /// These are removed from the precheck's result, so that it can be compared with stored results.
    pub secrets: Arc<KnownSecrets>,
}

/// A `Screened` call is valid, and its facts, rules and precheck have just been worked out. [`crate::judge`] decides
/// what follows from them.
pub struct Screened {
    pub(crate) call: Valid,
    pub(crate) evaluation: Evaluation,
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

    pub fn facts(&self) -> &[Fact] {
        &self.evaluation.briefing.facts
    }

    pub fn worth(&self) -> Option<&Worth> {
        self.evaluation.worth.as_ref()
    }

    pub fn units(&self) -> Units {
        self.worth().map(|it| it.units.clone()).unwrap_or_default()
    }

    /// What the call adds to each of its tool's limits, unless it is not known to which total.
    pub fn terms(&self) -> impl Iterator<Item = Option<&Term>> {
        self.evaluation.terms.iter().map(|it| it.as_ref().ok())
    }

    pub(crate) fn policy(&self) -> &Policy {
        &self.call.tool.policy
    }

    pub(crate) fn is_denied(&self) -> bool {
        self.evaluation.deny == Some(Ok(true))
    }
}

impl Valid {
    /// Looks up the facts, evaluates the rules and runs the precheck. Dropping the future stops all three.
    pub async fn screen(self, context: &ScreenContext) -> Screened {
        let evaluation = self.evaluate(context).await;
        let mut screened = Screened { call: self, evaluation, precheck: None };
        if !screened.is_denied() {
            let precheck = screened.call.run_precheck().await;
            let redact = |text: &str| cut(context.secrets.redactor().text(text).into());
            screened.precheck = precheck.map(|it| Precheck { result: redact(&it.result), ..it });
        }
        screened
    }

    async fn evaluate(&self, context: &ScreenContext) -> Evaluation {
        let (tool, rules) = (self.tool.clone(), &self.tool.policy.rules);
        if tool.policy.expressions().next().is_none() && !rules.can_stop_a_call() && rules.title.is_none() {
            return Evaluation::default();
        }
        let messages = context.messages.clone();
        let mut inputs = Inputs { arguments: self.arguments.clone(), facts: vec![], now: context.now, messages };
        if let Some(lookups) = &context.lookups {
            look_up_facts(&rules.facts, &mut inputs, &**lookups).await;
        }
        let evaluated = Evaluator::spawn(move |evaluator| Evaluation::of(&tool.policy, &evaluator.scope(&inputs)));
        evaluated.await.unwrap_or_else(|why| Evaluation { failure: Some(why), ..Evaluation::default() })
    }

    async fn run_precheck(&self) -> Option<Precheck> {
        let tool = self.tool.policy.precheck.clone()?;
        let (name, is_preview) = (tool.name.clone(), tool.executor.kind() == ToolKind::Files && tool.name == PREVIEW);
        let result = match declared_arguments(&tool, &self.arguments) {
            Ok(arguments) => run_unasked(tool, arguments).await,
            Err(why) => Err(why),
        };
        let passed = result.is_ok();
        Some(Precheck { tool: name, passed, result: result.unwrap_or_else(|why| why), is_diff: passed && is_preview })
    }
}

/// Returns the arguments that the tool's schema names, or all of them if it names none.
fn declared_arguments(tool: &Tool, arguments: &Value) -> Result<Value, String> {
    let outline = tool.schema.outline();
    if outline.names().next().is_none() {
        return Ok(arguments.clone());
    }
    let mut declared = arguments.as_object().cloned().unwrap_or_default();
    declared.retain(|name, _| outline.names().any(|it| it == name) || outline.requires(name));
    let declared = declared.into();
    refuse_arguments(&tool.schema.standard_errors(&declared)).map(|()| declared)
}

/// Shortens a long result. It adds a hash of the part that is cut off, so that a change in that part is still noticed.
fn cut(result: String) -> String {
    match result.split_at(result.floor_char_boundary(MAX_PRECHECK_BYTES)) {
        (_, "") => result,
        (kept, rest) => format!("{kept}\n[{} more bytes, with the hash {}]", rest.len(), &sha256(rest)[..12]),
    }
}
