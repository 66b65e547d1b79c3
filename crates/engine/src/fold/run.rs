//! One agent's work within a turn: on the user's message, or on a task that another agent gave it.

use countersign_types::{CallId, Checkpoint, ErrorCode, Event, Millis, Plan, RunId, Seq};

use super::{Call, Stage, Step, StepEnd};

#[derive(Clone, Debug)]
pub struct Run {
    /// The first run of each turn has the same one, since it is the same conversation.
    pub id: RunId,
    /// The call that gave it its task.
    pub parent: Option<CallId>,
    /// A handoff changes it.
    pub agent: String,
    /// The user's message or the task, and its event.
    pub message: String,
    pub seq: Seq,
    pub steps: Vec<Step>,
    /// Its requests for a summary, which are no steps of the conversation.
    pub summary_requests: Vec<Step>,
    pub checkpoints: Vec<Summary>,
    /// A person has asked for a summary, which is not finished.
    pub wants_summary: bool,
    pub tries: Tries,
    /// Nobody waits for its answer any more.
    pub is_over: bool,
}

/// How its requests have fared since its last reply, or since a person had it go on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tries {
    /// Requests that were too large.
    pub overflows: u32,
    /// A step was too large, and no summary has been finished since.
    pub has_overflowed: bool,
    /// Requests that failed in other ways.
    pub failures: u32,
    /// When the next one is due.
    pub retry_at: Option<Millis>,
    pub is_resumed: bool,
}

/// A checkpoint in its place in the log.
#[derive(Clone, Debug)]
pub struct Summary {
    pub seq: Seq,
    pub at: Millis,
    pub checkpoint: Checkpoint,
}

impl Run {
    pub fn new(id: RunId, parent: Option<CallId>, agent: String, message: String, seq: Seq) -> Self {
        let (steps, summary_requests, checkpoints, wants_summary, tries, is_over) = Default::default();
        Self { id, parent, agent, message, seq, steps, summary_requests, checkpoints, wants_summary, tries, is_over }
    }

    /// The last reply's calls. Only these can be unsettled, since the model is asked again when all have a result.
    pub fn open_calls(&self) -> &[Call] {
        self.steps.last().map_or(&[], |step| &step.calls)
    }

    pub fn calls(&self) -> impl DoubleEndedIterator<Item = (&Step, &Call)> {
        self.steps.iter().flat_map(|step| step.calls.iter().map(move |call| (step, call)))
    }

    /// Its steps and its requests for a summary.
    pub fn requests(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.summary_requests.iter().chain(&self.steps)
    }

    /// The one that began it, before any handoff.
    pub fn first_agent(&self) -> &str {
        self.steps.first().map_or(&self.agent, |step| &step.agent)
    }

    pub fn replies(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.steps.iter().filter(|step| step.reply().is_some())
    }

    pub fn answer(&self) -> Option<&Step> {
        self.steps.last().filter(|step| step.is_answer())
    }

    pub fn wants_reply(&self) -> bool {
        let is_settled = |call: &Call| matches!(call.stage, Stage::Settled(_));
        !self.is_over && self.open_calls().iter().all(is_settled) && (self.answer().is_none() || self.wants_summary)
    }

    pub fn is_summarizing(&self) -> bool {
        self.summary_requests.last().is_some_and(|it| it.end.is_none())
    }

    /// The newest plan that it set in a step up to `through`.
    pub fn plan(&self, through: Seq) -> Option<Plan> {
        self.calls().rev().filter(|(step, _)| step.request <= through).find_map(|(_, call)| call.plan())
    }

    /// Takes the events about its requests and summaries.
    pub(super) fn apply(&mut self, seq: Seq, at: Millis, event: Event) {
        match event {
            Event::RequestSent { author, offered_tools, is_summary } => {
                let step = Step {
                    request: seq,
                    at,
                    agent: self.agent.clone(),
                    author,
                    offered_tools,
                    end: None,
                    calls: vec![],
                };
                if is_summary { &mut self.summary_requests } else { &mut self.steps }.push(step);
                self.tries.retry_at = None;
            }
            Event::ReplyReceived { request, reply, first_token_ms, verdict, .. } => {
                let calls = reply.calls.iter().cloned().map(Call::new).collect();
                let end = Some((at, StepEnd::Replied { reply: reply.into(), first_token_ms, verdict }));
                if let Some(step) = self.steps.last_mut().filter(|it| it.request == request) {
                    (step.calls, step.end, self.tries) = (calls, end, Tries::default());
                } else if let Some(summary) = self.summary_requests.last_mut().filter(|it| it.request == request) {
                    // Whatever calls it holds were not offered, and are not run.
                    (summary.end, self.tries.failures) = (end, 0);
                }
            }
            Event::RequestFailed { request, error, partial, retry_at, .. } => {
                if error.code == ErrorCode::ContextOverflow {
                    self.tries.overflows += 1;
                    self.tries.has_overflowed |= self.steps.last().is_some_and(|step| step.request == request);
                } else {
                    self.tries.failures += 1;
                }
                self.tries.retry_at = retry_at;
                let mut requests = self.summary_requests.iter_mut().chain(&mut self.steps);
                if let Some(step) = requests.rfind(|it| it.request == request) {
                    step.end = Some((at, StepEnd::Failed { error, partial, retry_at }));
                }
            }
            Event::Checkpoint(checkpoint) => {
                if !checkpoint.is_partial() && checkpoint.corrected_by.is_none() {
                    (self.wants_summary, self.tries.has_overflowed) = (false, false);
                }
                self.checkpoints.push(Summary { seq, at, checkpoint });
            }
            Event::SummaryAsked => self.wants_summary = true,
            Event::SummaryDropped => self.wants_summary = false,
            _ => {}
        }
    }
}
