//! A user's message and all that follows from it, in each agent of the team, and what is due next.

use countersign_types::view::Status;
use countersign_types::{CallId, Cue, Error, Event, Millis, Record, RunId, Seq, StopCause, TurnNumber};

use super::{Call, Run, Stage, Step, Tries};

#[derive(Clone, Debug)]
pub struct Turn {
    pub number: TurnNumber,
    pub at: Millis,
    /// The agent that the message went to. Its limits hold for the whole team.
    pub agent: String,
    pub cue: Option<Cue>,
    /// The conversation with the user, then each delegate's work as it began.
    pub runs: Vec<Run>,
    /// Of all runs.
    pub replies: u32,
    /// How often a person has had it go on after it had ended.
    pub resumes: u32,
    /// It happened in the session that this one was forked from.
    pub is_copy: bool,
    halt: Option<Halt>,
}

/// Why the loop does not go on by itself. It holds for the whole team.
#[derive(Clone, Debug, PartialEq)]
enum Halt {
    Stopped(StopCause),
    Failed(Error),
    StepLimit,
}

/// Something that the loop can start now.
#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    /// Check the call, then ask a person or start it.
    Advance(CallId),
    /// Give this delegate's answer to the call that asked for it.
    Report(RunId),
    AskModel(RunId),
}

/// A call, with where it was asked for.
#[derive(Clone, Copy)]
pub struct Asked<'a> {
    pub run: &'a Run,
    pub step: &'a Step,
    pub call: &'a Call,
}

impl Turn {
    pub fn new(number: TurnNumber, at: Millis, cue: Option<Cue>, root: Run) -> Self {
        Self {
            number,
            at,
            agent: root.agent.clone(),
            cue,
            runs: vec![root],
            replies: 0,
            resumes: 0,
            is_copy: false,
            halt: None,
        }
    }

    pub fn root(&self) -> &Run {
        &self.runs[0]
    }

    pub fn message(&self) -> &str {
        &self.root().message
    }

    pub fn run(&self, id: &RunId) -> Option<&Run> {
        self.runs.iter().find(|run| run.id == *id)
    }

    /// All that is due, the calls first.
    pub fn work(&self) -> impl Iterator<Item = Work> {
        let advance = self.open_calls().filter(|call| call.is_due()).map(|call| Work::Advance(call.asked.id.clone()));
        let of_runs = self.runs.iter().filter_map(|run| match run.wants_reply() {
            true => Some(Work::AskModel(run.id.clone())),
            false => {
                (run.parent.is_some() && !run.is_over && run.answer().is_some()).then(|| Work::Report(run.id.clone()))
            }
        });
        advance.chain(of_runs).take_while(|_| self.halt.is_none())
    }

    /// How it has ended or paused. `None` while work is due or a tool runs.
    pub fn rest(&self) -> Option<Status> {
        if self.work().next().is_some() || self.open_calls().any(Call::is_running) {
            return None;
        }
        Some(match self.halt {
            Some(Halt::Failed(_)) => Status::Failed,
            _ if self.open_calls().any(|call| call.question().is_some()) => Status::Waiting,
            Some(Halt::StepLimit) => Status::StepLimit,
            _ if self.root().answer().is_some() => Status::Done,
            _ => Status::Cancelled,
        })
    }

    pub fn open_calls(&self) -> impl Iterator<Item = &Call> {
        self.runs.iter().flat_map(Run::open_calls)
    }

    /// Of all runs, a run at a time.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = Asked<'_>> {
        self.runs.iter().flat_map(|run| run.calls().map(move |(step, call)| Asked { run, step, call }))
    }

    pub fn find(&self, id: &CallId) -> Option<Asked<'_>> {
        self.calls().rfind(|it| it.call.asked.id == *id)
    }

    pub fn call(&self, id: &CallId) -> Option<&Call> {
        self.find(id).map(|it| it.call)
    }

    /// The run that an `ask_…` call started.
    pub fn delegate(&self, call: &Call) -> Option<&Run> {
        self.runs.get(call.delegate?)
    }

    /// A call, then each call that its delegates made for it.
    pub fn with_delegated<'a>(&'a self, call: &'a Call) -> Vec<&'a Call> {
        let below = self.delegate(call).into_iter().flat_map(Run::calls);
        [call].into_iter().chain(below.flat_map(|(_, it)| self.with_delegated(it))).collect()
    }

    /// The agents that gave `run` its task, from the one that talks with the user down, and then `agent`.
    pub fn chain(&self, run: &Run, agent: &str) -> Vec<String> {
        let asker = run.parent.as_ref().and_then(|parent| self.find(parent));
        let above = asker.map(|it| self.chain(it.run, &it.step.agent)).unwrap_or_default();
        above.into_iter().chain([agent.into()]).collect()
    }

    pub fn requests(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.runs.iter().flat_map(Run::requests)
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
        self.rest().is_none()
            || self.root().wants_summary
            || self.open_calls().any(|call| !matches!(call.stage, Stage::Settled(_)))
    }

    pub fn decided_on_no_call(&self) -> bool {
        let root = self.root();
        root.answer().is_some() && root.steps.iter().any(|step| step.offered_tools) && root.calls().next().is_none()
    }

    pub(super) fn apply(&mut self, Record { seq, run, at, event, .. }: Record) {
        if let Some(call) = event.call().cloned() {
            if matches!(event, Event::Decided { .. }) {
                self.go_on();
            }
            return self.apply_to_call(&call, seq, at, event);
        }
        match event {
            Event::RunStarted { agent, parent: Some(parent), task } => {
                let index = self.runs.len();
                self.call_mut(&parent).into_iter().for_each(|(_, call)| call.hand_to(index));
                self.runs.push(Run::new(run, Some(parent), agent, task.unwrap_or_default(), seq));
            }
            Event::Stopped { cause } => self.stop(cause, seq, at),
            Event::Failed { error } => drop(self.halt.get_or_insert(Halt::Failed(error))),
            Event::StepLimitReached { .. } => drop(self.halt.get_or_insert(Halt::StepLimit)),
            Event::Resumed => {
                self.resumes += 1;
                self.go_on();
                self.runs.iter_mut().for_each(|run| run.tries.is_resumed = true);
            }
            Event::Copied => {
                self.is_copy = true;
                self.calls_mut().for_each(Call::leave_to_original);
            }
            event => self.apply_to_run(&run, seq, at, event),
        }
    }

    fn apply_to_run(&mut self, id: &RunId, seq: Seq, at: Millis, event: Event) {
        let Some(run) = self.runs.iter_mut().rfind(|run| run.id == *id) else { return };
        let is_step = |request: &Seq| run.steps.last().is_some_and(|step| step.request == *request);
        let is_reply = matches!(&event, Event::ReplyReceived { request, .. } if is_step(request));
        match &event {
            Event::RequestFailed { error, retry_at: None, .. } if !run.is_over => {
                self.halt.get_or_insert(Halt::Failed(error.clone()));
            }
            Event::SummaryAsked => self.halt = None,
            _ => {}
        }
        run.apply(seq, at, event);
        let Some(step) = run.steps.last_mut().filter(|_| is_reply) else { return };
        self.replies += 1;
        match self.halt {
            // It crossed with a Stop.
            Some(Halt::Stopped(cause)) => step.calls.iter_mut().for_each(|call| call.cancel(cause, "", seq, at)),
            _ if run.is_over => step.calls.iter_mut().for_each(|call| call.cancel(StopCause::Stop, "", seq, at)),
            Some(_) => {}
            None => self.halt = step.shortfall().map(Halt::Failed),
        }
    }

    fn apply_to_call(&mut self, id: &CallId, seq: Seq, at: Millis, event: Event) {
        let Some((index, call)) = self.call_mut(id) else { return };
        call.apply(seq, at, event);
        let (answered, successor) = (call.delegate, call.handed_off_to().map(String::from));
        answered.into_iter().for_each(|delegate| self.runs[delegate].is_over = true);
        successor.into_iter().for_each(|agent| self.runs[index].agent = agent);
    }

    /// With the index of its run.
    fn call_mut(&mut self, id: &CallId) -> Option<(usize, &mut Call)> {
        self.runs.iter_mut().enumerate().rev().find_map(|(index, run)| {
            Some((index, run.steps.iter_mut().flat_map(|step| &mut step.calls).rfind(|call| call.asked.id == *id)?))
        })
    }

    fn calls_mut(&mut self) -> impl Iterator<Item = &mut Call> {
        self.runs.iter_mut().flat_map(|run| run.steps.last_mut()).flat_map(|step| &mut step.calls)
    }

    fn stop(&mut self, cause: StopCause, seq: Seq, at: Millis) {
        // Whoever gave a task must learn what was done of it, or would have it done again.
        let done_for = |call| self.with_delegated(call).iter().skip(1).filter_map(|it| it.deed()).collect::<String>();
        let deeds: Vec<_> = self.open_calls().map(done_for).collect();
        self.calls_mut().zip(deeds).for_each(|(call, deeds)| call.cancel(cause, &deeds, seq, at));
        for run in &mut self.runs {
            (run.wants_summary, run.is_over) = (false, run.parent.is_some());
        }
        self.halt = Some(Halt::Stopped(cause));
    }

    fn go_on(&mut self) {
        if !self.is_superseded() {
            self.halt = None;
            for run in &mut self.runs {
                run.tries = Tries { failures: 0, overflows: 0, retry_at: None, ..run.tries };
            }
        }
    }
}
