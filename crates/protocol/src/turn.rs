//! A turn with its steps, calls and delegated runs. These views contain each other.

use countersign_types::{
    Author, CallId, Caller, Decided, Error, Flag, Millis, Notice, Origin, Outcome, Plan, ProviderRun, Refusal, Script,
    Seq, SessionId, Status, StopReason, ToolCard, TurnNumber, Usage, Warrant,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::answer::AnswerView;
use crate::call::{EditView, Field, PrecheckView, Question};
use crate::context::CheckpointView;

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

/// A delegate's work on one task. The outcome of the call that gave the task says whether it is over.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RunView {
    pub agent: String,
    /// The task.
    pub message: String,
    pub steps: Vec<StepView>,
    pub summary_requests: Vec<StepView>,
    pub checkpoints: Vec<CheckpointView>,
    pub plan: Option<Plan>,
}

/// One agent's part of a turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Share {
    pub agent: String,
    pub spend: Spend,
    /// The time of its model and of its own tools, summed. Waits for people and delegates are not in it.
    pub duration_ms: i64,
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
