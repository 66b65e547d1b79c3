use countersign_types::{AskReason, CallId, Duplicate, Level, Millis, Outcome, Seq, SessionId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A value among a call's arguments. Numbers are text, since JavaScript would round large ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Field {
    /// The key, or in a list the index.
    pub name: String,
    pub pointer: String,
    pub value: FieldValue,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum FieldValue {
    String(String),
    Number(String),
    Boolean(bool),
    Null,
    Array(Vec<Field>),
    Object(Vec<Field>),
}

/// What a person is asked about a call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Question {
    /// Goes back with the decision, so that a click answers this question and no later one.
    pub asked: Seq,
    pub at: Millis,
    pub reasons: Vec<AskReason>,
    /// False for an unknown outcome that a newer message has passed.
    pub can_approve: bool,
    /// Whether allowing its tool for the session would spare any question.
    pub can_allow: bool,
    /// More about `duplicate_of`.
    pub duplicate: Option<DuplicateView>,
}

/// An earlier call that asked for the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DuplicateView {
    pub call: CallId,
    pub session: SessionId,
    /// `None` if its session has been deleted.
    pub title: Option<String>,
    pub at: Millis,
    pub outcome: Outcome,
    /// It stands earlier in the same reply.
    pub same_reply: bool,
    pub level: Level,
}

impl From<&DuplicateView> for Duplicate {
    fn from(view: &DuplicateView) -> Self {
        Self { call: view.call.clone(), outcome: view.outcome, level: view.level }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct EditView {
    /// The person's JSON text.
    pub arguments: String,
    /// What the model asked for.
    pub asked_fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PrecheckView {
    pub tool: String,
    pub at: Millis,
    pub passed: bool,
    pub result: String,
    /// `result` is a unified diff of what the call would write, with two lines of header.
    pub is_diff: bool,
    /// The result, if it is a JSON object.
    pub fields: Option<Vec<Field>>,
}
