//! The loop: fold the log, do the next due thing, append. It keeps nothing that a crash would lose.

mod act;
mod ask;
mod begin;
mod drivers;
mod exchange;
mod limits;
mod live;
mod observe;
mod render;

use std::collections::{HashMap, HashSet};
use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, resume_unwind};
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use countersign_store::Durability;
use countersign_tools::Observation;
use countersign_types::view::Status;
use countersign_types::{CallId, Cue, Error, ErrorCode, Event, FrontEnd, Millis, Result, RunId, Seq, SessionId};
use futures::FutureExt;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

pub use begin::{Opening, begin_turn};
pub use drivers::{Drivers, Seat, export_spans};
pub use observe::{recover_all_orphans, recover_orphans};
pub use render::render;

use crate::config::Agent;
use crate::context::Context;
use crate::fold::{Thread, Turn, Work};
use crate::gate::Prepared;
use crate::journal::Journal;
use crate::toolbox::{LeftOut, Situation, Toolbox};

/// How often a busy driver looks for a Stop or a decision from another process.
const POLL: Duration = Duration::from_millis(100);
/// Calls and requests to models, of the whole team.
const MAX_TASKS: usize = 16;

/// Its tasks only wait, for a tool or a model. All that is written is written here, one thing at a time.
struct Driver {
    context: Arc<Context>,
    journal: Journal,
    tasks: JoinSet<Done>,
    /// The calls whose precheck is running.
    screening: HashSet<CallId>,
    /// The calls that are being checked or run while their tool's other calls wait, each with that tool.
    taking_turns: HashMap<CallId, String>,
    /// By server, the request for whose calls it has last listed its tools.
    listed_for: HashMap<String, Seq>,
    /// The servers and tools that could not be had.
    left_out: Vec<LeftOut>,
    /// The runs that wait for their model, or for their next try.
    asking: HashSet<RunId>,
    /// The time of the last retry that each run has waited for.
    waited: HashMap<RunId, Millis>,
    /// Ends all tasks but the gated calls, which are always heard out.
    drop_tasks: CancellationToken,
    previous: HashMap<RunId, exchange::Previous>,
    /// Each agent's window, as of its last request.
    windows: HashMap<String, Option<u64>>,
    /// The last result that was left to be committed with the next write.
    uncommitted: Option<(CallId, Observation)>,
}

/// What a task did.
enum Done {
    /// `None` if it was stopped, or has only waited for its turn.
    Screened(CallId, Option<Box<Prepared>>),
    Ran(CallId, Observation),
    Waited(RunId, Millis),
    Heard(Box<exchange::Heard>),
}

/// For a trial, whose log no other process can reach. Dropping the future ends it.
pub async fn drive_alone(context: &Arc<Context>, session: &SessionId) -> Result<()> {
    Driver::new(context.clone(), Journal::of_session(context, session)).drive().await
}

impl Driver {
    fn new(context: Arc<Context>, journal: Journal) -> Self {
        let (tasks, screening, asking, waited, drop_tasks, previous, windows, uncommitted) = Default::default();
        let (taking_turns, listed_for, left_out) = Default::default();
        Self {
            context,
            journal,
            tasks,
            screening,
            taking_turns,
            listed_for,
            left_out,
            asking,
            waited,
            drop_tasks,
            previous,
            windows,
            uncommitted,
        }
    }

    /// Goes on until the session rests. The caller holds its lock.
    async fn drive(mut self) -> Result<()> {
        let context = self.context.clone();
        let worked = committing(&context, self.work()).await;
        let wound_down = self.wind_down(worked.is_err()).await;
        worked.and(wound_down)
    }

    async fn work(&mut self) -> Result<()> {
        recover_orphans(&mut self.journal)?;
        while !self.context.drivers.is_closing() {
            match (self.next_work()?, self.turn()?.rest()) {
                (Some(Work::Advance(call)), _) => self.advance(call).await?,
                (Some(Work::Report(run)), _) => self.report(&run).await?,
                (Some(Work::AskModel(run)), _) => self.ask_model(&run).await?,
                (None, rest) if rest.is_none() || !self.tasks.is_empty() => self.await_task().await?,
                (None, Some(Status::Done)) if self.send_held_message()? => {}
                (None, _) => break,
            }
        }
        Ok(())
    }

    /// The first that is due and not yet under way.
    fn next_work(&self) -> Result<Option<Work>> {
        let turn = self.turn()?;
        // The limit ends the turn only when the rest of the team has finished what it has begun.
        let has_steps = || {
            let claimed = turn.replies + self.asking.len() as u32;
            self.tasks.is_empty() || self.agent(&turn.agent).is_ok_and(|lead| claimed < lead.limits.max_steps)
        };
        let waits_its_turn =
            |id: &CallId| self.taking_turns.values().any(|tool| turn.call(id).is_some_and(|it| it.asked.name == *tool));
        let mut work = turn.work().take_while(|_| self.tasks.len() < MAX_TASKS);
        Ok(work.find(|work| match work {
            Work::Advance(call) => !self.screening.contains(call) && !waits_its_turn(call),
            Work::Report(_) => true,
            Work::AskModel(run) => !self.asking.contains(run) && has_steps(),
        }))
    }

    fn turn(&self) -> Result<&Turn> {
        self.journal.turns().last().ok_or_else(deleted)
    }

    fn thread(&self, run: &RunId) -> Result<Thread<'_>> {
        Thread::of(self.journal.turns(), run).ok_or_else(deleted)
    }

    /// As the config has it at this step.
    fn agent(&self, name: &str) -> Result<Arc<Agent>> {
        self.context.config()?.agent(name).cloned()
    }

    /// An agent and its tools in a run. `None` if the turn has been stopped, or has failed for want of them.
    async fn equip(&mut self, run: &RunId, name: &str) -> Result<Option<(Arc<Agent>, Toolbox)>> {
        let (context, thread) = (self.context.clone(), self.thread(run)?);
        let situation = Situation::of(&self.journal.session, thread).without_retrying(&self.left_out);
        // A trial would be of another agent, and a call that was typed by hand has no other tool to use.
        let needs_all = context.trial.is_some() || matches!(thread.cue(), Some(Cue::Call { .. }));
        let equipped = async {
            let config = context.config()?;
            context.named_secrets.learn_all().await;
            context.policy_log.notice(&context, &config, None)?;
            let agent = config.agent(name)?.clone();
            let toolbox = Toolbox::gather(&config, &context, &agent, situation).await?;
            toolbox.first_problem().filter(|_| needs_all).map_or(Ok((agent, toolbox)), Err)
        };
        match self.unless_stopped(equipped).await? {
            Some(Ok((agent, toolbox))) => {
                let new: Vec<_> = toolbox.left_out.iter().filter(|it| !self.left_out.contains(it)).cloned().collect();
                self.left_out.extend(new);
                Ok(Some((agent, toolbox)))
            }
            Some(Err(error)) => self.fail(error).map(|()| None),
            None => Ok(None),
        }
    }

    fn append(&mut self, run: &RunId, event: Event, payload: Option<&str>) -> Result<()> {
        self.journal.write(Durability::Crash, |log| log.append_in(run, event, payload)).map(drop)
    }

    fn fail(&mut self, error: Error) -> Result<()> {
        self.journal.write(Durability::Crash, |log| log.append(Event::Failed { error }, None)).map(drop)
    }

    /// Returns when the log may have changed.
    async fn tick(context: &Context) {
        tokio::select! {
            () = context.updates.log_changed.notified() => {}
            () = tokio::time::sleep(POLL) => {}
        }
    }

    /// Awaits `work`, unless the turn is stopped or the program closes first.
    async fn unless_stopped<T>(&mut self, work: impl Future<Output = T>) -> Result<Option<T>> {
        tokio::pin!(work);
        while !self.turn()?.is_stopped() && !self.context.drivers.is_closing() {
            tokio::select! {
                biased;
                output = &mut work => return Ok(Some(output)),
                () = Self::tick(&self.context) => self.journal.refresh()?,
            }
        }
        Ok(None)
    }

    /// A script did not write the held messages, and must not find itself in their turns.
    fn send_held_message(&mut self) -> Result<bool> {
        let session = self.journal.session.clone();
        if self.context.front_end == FrontEnd::CommandLine
            || self.context.store.read(|tx| tx.queue(&session))?.is_empty()
        {
            return Ok(false);
        }
        self.left_out.clear();
        self.journal.write(Durability::Crash, |log| {
            let Some(held) = log.tx.queue(&session)?.into_iter().next() else { return Ok(false) };
            let (text, agent) = (log.tx.dequeue(&session, held.id)?, log.tx.session(&session)?.agent);
            begin_turn(log, Opening { text, agent, cue: None }).map(|_| true)
        })
    }
}

/// Commits what `work` has left for its next write, whenever it waits or ends.
async fn committing(context: &Context, work: impl Future<Output = Result<()>>) -> Result<()> {
    let mut work = pin!(AssertUnwindSafe(work).catch_unwind());
    poll_fn(|waker| match (work.as_mut().poll(waker), context.commit()) {
        (Poll::Ready(Err(panic)), _) => resume_unwind(panic),
        (Poll::Ready(Ok(worked)), committed) => Poll::Ready(worked.and(committed)),
        (Poll::Pending, Err(error)) => Poll::Ready(Err(error)),
        (Poll::Pending, Ok(())) => Poll::Pending,
    })
    .await
}

fn deleted() -> Error {
    ErrorCode::NotFound.because("The session has been deleted.")
}
