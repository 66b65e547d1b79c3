use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::call::Caller;
use crate::reply::ToolCall;
use crate::{
    Actor, AskReason, Author, CallId, Decision, Ending, Error, Flag, Millis, Origin, Precheck, Refusal, Reply, RunId,
    Seq, ToolCard, TurnNumber, Warrant,
};

/// Stored with each event. It rises when an event's meaning changes.
pub const EVENT_VERSION: u32 = 1;

/// An event in its place in a session's log.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Record {
    pub seq: Seq,
    pub run: RunId,
    /// The turn that it is about. A late decision belongs to its call's turn.
    pub turn: TurnNumber,
    pub at: Millis,
    #[serde(flatten)]
    pub event: Event,
}

/// A fact. The bulky part of one, its *payload*, is stored beside it and read only on demand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    RunStarted {
        agent: String,
        /// The call that started this run, if any.
        parent: Option<CallId>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        task: Option<String>,
    },
    UserMessage {
        text: String,
        agent: String,
        #[serde(rename = "cue", default, skip_serializing_if = "Option::is_none")]
        script: Option<Script>,
    },
    /// A call that no model asked for. It opens a turn, or joins a turn of other submitted calls.
    CallSubmitted {
        call: ToolCall,
        /// The agent whose tools the call may use.
        agent: String,
        caller: Caller,
    },
    /// Payload: the request, as a delta against the run's previous one.
    RequestSent {
        author: Author,
        offered_tools: bool,
        /// It asks for a summary, and is no step of the conversation.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_summary: bool,
    },
    /// Payload: the reply as it came over the wire.
    ReplyReceived {
        request: Seq,
        reply: Reply,
        status: Option<u16>,
        first_token_ms: Option<u64>,
        /// For the answer of an agent that has an `output_schema`.
        #[serde(rename = "verdict", default, skip_serializing_if = "Option::is_none")]
        answer_check: Option<AnswerCheck>,
    },
    /// Payload: what came over the wire, if anything.
    RequestFailed {
        request: Seq,
        error: Error,
        status: Option<u16>,
        /// The text that had come. It is shown, and never sent to a model.
        partial: String,
        /// When the next try is due. Without one, the turn has ended.
        retry_at: Option<Millis>,
    },
    /// Payload: the schema that the call was held against.
    CallChecked {
        call: CallId,
        tool: Option<ToolCard>,
        refusal: Option<Refusal>,
    },
    Prechecked {
        call: CallId,
        precheck: Precheck,
    },
    /// Payload: the tool's schema, if it has changed since the call was checked.
    ApprovalAsked {
        call: CallId,
        tool: ToolCard,
        reasons: Vec<AskReason>,
        origins: Vec<Origin>,
    },
    Decided {
        call: CallId,
        decision: Decision,
        by: Actor,
        /// The call that it repeated at that moment.
        duplicate_of: Option<CallId>,
        /// Those that it had at that moment.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        flags: Vec<Flag>,
    },
    /// A person takes back their allowance of a tool for the session.
    AllowanceEnded {
        tool: String,
        by: Actor,
    },
    ExecutionStarted {
        call: CallId,
        warrant: Warrant,
    },
    /// Payload: the whole result, where `result` is cut.
    ExecutionFinished {
        call: CallId,
        ending: Ending,
        /// What the model is told.
        result: String,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_cut: bool,
        /// How many pictures are stored beside it.
        #[serde(default)]
        images: u32,
        /// It failed, and nothing proves that it had not done its work by then.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        may_have_acted: bool,
    },
    Checkpoint(Checkpoint),
    /// A person wants a summary now.
    SummaryAsked,
    /// There turned out to be nothing to summarize.
    SummaryDropped,
    /// Ends a turn that a fork has copied. Nothing of it can run or wait here.
    Copied,
    /// Cancels each call of the turn that has not started, and ends its delegates.
    Stopped {
        cause: StopCause,
    },
    /// The turn cannot go on, for a reason outside any request.
    Failed {
        error: Error,
    },
    StepLimitReached {
        steps: u32,
    },
    Resumed,
}

impl Event {
    /// The existing call whose state this event changes.
    pub fn call(&self) -> Option<&CallId> {
        match self {
            Self::CallChecked { call, .. }
            | Self::Prechecked { call, .. }
            | Self::ApprovalAsked { call, .. }
            | Self::Decided { call, .. }
            | Self::ExecutionStarted { call, .. }
            | Self::ExecutionFinished { call, .. } => Some(call),
            _ => None,
        }
    }
}

/// From here on, the run's model is sent `summary` in place of the messages and steps up to the event `through`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub summary: String,
    pub through: Seq,
    /// How much of the next message or step it covers too, where that was too large for one request.
    pub bytes_of_next: usize,
    pub goal: Seq,
    pub is_cut_short: bool,
    pub corrected_by: Option<Actor>,
}

impl Checkpoint {
    /// More parts are due.
    pub fn is_partial(&self) -> bool {
        self.through < self.goal
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StopCause {
    Stop,
    NewMessage,
}

/// Whether an answer meets its agent's `output_schema`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum AnswerCheck {
    #[serde(rename = "fits")]
    Valid { json: String },
    /// The model is told `message`, and is asked again.
    #[serde(rename = "misfit")]
    Invalid { message: String },
}

/// What the rehearsal is to say. A message that has a script is answered by the rehearsal, whatever the agent's model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Script {
    /// One of the refund desk's built-in scenes.
    Scene { id: String },
    /// The user plays the model, and writes its call. `arguments` is raw text, and may be broken on purpose.
    Call { tool: String, arguments: String },
}
