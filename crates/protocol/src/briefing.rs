//! A call in a person's terms: its sentence, its amount, its checks, and the records that its values stand for.

use countersign_types::{CheckResult, Millis, Money, ReviewAnswer};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct BriefingView {
    /// The sentence that says what will happen, if the tool has a `title`. It may hold a model's or a tool's text.
    pub title: Option<String>,
    /// The pointers of the arguments that the title shows in full. All others must stay in view.
    pub in_title: Vec<String>,
    pub amount: Option<Money>,
    /// The pointer of the argument that `amount` stands for, if it is made of only one.
    pub amount_at: Option<String>,
    /// The results of the tool's checks, and then of its limits. Each that does not hold is also a flag.
    pub checks: Vec<CheckResult>,
    pub facts: Vec<FactView>,
    /// At most one record for each argument.
    pub records: Vec<RecordView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct FactView {
    pub name: String,
    pub tool: String,
    /// The tool's result as JSON text, or `None` if it could not be had.
    pub json: Option<String>,
    /// The result's most telling fields in one line, or else why there is no result.
    pub line: String,
}

/// An object from a fact or an earlier result that has an argument's value as a field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RecordView {
    /// The pointer of the argument.
    pub at: String,
    /// The argument is this object's own identifier, or that of its card, so `line` can stand in its place.
    pub is_named: bool,
    /// The object's most telling fields, such as `#10417 · delivered · $138.99`. It may be empty.
    pub line: String,
    /// The whole object as JSON text.
    pub json: String,
    /// The tool that returned the object.
    pub tool: String,
    /// The gate looked the object up itself. Otherwise the agent did, earlier in the chat.
    pub is_fact: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ReviewView {
    pub agent: String,
    pub answer: ReviewAnswer,
}

/// The values that a person can pick for one argument in an edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Choices {
    /// The pointer of the argument.
    pub at: String,
    /// The call's own value is among these if any record has it.
    pub options: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Choice {
    /// The value as JSON text.
    pub json: String,
    /// The record that the value names, or else the one that has it, in one line.
    pub line: String,
}

/// A call's facts as they are now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct FreshFacts {
    pub at: Millis,
    pub facts: Vec<FactView>,
    /// A sentence for each field that differs from when the call was sent.
    pub changes: Vec<String>,
}
