//! Holds the user's settings for a tool's calls, and the one function that decides whether a call may run.

mod changes;
mod duplicate;
mod evidence;
mod flags;
mod judge;
mod rule;
mod rule_lint;

use std::fmt;
use std::sync::Arc;

pub use changes::precheck_changes;
pub use duplicate::Identity;
pub use evidence::{Allowance, Approval, Evidence};
pub use flags::{flags, with_duplicate};
pub use judge::{Verdict, judge};
pub use rule::Rule;

use crate::{Schema, Tool};

/// Every kind of tool has the same `Policy`. By default, a person approves each call.
#[derive(Clone, Default)]
pub struct Policy {
    pub gate: Gate,
    /// If this rule is true, the call is rejected without asking anyone.
    pub deny: Option<Rule>,
    /// This tool runs before the call, with those of the call's arguments that its schema names.
    pub precheck: Option<Arc<Tool>>,
    /// If this is set, only these arguments are compared to find duplicates, in place of all identifiers and numbers.
    pub identity: Option<Vec<String>>,
    /// See [`countersign_types::ToolCard::each_time`].
    pub each_time: bool,
    /// This is true if the user let an MCP tool run without approval, and its server has changed its definition since.
    pub is_definition_changed: bool,
}

/// A `Gate` is the config's `approval` setting.
#[derive(Clone, Debug, Default)]
pub enum Gate {
    /// A person approves each call.
    #[default]
    Always,
    /// The tool is free: it runs without approval, and is safe to repeat.
    Never,
    /// A person is asked if the rule is true or cannot be evaluated, or if the call is flagged.
    When(Rule),
}

impl Gate {
    /// Returns a gate that asks whenever either of the two would ask.
    pub fn stricter(self, other: Self) -> Self {
        match (self, other) {
            (Self::Always, _) | (_, Self::Always) => Self::Always,
            (Self::Never, gate) | (gate, Self::Never) => gate,
            (Self::When(one), Self::When(other)) => Self::When(one.or(&other)),
        }
    }

    /// Checks the gate's rule against these schemas, as [`Rule::for_schemas`] does.
    pub fn for_schemas(self, schemas: &[&Schema]) -> Self {
        match self {
            Self::When(rule) => Self::When(rule.for_schemas(schemas)),
            other => other,
        }
    }

    pub fn rule(&self) -> Option<&Rule> {
        if let Self::When(rule) = self { Some(rule) } else { None }
    }
}

impl Policy {
    pub fn is_gated(&self) -> bool {
        self.is_definition_changed || !matches!(self.gate, Gate::Never)
    }

    /// Returns whether every valid call starts at once, with no gate, rule or precheck. Only such a tool can be a
    /// precheck.
    pub fn starts_unconditionally(&self) -> bool {
        !self.is_gated() && self.deny.is_none() && self.precheck.is_none()
    }

    /// Returns whether the tool's calls must be checked and run one at a time. One call could otherwise change what
    /// another's precheck has just read.
    pub fn runs_one_at_a_time(&self) -> bool {
        self.is_gated() && self.precheck.is_some()
    }

    /// Returns each rule that can never work, as its key in the config and the reason.
    pub fn rule_errors(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let rules = [("approval", self.gate.rule()), ("deny", self.deny.as_ref())];
        rules.into_iter().filter_map(|(key, rule)| Some((key, rule?.lint_error()?)))
    }
}

impl fmt::Display for Gate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Always => f.write_str("always asks"),
            Self::Never => f.write_str("never asks"),
            Self::When(rule) if rule.text() == "false" => f.write_str("asks only if flagged"),
            Self::When(rule) => write!(f, "asks when {}", rule.text()),
        }
    }
}
