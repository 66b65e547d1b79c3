use countersign_types::{
    Author, CallId, Error, Millis, Notice, Plan, Progress, ProviderRun, QueuedMessage, Script, Seq, SessionId,
    SessionSummary, Status, StopReason, TurnNumber, Usage,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AnswerView, Attachment, CallView, CheckpointView, Share};

/// Something changed. Where it carries nothing, the listener reads again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Update {
    /// Something was written to the database, by this process or another, or a session's driver came or went.
    Log {
        /// The session that changed. It is `None` for a change to anything else, or where it is not known.
        session: Option<SessionId>,
    },
    Config,
    /// An MCP server's state, tools or log.
    Servers,
    /// The download of the model for search by meaning, or its reading of the entries, has moved on.
    Memory,
    Progress {
        session: SessionId,
        call: CallId,
        progress: Progress,
    },
    /// How far a replay is, in turns, or a suite, in runs.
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
    /// Work cannot be written down, as on a full disk.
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
    /// `None` starts a session.
    pub session: Option<SessionId>,
    /// `None` keeps the session's agent.
    pub agent: Option<String>,
    /// With a script this may be empty, since the script brings its own words.
    pub text: String,
    /// The field has the name that it has in stored events.
    #[serde(rename = "script")]
    pub cue: Option<Script>,
    /// For an agent that has `read_document`. Their names are added to the message.
    #[serde(default)]
    #[ts(as = "Option<Vec<Attachment>>", optional)]
    pub attachments: Vec<Attachment>,
}

/// A session in the list of all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ListedSession {
    #[serde(flatten)]
    pub session: SessionSummary,
    /// Its last turn failed, was interrupted or ran out of steps.
    pub is_unfinished: bool,
}

/// What deleting a session would leave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct KeptAfterDelete {
    pub audit_entries: u32,
    /// Those that were remembered in it.
    pub memories: u32,
    /// They hold copies of its earlier turns.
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
    /// Oldest first.
    pub turns: Vec<TurnView>,
    /// The session's newest event.
    pub head: Seq,
    /// Messages that wait their turn, oldest first.
    pub queue: Vec<QueuedMessage>,
    /// The tools that a person has allowed for the rest of the session.
    pub allowed: Vec<String>,
    /// For the whole session.
    pub spend: Spend,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Spend {
    pub usage: Usage,
    /// US dollars for the replies whose cost is known.
    pub usd: f64,
    /// Replies from a real model.
    pub replies: u32,
    /// How many of them have no price or no usage, and so are missing from `usd`.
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
    /// Of its message.
    pub seq: Seq,
    pub at: Millis,
    /// The agent that the message went to.
    pub agent: String,
    pub message: String,
    pub script: Option<Script>,
    /// The calls that were submitted without a model. A turn that has any has no steps.
    pub submitted: Vec<CallView>,
    pub status: Status,
    /// Stop was pressed, and a gated call is still owed its answer.
    pub stopping: bool,
    /// Set when the status is `failed`.
    pub error: Option<Error>,
    /// In a screenful, how many steps come before the first of `steps`.
    pub steps_left_out: u32,
    /// Of the conversation with the user. Those of a delegate are under the call that asked it.
    pub steps: Vec<StepView>,
    /// The requests for a summary. They stand among the steps by their `request`.
    pub summary_requests: Vec<StepView>,
    /// They stand among the steps by their `seq`.
    pub checkpoints: Vec<CheckpointView>,
    /// The last that was set in this turn.
    pub plan: Option<Plan>,
    /// By agent, in the order of their first requests.
    pub shares: Vec<Share>,
    /// Tools were offered, and the model answered without calling one.
    pub no_call_decided: bool,
    /// It happened in the session that this one was forked from. Nothing of it runs, waits or is counted here.
    pub is_copy: bool,
}

impl TurnView {
    /// The steps of the whole team, each before those of the delegates that it asked.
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
    /// After a handoff, it is not the turn's.
    pub agent: String,
    pub author: Author,
    pub state: StepState,
    /// For a failed step, what had come before it failed.
    pub text: String,
    pub reasoning: String,
    pub calls: Vec<CallView>,
    /// Its text, if that is an answer that meets the agent's `output_schema`.
    pub answer: Option<AnswerView>,
    /// What the model was told, if its answer does not.
    pub repair: Option<String>,
    pub provider_runs: Vec<ProviderRun>,
    pub notices: Vec<Notice>,
    pub usage: Option<Usage>,
    /// US dollars. `None` is unknown.
    pub usd: Option<f64>,
    pub first_token_ms: Option<u64>,
    pub duration_ms: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum StepState {
    /// Not answered. If the turn is not running, it never will be.
    Open,
    Replied {
        stop: StopReason,
    },
    /// With `retry_at`, another try is or was due then. The code `interrupted` means that it was stopped.
    Failed {
        error: Error,
        retry_at: Option<Millis>,
    },
}

/// A request and its reply as they crossed the wire, with secrets removed.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct WireView {
    /// `None` for the rehearsal provider, which sends nothing.
    pub url: Option<String>,
    pub headers: Vec<(String, String)>,
    /// The request as a shell command, with `$API_KEY` for the key.
    pub curl: Option<String>,
    pub body: String,
    /// `body`, indented, with every number as it was written.
    pub body_indented: String,
    /// The body's SHA-256, taken when it was sent and checked on reading.
    pub sha256: String,
    pub status: Option<u16>,
    /// `None` while it is still coming, or if nothing came.
    pub reply: Option<String>,
}

/// A call that a person makes without a model.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Submission {
    /// `None` starts a session.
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
