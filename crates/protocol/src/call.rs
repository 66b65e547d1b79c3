//! A call as the card, the inbox and the inspector show it.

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
    /// The agents that passed the task down, followed by the agent that asked for the call.
    pub agents: Vec<String>,
    /// The tool's name as the caller wrote it. It is empty if the provider refused the call without naming it.
    pub tool: String,
    /// The arguments as raw text, exactly as the caller wrote them.
    pub arguments: String,
    /// The arguments as they would run, or `None` if they are not a JSON object.
    pub fields: Option<Vec<Field>>,
    /// A person's edit of the arguments, if there is one. `fields` then has the edited values.
    pub edit: Option<EditView>,
    /// Where the call's values appeared when a person was last asked. A value with no entry is not checked.
    pub origins: Vec<Origin>,
    /// The current flags of a waiting call, or the flags that a decided call had when it was decided.
    pub flags: Vec<Flag>,
    /// The latest result of the call's precheck.
    pub precheck: Option<PrecheckView>,
    /// The call that this one repeats now or, once it is decided, the call that it repeated then.
    pub duplicate_of: Option<CallId>,
    /// What allowed the call to start, if it has started.
    pub warrant: Option<Warrant>,
    pub outcome: Outcome,
    /// The open question, for as long as the call waits for a person.
    pub question: Option<Question>,
    /// What the model is told. It is empty until there is something to tell.
    pub detail: String,
    pub card: Option<ToolCard>,
    pub refusal: Option<Refusal>,
    pub decided: Option<Decided>,
    /// The number of pictures in the result. `CallDetail` holds the pictures themselves.
    pub images: u32,
    /// How long the call's last run took.
    pub duration_ms: Option<i64>,
    /// The delegate's work, if this call is an `ask_…` that has started.
    pub delegate: Option<RunView>,
}

/// A value among a call's arguments. Numbers are text, since JavaScript would round large ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Field {
    /// The value's key in an object, or its index in a list.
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
    /// The event that asked. A decision sends it back, so that a click answers this question and no later one.
    pub asked: Seq,
    pub at: Millis,
    pub reasons: Vec<AskReason>,
    /// False if the outcome is unknown and a newer message has ended the turn, so the call cannot be sent again.
    pub can_approve: bool,
    /// Whether allowing the tool for the session would spare any later question.
    pub can_allow: bool,
    /// The details of the call that `duplicate_of` names.
    pub duplicate: Option<DuplicateView>,
}

/// An earlier call that asked for the same thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DuplicateView {
    pub call: CallId,
    pub session: SessionId,
    /// The title of the earlier call's session, or `None` if that has been deleted.
    pub title: Option<String>,
    pub at: Millis,
    pub outcome: Outcome,
    /// Both calls are in the same reply.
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
    /// The edited arguments, as JSON text.
    pub arguments: String,
    /// What the model asked for.
    pub asked_fields: Vec<Field>,
}

/// The result of checking a waiting call again, with edited arguments or with its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct EditPreview {
    /// Why the schema, a `deny` rule or the precheck would refuse the call.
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
    /// The user's message that began the call's turn.
    pub message: String,
}

/// All that is known of one call.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct CallDetail {
    pub call: CallView,
    /// The stages that the call has been through, in order, followed by those still ahead.
    pub stages: Vec<Stage>,
    /// The schema that the call was checked against, which may have changed since.
    pub schema: Option<Value>,
    /// The tool's whole answer, of up to 8 MiB, where the model was told only part.
    pub whole_result: Option<String>,
    pub images: Vec<Image>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Stage {
    pub label: String,
    pub state: StageState,
    /// A detail of the stage, such as who decided.
    pub note: Option<String>,
    pub duration_ms: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StageState {
    Passed,
    Failed,
    /// The stage ended without a clear answer.
    Unknown,
    Current,
    Ahead,
    /// The stage will never happen.
    Skipped,
}
