//! What a user has set about a tool's calls, and the one function that decides whether a call may run.

mod changes;
mod duplicate;
mod evidence;
mod flags;
mod judge;
mod rule;
mod rule_slips;

use std::fmt;
use std::sync::Arc;

pub use changes::precheck_changes;
pub use duplicate::Identity;
pub use evidence::{Allowance, Approval, Evidence};
pub use flags::{flags, with_duplicate};
pub use judge::{Verdict, judge};
pub use rule::Rule;

use crate::{Schema, Tool};

/// The same for each kind of tool. By default a person approves each call.
#[derive(Clone, Default)]
pub struct Policy {
    pub gate: Gate,
    /// Rejects a call without asking anyone.
    pub deny: Option<Rule>,
    /// Runs first, with those of the call's arguments that it declares.
    pub precheck: Option<Arc<Tool>>,
    /// The arguments that make two calls duplicates, in place of its identifiers and numbers.
    pub identity: Option<Vec<String>>,
    /// See [`countersign_types::ToolCard::each_time`].
    pub each_time: bool,
    /// The gate was lifted for a definition of the tool that its server has changed since.
    pub has_lapsed: bool,
}

/// The config's `approval`.
#[derive(Clone, Debug, Default)]
pub enum Gate {
    /// A person approves each call.
    #[default]
    Always,
    /// The tool is free: it runs unasked, and is safe to repeat.
    Never,
    /// A person is asked if the rule is not false, or the call is flagged.
    When(Rule),
}

impl Gate {
    /// The gate that asks whenever either of the two would.
    pub fn stricter(self, other: Self) -> Self {
        match (self, other) {
            (Self::Always, _) | (_, Self::Always) => Self::Always,
            (Self::Never, gate) | (gate, Self::Never) => gate,
            (Self::When(one), Self::When(other)) => Self::When(one.or(&other)),
        }
    }

    /// See [`Rule::for_schemas`].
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
        self.has_lapsed || !matches!(self.gate, Gate::Never)
    }

    /// Whether each valid call starts at once. Only such a tool can be another's precheck.
    pub fn is_unchecked(&self) -> bool {
        !self.is_gated() && self.deny.is_none() && self.precheck.is_none()
    }

    /// A precheck speaks of a world that the tool's other calls change, so these are checked and run one at a time.
    pub fn runs_one_at_a_time(&self) -> bool {
        self.is_gated() && self.precheck.is_some()
    }

    /// Each rule that can never work, by its key in the config, with the reason.
    pub fn slips(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let rules = [("approval", self.gate.rule()), ("deny", self.deny.as_ref())];
        rules.into_iter().filter_map(|(key, rule)| Some((key, rule?.slip()?)))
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
