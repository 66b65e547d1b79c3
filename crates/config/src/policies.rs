//! Puts the config's policy on a tool, in the same way for each kind of tool, and says that policy in words.

use std::sync::Arc;
use std::time::Duration;

use countersign_tools::{Expression, Gate, Policy, Rules, Tool};
use countersign_types::ToolEntry;

use crate::error::ConfigError;
use crate::servers::ServerConfig;
use crate::values;

/// What a `[tools.NAME]` entry sets about how its tool's calls are handled. What it leaves out stays as the tool has it.
#[derive(Clone, Default)]
pub struct PolicyEntry {
    pub gate: Option<Gate>,
    pub deny: Option<Expression>,
    pub rules: Arc<Rules>,
    /// The name of the precheck. It is looked up later, since a server's tools are known only when it runs.
    pub precheck: Option<String>,
    pub identity: Option<Vec<String>>,
    pub untrusted: Option<bool>,
    pub timeout: Option<Duration>,
}

/// A rule that can never work on its tool.
#[derive(PartialEq)]
pub struct RuleError {
    pub tool: String,
    /// The key that holds the rule, such as `approval` or `checks`.
    pub key: &'static str,
    pub why: String,
}

impl RuleError {
    pub fn all_of(tool: &Tool) -> impl Iterator<Item = Self> {
        tool.policy.rule_errors().map(|(key, why)| Self { tool: tool.name.clone(), key, why: why.into() })
    }

    /// Describes the error in a sentence, which has no full stop at its end.
    pub fn sentence(&self) -> String {
        let rule = match self.key {
            "facts" => "A fact".into(),
            "checks" => "A check".into(),
            "limits" => "A limit".into(),
            "amount" | "title" => format!("The {}", self.key),
            key => format!("The {key} rule"),
        };
        format!("{rule} of {} can never work: {}", self.tool, self.why)
    }
}

impl PolicyEntry {
    pub(crate) fn from_entry(name: &str, entry: &ToolEntry) -> Result<Self, ConfigError> {
        let error = |key| move |why| ConfigError::at(&["tools", name, key], why);
        Ok(Self {
            gate: entry.approval.as_ref().map(values::gate).transpose().map_err(error("approval"))?,
            deny: entry.deny.as_deref().map(Expression::parse).transpose().map_err(error("deny"))?,
            rules: Rules::from_entry(entry).map_err(|(key, why)| error(key)(why))?.into(),
            precheck: entry.precheck.clone(),
            identity: entry.identity.clone(),
            untrusted: entry.untrusted,
            timeout: entry.timeout_seconds.map(values::seconds).transpose().map_err(error("timeout_seconds"))?,
        })
    }

    /// Applies this policy to `tool`, except for the precheck. The error says what is wrong with `identity`.
    pub fn apply_to(&self, tool: Tool) -> Result<Tool, String> {
        if let Some(unknown) = self.identity.iter().flatten().find(|it| !tool.schema.may_take(it)) {
            return Err(format!("{unknown} is not one of the tool's parameters"));
        }
        let (schema, own) = ([&*tool.schema], tool.policy.clone());
        let policy = Policy {
            gate: self.gate.clone().map_or(own.gate.clone(), |it| it.for_schemas(&schema)),
            deny: self.deny.clone().map(|it| it.as_condition_for(&schema)).or(own.deny.clone()),
            rules: Rules::clone(&self.rules).for_schema(&tool.schema).into(),
            identity: self.identity.clone().or(own.identity.clone()),
            ..own
        };
        Ok(Tool {
            policy: policy.with_known_facts(),
            untrusted: self.untrusted.unwrap_or(tool.untrusted),
            timeout: self.timeout.unwrap_or(tool.timeout),
            ..tool
        })
    }

    pub(crate) fn of(tool: &Tool) -> Self {
        let Policy { gate, deny, rules, precheck, identity, .. } = tool.policy.clone();
        let precheck = precheck.map(|it| it.name.clone());
        Self { gate: Some(gate), deny, rules, precheck, identity, untrusted: Some(tool.untrusted), timeout: None }
    }

    pub(crate) fn in_words(&self) -> String {
        let parts = [
            self.gate.as_ref().map(Gate::to_string),
            self.deny.as_ref().map(|rule| format!("forbids {}", rule.text())),
            self.precheck.as_ref().map(|tool| format!("precheck {tool}")),
            self.identity.as_ref().map(|names| format!("duplicates by {}", names.join(", "))),
            (self.untrusted == Some(true)).then(|| "untrusted results".into()),
        ];
        parts.into_iter().flatten().chain(self.rules.in_words()).collect::<Vec<_>>().join("; ")
    }
}

impl ServerConfig {
    /// Merges the policy of one tool from `approvals` and from its own entry.
    /// If neither has a gate, the server's holds.
    pub fn entry_for(&self, own_name: &str, entry: Option<&PolicyEntry>) -> PolicyEntry {
        let entry = entry.cloned().unwrap_or_default();
        let gates = entry.gate.clone().into_iter().chain(self.approvals.get(own_name).cloned());
        PolicyEntry { gate: gates.reduce(Gate::stricter), ..entry }
    }

    pub(crate) fn in_words(&self, of_one_tool: PolicyEntry) -> String {
        let (gate, untrusted) = (of_one_tool.gate.clone(), of_one_tool.untrusted);
        PolicyEntry {
            gate: gate.or(Some(self.gate.clone())),
            untrusted: untrusted.or(Some(self.untrusted)),
            ..of_one_tool
        }
        .in_words()
    }
}
