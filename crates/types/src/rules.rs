//! The parts of a tool's entry that hold a call against the desk's own records. Each expression in them is CEL.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a call is worth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AmountEntry {
    /// An expression for the amount in the currency's main unit, such as `args.cents / 100`.
    pub value: String,
    /// A currency's code, such as `USD`, or an expression that gives one.
    pub currency: Option<String>,
    /// `value` is in the currency's smallest unit instead, which is cents for dollars and whole yen for yen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub in_minor_units: Option<bool>,
}

/// A free tool that the gate calls itself. Expressions read its JSON result as `facts.NAME`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct FactEntry {
    pub tool: String,
    /// An expression for each of the tool's arguments. It may read other facts.
    #[serde(default)]
    pub args: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CheckEntry {
    /// The sentence that people and the model are shown.
    pub says: String,
    /// An expression that is true for a right call.
    pub holds: String,
    pub otherwise: Option<Otherwise>,
}

/// A cap on a total over the tool's calls, in all sessions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct LimitEntry {
    pub says: String,
    /// An expression for what each call adds. Without one, calls are counted.
    pub sum: Option<String>,
    /// An expression such as `args.order_id`. Each of its values has a total of its own.
    pub per: Option<String>,
    /// How far back calls count: a whole number followed by s, m, h or d. Without it, they count for ever.
    pub within: Option<String>,
    /// The highest total that is allowed, in the unit of `sum`.
    pub max: f64,
    pub otherwise: Option<Otherwise>,
}

/// What happens to a call that fails a check or a limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Otherwise {
    #[default]
    Ask,
    Deny,
}
