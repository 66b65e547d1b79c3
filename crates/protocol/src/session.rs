//! The views of sessions, turns and steps, and the updates that announce changes.

use countersign_types::{
    Author, CallId, Error, Millis, Notice, Plan, Progress, ProviderRun, QueuedMessage, Script, Seq, SessionId,
    SessionSummary, Status, StopReason, TurnNumber, Usage,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AnswerView, Attachment, CallView, CheckpointView, Share};

/// A notice that something changed. If it does not carry the new data, the listener reads that again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Update {
    /// Something was written to the database, by this process or another, or a session's driver came or went.
    Log {
        /// The session that changed. It is `None` for a change to anything else, or where it is not known.
        session: Option<SessionId>,
    },
    Config,
    /// An MCP server's state, tools or log changed.
    Servers,
    /// The embedding model's download, or the indexing of entries, has made progress.
    Memory,
    Progress {
        session: SessionId,
        call: CallId,
        progress: Progress,
    },
    /// A replay or a suite has made progress. A replay counts turns, and a suite counts runs.
    Job {
        job: String,
        done: u32,
        total: u32,
    },
    /// More of the reply to `request`, to be appended. The finished step replaces all of it.
    Streamed {
        session: SessionId,
        request: Seq,
        text: String,
        reasoning: String,
    },
    /// A session's work cannot be written to the log, as when the disk is full.
    WriteFailed {
        session: SessionId,
        error: Error,
    },
    /// Whether the database file still holds text that was deleted. It is repeated for as long as it does.
    Erasure {
        is_due: bool,
    },
    /// The app was told to quit, and first waits for gated calls that are running.
    Quitting,
}

/// A message on its way to an agent.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Draft {
    /// The session to send the message in. `None` starts a new session.
    pub session: Option<SessionId>,
    /// The agent to send the message to. `None` keeps the session's agent.
    pub agent: Option<String>,
    /// The message. It may be empty if there is a script, since a script has its own message.
    pub text: String,
    /// What the rehearsal is to say in reply. In JSON this field is named `script`.
    #[serde(rename = "script")]
    pub cue: Option<Script>,
    /// Files for an agent that has `read_document`. Their names are added to the message.
    #[serde(default)]
    #[ts(as = "Option<Vec<Attachment>>", optional)]
    pub attachments: Vec<Attachment>,
}

/// A row in the list of sessions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ListedSession {
    #[serde(flatten)]
    pub session: SessionSummary,
    /// The session's last turn failed, was interrupted or ran out of steps.
    pub is_unfinished: bool,
}

/// What deleting a session would leave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct KeptAfterDelete {
    pub audit_entries: u32,
    /// The number of memories that were made in the session.
    pub memories: u32,
    /// The session's forks, which hold copies of its earlier turns.
    pub forks: Vec<SessionSummary>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SessionFormat {
    Markdown,
    Json,
}

/// Which turns of a session to read.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Turns {
    /// The newest page.
    Latest,
    /// The page before this turn. Turns count from 1, so nothing lies before that.
    Before {
        turn: TurnNumber,
    },
    /// The last turn, and those that changed after this `head` of an earlier page.
    Since {
        head: Seq,
    },
    One {
        turn: TurnNumber,
    },
    All,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SessionPage {
    pub session: SessionSummary,
    /// The page's turns, oldest first.
    pub turns: Vec<TurnView>,
    /// The session's newest event.
    pub head: Seq,
    /// Messages that wait their turn, oldest first.
    pub queue: Vec<QueuedMessage>,
    /// The tools that a person has allowed for the rest of the session.
    pub allowed: Vec<String>,
    /// The tokens and the cost of the whole session.
    pub spend: Spend,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Spend {
    pub usage: Usage,
    /// US dollars for the replies whose cost is known.
    pub usd: f64,
    /// The number of replies from a real model.
    pub replies: u32,
    /// The number of replies that have no price or no usage, and so are missing from `usd`.
    pub unpriced: u32,
}

impl std::ops::Add for Spend {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.usage += other.usage;
        Self {
            usd: self.usd + other.usd,
            replies: self.replies + other.replies,
            unpriced: self.unpriced + other.unpriced,
            ..self
        }
    }
}

/// A user's message and all that followed from it.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct TurnView {
    pub number: TurnNumber,
    /// The event that holds the turn's message.
    pub seq: Seq,
    pub at: Millis,
    /// The agent that the message went to.
    pub agent: String,
    pub message: String,
    pub script: Option<Script>,
    /// The calls that were submitted without a model. A turn that has any has no steps.
    pub submitted: Vec<CallView>,
    pub status: Status,
    /// Stop was pressed, and Countersign still waits for the answer of a running gated call.
    pub stopping: bool,
    /// Why the turn failed, if its status is `failed`.
    pub error: Option<Error>,
    /// How many earlier steps were left out of `steps` to keep the page small.
    pub steps_left_out: u32,
    /// The steps of the conversation with the user. A delegate's steps are under the call that gave it its task.
    pub steps: Vec<StepView>,
    /// The requests for a summary. Sort them among the steps by their `request`.
    pub summary_requests: Vec<StepView>,
    /// The summaries that were made in this turn. Sort them among the steps by their `seq`.
    pub checkpoints: Vec<CheckpointView>,
    /// The last plan that was set in this turn.
    pub plan: Option<Plan>,
    /// Each agent's cost and time, in the order of the agents' first requests.
    pub shares: Vec<Share>,
    /// Tools were offered, and the model answered without calling one.
    pub no_call_decided: bool,
    /// The turn was copied from the session that this one was forked from. Nothing in it runs, waits or is counted.
    pub is_copy: bool,
}

impl TurnView {
    /// Lists the steps of the whole team. Each step comes before the steps of the delegates that it asked.
    pub fn all_steps(&self) -> Vec<&StepView> {
        let delegated = self.submitted.iter().flat_map(|call| &call.delegate).flat_map(|run| &run.steps);
        self.steps.iter().chain(delegated).flat_map(StepView::with_delegated).collect()
    }

    pub fn all_calls(&self) -> impl Iterator<Item = &CallView> {
        self.submitted.iter().chain(self.all_steps().into_iter().flat_map(|step| &step.calls))
    }
}

impl StepView {
    fn with_delegated(&self) -> Vec<&Self> {
        let below = self.calls.iter().flat_map(|call| &call.delegate).flat_map(|run| &run.steps);
        [self].into_iter().chain(below.flat_map(Self::with_delegated)).collect()
    }
}

/// One request to the model. Each retry is a step of its own.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct StepView {
    pub request: Seq,
    pub at: Millis,
    /// The agent that made the request. After a handoff, this differs from the turn's agent.
    pub agent: String,
    pub author: Author,
    pub state: StepState,
    /// The reply's text or, if the step failed, the text that had arrived by then.
    pub text: String,
    pub reasoning: String,
    pub calls: Vec<CallView>,
    /// The parsed answer, if the text matches the agent's `output_schema`.
    pub answer: Option<AnswerView>,
    /// What the model was told, if its answer did not match the `output_schema`.
    pub repair: Option<String>,
    pub provider_runs: Vec<ProviderRun>,
    pub notices: Vec<Notice>,
    pub usage: Option<Usage>,
    /// The step's cost in US dollars, or `None` if that is unknown.
    pub usd: Option<f64>,
    pub first_token_ms: Option<u64>,
    pub duration_ms: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum StepState {
    /// No reply has come yet. If the turn is not running, none ever will.
    Open,
    Replied {
        stop: StopReason,
    },
    /// The request failed. `retry_at` is the time of the next try, and the code `interrupted` means it was stopped.
    Failed {
        error: Error,
        retry_at: Option<Millis>,
    },
}

/// A request and its reply as they crossed the wire, with secrets removed.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct WireView {
    /// The request's URL, or `None` for the rehearsal, which sends nothing.
    pub url: Option<String>,
    pub headers: Vec<(String, String)>,
    /// The request as a shell command, with `$API_KEY` for the key.
    pub curl: Option<String>,
    pub body: String,
    /// An indented copy of `body`, with every number exactly as it was written.
    pub body_indented: String,
    /// The body's SHA-256, taken when it was sent and checked on reading.
    pub sha256: String,
    pub status: Option<u16>,
    /// The raw reply, or `None` if it is still arriving or nothing came.
    pub reply: Option<String>,
}

/// A call that a person makes without a model.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Submission {
    /// The session to make the call in. `None` starts a new session.
    pub session: Option<SessionId>,
    /// The agent whose tools and folders the call may use. `None` chooses the one that has the tool.
    pub agent: Option<String>,
    pub tool: String,
    /// The arguments as raw text, which is validated as a model's would be.
    pub arguments: String,
    /// Files for `read_document`, as in a [`Draft`].
    #[serde(default)]
    #[ts(as = "Option<Vec<Attachment>>", optional)]
    pub attachments: Vec<Attachment>,
}
