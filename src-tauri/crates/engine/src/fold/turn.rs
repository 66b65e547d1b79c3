//! A user's message and all that follows from it, and what is due next.

use countersign_types::view::Status;
use countersign_types::{Author, CallId, Cue, Error, ErrorCode, Event, Millis, Record, Reply, RunId, Seq};
use countersign_types::{Signer, StopCause, StopReason, TurnNumber};

use super::Call;

#[derive(Clone, Debug)]
pub struct Turn {
    pub number: TurnNumber,
    /// Of its message.
    pub seq: Seq,
    pub run: RunId,
    pub at: Millis,
    pub message: String,
    pub agent: String,
    pub cue: Option<Cue>,
    pub steps: Vec<Step>,
    /// Its requests for a summary, which are no steps of the conversation.
    pub summary_requests: Vec<Step>,
    pub checkpoints: Vec<Checkpoint>,
    /// A person has asked for a summary, which is not finished.
    pub wants_summary: bool,
    /// Requests that were too large, since the last step's reply or Resume.
    pub overflows: u32,
    /// A step was too large, and no summary has been finished since.
    pub has_overflowed: bool,
    /// When the next try is due, after a request that failed.
    pub retry_at: Option<Millis>,
    pub replies: u32,
    /// Requests that failed in a row, since the last reply or Resume.
    pub failures: u32,
    /// A person has had it go on since the last reply.
    pub is_resumed: bool,
    /// It happened in the session that this one was forked from.
    pub is_copy: bool,
    halt: Option<Halt>,
}

/// See [`Event::Checkpoint`].
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub seq: Seq,
    pub at: Millis,
    pub summary: String,
    pub through: Seq,
    pub bytes_of_next: usize,
    pub goal: Seq,
    pub is_cut_short: bool,
    pub corrected_by: Option<Signer>,
}

/// Why the loop does not go on by itself.
#[derive(Clone, Debug, PartialEq)]
enum Halt {
    Stopped(StopCause),
    Failed(Error),
    StepLimit,
}

/// One request, and what came of it.
#[derive(Clone, Debug)]
pub struct Step {
    pub request: Seq,
    pub run: RunId,
    pub at: Millis,
    pub author: Author,
    pub offered_tools: bool,
    pub end: Option<(Millis, StepEnd)>,
    /// The reply's calls, in their order.
    pub calls: Vec<Call>,
}

#[derive(Clone, Debug)]
pub enum StepEnd {
    Replied { reply: Box<Reply>, first_token_ms: Option<u64> },
    Failed { error: Error, partial: String, retry_at: Option<Millis> },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    /// Check each call that is due, then ask a person or start it.
    Advance,
    AwaitTools,
    AskModel,
    Rest(Status),
}

impl Step {
    pub fn reply(&self) -> Option<&Reply> {
        if let Some((_, StepEnd::Replied { reply, .. })) = &self.end { Some(reply) } else { None }
    }

    /// Why its reply is no answer, if it is none. Such a reply is shown, and not sent back.
    pub fn shortfall(&self) -> Option<Error> {
        let provider = &self.author.provider;
        let message = match &self.reply().filter(|reply| reply.calls.is_empty())?.stop {
            StopReason::Filtered { reason } => {
                format!("The content filter of {provider} stopped the reply ({reason}).")
            }
            StopReason::Other { reason } => {
                format!("{provider} ended the reply early, and gave the reason {reason:?}.")
            }
            _ => return None,
        };
        Some(ErrorCode::Provider.because(message))
    }
}

impl Turn {
    pub fn new(
        number: TurnNumber,
        seq: Seq,
        run: RunId,
        at: Millis,
        message: String,
        agent: String,
        cue: Option<Cue>,
    ) -> Self {
        Self {
            number,
            seq,
            summary_requests: vec![],
            checkpoints: vec![],
            wants_summary: false,
            overflows: 0,
            has_overflowed: false,
            retry_at: None,
            run,
            at,
            message,
            agent,
            cue,
            steps: vec![],
            replies: 0,
            failures: 0,
            is_resumed: false,
            is_copy: false,
            halt: None,
        }
    }

    pub fn next(&self) -> Next {
        let calls = self.open_calls();
        if self.halt.is_none() && calls.iter().any(Call::is_due) {
            return Next::Advance;
        }
        if calls.iter().any(Call::is_running) {
            return Next::AwaitTools;
        }
        Next::Rest(match self.halt {
            Some(Halt::Failed(_)) => Status::Failed,
            Some(Halt::StepLimit) => Status::StepLimit,
            _ if calls.iter().any(|call| call.question().is_some()) => Status::Waiting,
            _ if self.is_answered() && !self.wants_summary => Status::Done,
            Some(Halt::Stopped(_)) => Status::Cancelled,
            None => return Next::AskModel,
        })
    }

    /// The last reply's calls. Only these can be unsettled, since the model is asked again when all have a result.
    pub fn open_calls(&self) -> &[Call] {
        self.steps.last().map_or(&[], |step| &step.calls)
    }

    pub fn calls(&self) -> impl DoubleEndedIterator<Item = (&Step, &Call)> {
        self.steps.iter().flat_map(|step| step.calls.iter().map(move |call| (step, call)))
    }

    pub fn call(&self, id: &CallId) -> Option<&Call> {
        self.calls().map(|(_, call)| call).rfind(|call| call.asked.id == *id)
    }

    /// Its steps and its requests for a summary.
    pub fn requests(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.summary_requests.iter().chain(&self.steps)
    }

    pub fn is_summarizing(&self) -> bool {
        self.summary_requests.last().is_some_and(|it| it.end.is_none())
    }

    /// A summary leaves the current message word for word, and that of any turn whose later steps it leaves.
    pub fn keeps_message(&self, turns: &[Turn], through: Seq) -> bool {
        let is_current = turns.last().is_some_and(|last| last.number == self.number);
        is_current
            || self.seq > through
            || self.steps.iter().rfind(|it| it.reply().is_some()).is_some_and(|it| it.request > through)
    }

    pub fn error(&self) -> Option<&Error> {
        if let Some(Halt::Failed(error)) = &self.halt { Some(error) } else { None }
    }

    pub fn is_halted(&self) -> bool {
        self.halt.is_some()
    }

    pub fn is_stopped(&self) -> bool {
        matches!(self.halt, Some(Halt::Stopped(_)))
    }

    /// A newer message has passed it, so nothing of it can start again.
    pub fn is_superseded(&self) -> bool {
        self.halt == Some(Halt::Stopped(StopCause::NewMessage))
    }

    /// Whether there is anything to stop.
    pub fn is_open(&self) -> bool {
        !matches!(self.next(), Next::Rest(_))
            || self.wants_summary
            || self.open_calls().iter().any(|it| it.is_due() || it.question().is_some())
    }

    pub fn decided_on_no_call(&self) -> bool {
        self.is_answered() && self.steps.iter().any(|step| step.offered_tools) && self.calls().next().is_none()
    }

    fn is_answered(&self) -> bool {
        let last = self.steps.last().filter(|step| step.shortfall().is_none());
        last.and_then(Step::reply).is_some_and(|reply| reply.calls.is_empty() && reply.stop != StopReason::Paused)
    }

    pub(super) fn apply(&mut self, Record { seq, run, at, event, .. }: Record) {
        match event {
            Event::RunStarted { .. } | Event::UserMessage { .. } | Event::AllowanceEnded { .. } => {}
            Event::RequestSent { author, offered_tools, is_summary } => {
                let list = if is_summary { &mut self.summary_requests } else { &mut self.steps };
                list.push(Step { request: seq, run, at, author, offered_tools, end: None, calls: vec![] });
                self.retry_at = None;
            }
            Event::ReplyReceived { request, reply, first_token_ms, .. } => {
                self.replied(request, reply, first_token_ms, seq, at)
            }
            Event::RequestFailed { request, error, partial, retry_at, .. } => {
                if error.code == ErrorCode::ContextOverflow {
                    self.overflows += 1;
                    self.has_overflowed |= self.steps.last().is_some_and(|step| step.request == request);
                } else {
                    self.failures += 1;
                }
                self.retry_at = retry_at;
                if retry_at.is_none() {
                    self.halt.get_or_insert(Halt::Failed(error.clone()));
                }
                if let Some(step) =
                    self.summary_requests.iter_mut().chain(&mut self.steps).rfind(|it| it.request == request)
                {
                    step.end = Some((at, StepEnd::Failed { error, partial, retry_at }));
                }
            }
            Event::Checkpoint { summary, through, bytes_of_next, goal, is_cut_short, corrected_by } => {
                if through >= goal && corrected_by.is_none() {
                    (self.wants_summary, self.has_overflowed) = (false, false);
                }
                self.checkpoints.push(Checkpoint {
                    seq,
                    at,
                    summary,
                    through,
                    bytes_of_next,
                    goal,
                    is_cut_short,
                    corrected_by,
                });
            }
            Event::SummaryAsked => (self.wants_summary, self.halt) = (true, None),
            Event::SummaryDropped => self.wants_summary = false,
            Event::Copied => {
                self.is_copy = true;
                self.steps.iter_mut().flat_map(|step| &mut step.calls).for_each(Call::leave_to_original);
            }
            Event::Stopped { cause } => self.stop(cause, seq, at),
            Event::Failed { error } => drop(self.halt.get_or_insert(Halt::Failed(error))),
            Event::StepLimitReached { .. } => drop(self.halt.get_or_insert(Halt::StepLimit)),
            Event::Resumed => {
                self.is_resumed = true;
                self.go_on();
            }
            Event::Decided { ref call, .. } => {
                self.go_on();
                self.apply_to_call(&call.clone(), seq, at, event);
            }
            Event::CallChecked { ref call, .. }
            | Event::Prechecked { ref call, .. }
            | Event::ApprovalAsked { ref call, .. }
            | Event::ExecutionStarted { ref call, .. }
            | Event::ExecutionFinished { ref call, .. } => self.apply_to_call(&call.clone(), seq, at, event),
        }
    }

    fn replied(&mut self, request: Seq, reply: Reply, first_token_ms: Option<u64>, seq: Seq, at: Millis) {
        let calls = reply.calls.iter().cloned().map(Call::new).collect();
        let end = Some((at, StepEnd::Replied { reply: reply.into(), first_token_ms }));
        self.failures = 0;
        if let Some(summary) = self.summary_requests.last_mut().filter(|it| it.request == request) {
            // Whatever calls it holds were not offered, and are not run.
            summary.end = end;
        } else if let Some(step) = self.steps.iter_mut().rfind(|step| step.request == request) {
            (step.calls, step.end) = (calls, end);
            (self.replies, self.overflows, self.has_overflowed, self.is_resumed) = (self.replies + 1, 0, false, false);
            match self.halt {
                // It crossed with a Stop.
                Some(Halt::Stopped(cause)) => self.stop(cause, seq, at),
                _ => self.halt = step.shortfall().map(Halt::Failed),
            }
        }
    }

    fn apply_to_call(&mut self, id: &CallId, seq: Seq, at: Millis, event: Event) {
        if let Some(call) = self.steps.iter_mut().flat_map(|step| &mut step.calls).rfind(|call| call.asked.id == *id) {
            call.apply(seq, at, event);
        }
    }

    fn stop(&mut self, cause: StopCause, seq: Seq, at: Millis) {
        (self.halt, self.wants_summary) = (Some(Halt::Stopped(cause)), false);
        self.steps.last_mut().into_iter().flat_map(|step| &mut step.calls).for_each(|call| call.cancel(cause, seq, at));
    }

    fn go_on(&mut self) {
        if !self.is_superseded() {
            (self.halt, self.failures, self.overflows, self.retry_at) = (None, 0, 0, None);
        }
    }
}
