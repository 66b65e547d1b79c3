use countersign_types::{
    AskReason, CallId, Caller, Decided, Duplicate, Flag, Image, Level, Millis, Origin, Outcome, Refusal, Seq,
    SessionId, ToolCard, TurnNumber, Warrant,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::RunView;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct CallView {
    pub id: CallId,
    pub session: SessionId,
    pub turn: TurnNumber,
    pub caller: Caller,
    /// The agent that asked, after those that gave it its task.
    pub agents: Vec<String>,
    /// As the model wrote it. It is empty if the provider refused the call without naming it.
    pub tool: String,
    /// The raw text, as the model wrote it.
    pub arguments: String,
    /// The arguments as they would run, or `None` if they are no JSON object.
    pub fields: Option<Vec<Field>>,
    /// Set if a person changed them. `fields` then has the edit.
    pub edit: Option<EditView>,
    /// Where its values appear, as of when a person was last asked. A value with no entry is not checked.
    pub origins: Vec<Origin>,
    /// While it waits, those that it has now. Afterwards, those that it had when it was decided.
    pub flags: Vec<Flag>,
    /// The latest result of its precheck.
    pub precheck: Option<PrecheckView>,
    /// While it waits, the call that it repeats now. Afterwards, the one that it repeated when it was decided.
    pub duplicate_of: Option<CallId>,
    /// What let it start, if it has.
    pub warrant: Option<Warrant>,
    pub outcome: Outcome,
    /// Set while a person must act.
    pub question: Option<Question>,
    /// What the model is told. It is empty until there is something to tell.
    pub detail: String,
    pub card: Option<ToolCard>,
    pub refusal: Option<Refusal>,
    pub decided: Option<Decided>,
    /// How many pictures its result has. `CallDetail` holds them.
    pub images: u32,
    /// How long its last run took.
    pub duration_ms: Option<i64>,
    /// The work that an `ask_…` has started.
    pub delegate: Option<RunView>,
}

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

/// What a waiting call would meet with other arguments, or with its own as things are now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct EditPreview {
    /// By its schema, `deny` or its precheck.
    pub refusal: Option<Refusal>,
    pub precheck: Option<PrecheckView>,
    pub flags: Vec<Flag>,
    pub duplicate: Option<DuplicateView>,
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

/// A call that waits for a person, with what led to it.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct PendingCall {
    pub call: CallView,
    pub title: String,
    pub agent: String,
    /// The user's message that began its turn.
    pub message: String,
}

/// All that is known of one call.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct CallDetail {
    pub call: CallView,
    /// What happened in order, then what is still ahead.
    pub stages: Vec<Stage>,
    /// The schema that it was held against, not today's.
    pub schema: Option<Value>,
    /// The tool's whole answer, of up to 8 MiB, where the model was told only part.
    pub whole_result: Option<String>,
    pub images: Vec<Image>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Stage {
    pub label: String,
    pub state: StageState,
    /// Such as who decided.
    pub note: Option<String>,
    pub duration_ms: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StageState {
    Passed,
    Failed,
    /// It ended without a clear answer.
    Unknown,
    Current,
    Ahead,
    /// It will never happen.
    Skipped,
}
