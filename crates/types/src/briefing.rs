//! What the gate found out about a call, for the person who decides it and for the ledger.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Actor, Author, CallId, Millis, Usage};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Briefing {
    /// The tool's `title`, filled in for this call.
    pub title: Option<String>,
    /// The pointers of the arguments that the title shows in full.
    pub in_title: Vec<String>,
    pub amount: Option<Money>,
    /// The pointer of the one argument that the amount is made of, if there is only one.
    pub amount_at: Option<String>,
    /// The tool writes money in each currency's smallest unit.
    pub in_minor_units: bool,
    pub facts: Vec<Fact>,
    /// The results of the tool's checks, and then of its limits.
    pub checks: Vec<CheckResult>,
    pub records: Vec<FoundRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Money {
    /// An exact decimal number, in the currency's main unit.
    pub value: String,
    /// The currency's code, in capitals.
    pub currency: Option<String>,
    /// The amount as people read it, such as `$49.99` or `49.99 CHF`.
    pub text: String,
}

/// The answer to a lookup that the gate made itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    pub name: String,
    pub tool: String,
    /// What the tool was called with. It is `null` if the arguments could not be worked out.
    pub arguments: Value,
    /// The tool's JSON result, or a sentence that says why there is none.
    pub value: Result<Value, String>,
}

/// How a call fared under one check or limit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct CheckResult {
    pub is_limit: bool,
    pub says: String,
    /// This is `None` if the check or limit could not be evaluated.
    pub holds: Option<bool>,
    /// The values that were compared, the total so far, or what went wrong. It may be empty.
    pub why: String,
}

/// An object in an earlier result that has one of the call's values as a field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FoundRecord {
    /// The pointer of the argument.
    pub at: String,
    pub call: CallId,
    pub tool: String,
    /// The value is the object's own identifier, so the object is what the argument stands for.
    pub is_named: bool,
    pub value: Value,
    /// The currency of the object, or of the nearest one around it.
    pub currency: Option<String>,
}

/// What a tool's reviewer said about a call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub agent: String,
    pub answer: ReviewAnswer,
    /// The model that replied and what it used, if one did.
    pub spent: Option<(Author, Option<Usage>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ReviewAnswer {
    Agrees,
    Objects { reason: String },
    NoAnswer { why: String },
}

/// What a person wrote down about a call with an unknown outcome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Note {
    pub text: String,
    pub by: Actor,
    pub at: Millis,
}
