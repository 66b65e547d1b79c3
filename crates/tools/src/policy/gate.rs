//! When a tool's calls wait for a person.

use std::fmt;

use crate::Schema;
use crate::expression::Expression;

/// A `Gate` is the config's `approval` setting.
#[derive(Clone, Debug, Default)]
pub enum Gate {
    /// A person approves each call.
    #[default]
    Always,
    /// The tool is free: it runs without approval, and is safe to repeat.
    Never,
    /// A person is asked if the rule is true or cannot be evaluated, or if the call is flagged.
    When(Expression),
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

    /// Checks the gate's rule against these schemas, as [`Expression::as_condition_for`] does.
    pub fn for_schemas(self, schemas: &[&Schema]) -> Self {
        match self {
            Self::When(rule) => Self::When(rule.as_condition_for(schemas)),
            other => other,
        }
    }

    pub fn rule(&self) -> Option<&Expression> {
        if let Self::When(rule) = self { Some(rule) } else { None }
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
