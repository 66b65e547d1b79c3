//! The loop: fold the log, do the next due thing, append. It keeps nothing that a crash would lose.

mod act;
mod ask;
mod begin;

mod drivers;
mod exchange;
mod gate;
mod limits;
mod live;
mod observe;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use countersign_store::Durability;
use countersign_tools::{Observation, Registry};
use countersign_types::view::Status;
use countersign_types::{CallId, Error, ErrorCode, Event, FrontEnd, Result, Seq};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

pub use begin::{Opening, begin_turn};
pub use drivers::{Drivers, Seat};
pub use observe::recover_orphans;

use crate::config::Agent;
use crate::context::Context;
use crate::fold::{Next, Turn};
use crate::journal::Journal;
use crate::toolbox::{Situation, toolbox};

/// How often a busy driver looks for a Stop or a decision from another process.
const POLL: Duration = Duration::from_millis(100);
const MAX_CALLS_AT_ONCE: usize = 16;

struct Driver {
    context: Arc<Context>,
    journal: Journal,
    tasks: JoinSet<(CallId, Done)>,
    /// The calls whose precheck is running.
    screening: HashSet<CallId>,
    /// Ends the free calls that are running. Gated ones are always heard out.
    drop_free_calls: CancellationToken,
    /// The run's last request and its body, against which the next is stored.
    previous: Option<(Seq, String)>,
}

/// What a task did for a call.
enum Done {
    /// `None` if it was stopped.
    Screened(Option<Box<act::Screened>>),
    Ran(Observation),
}

impl Driver {
    fn new(context: Arc<Context>, journal: Journal) -> Self {
        let (tasks, screening, drop_free_calls) = Default::default();
        Self { context, journal, tasks, screening, drop_free_calls, previous: None }
    }

    /// Goes on until the session rests. The caller holds its lock.
    async fn drive(mut self) -> Result<()> {
        let worked = self.work().await;
        let wound_down = self.wind_down().await;
        worked.and(wound_down)
    }

    async fn work(&mut self) -> Result<()> {
        recover_orphans(&mut self.journal)?;
        while !self.context.drivers.is_closing() {
            match self.turn()?.next() {
                Next::Advance | Next::AwaitTools => match self.call_to_advance()? {
                    Some(call) => self.advance(call).await?,
                    None => self.await_tools().await?,
                },
                Next::AskModel => self.ask_model().await?,
                Next::Rest(Status::Done) if self.send_held_message()? => {}
                Next::Rest(_) => break,
            }
        }
        Ok(())
    }

    fn call_to_advance(&self) -> Result<Option<CallId>> {
        let turn = self.turn()?;
        let mut due = turn.open_calls().iter().filter(|call| call.is_due()).map(|call| &call.asked.id);
        let has_room = !turn.is_halted() && self.tasks.len() < MAX_CALLS_AT_ONCE;
        Ok(due.find(|id| has_room && !self.screening.contains(id)).cloned())
    }

    fn turn(&self) -> Result<&Turn> {
        self.journal.turns().last().ok_or_else(|| ErrorCode::NotFound.because("The session has been deleted."))
    }

    /// The turn's agent, as the config has it at this step.
    fn agent(&self) -> Result<Arc<Agent>> {
        self.context.config()?.agent(&self.turn()?.agent).cloned()
    }

    /// The turn's agent and its tools. `None` if the turn has been stopped, or has failed for want of them.
    async fn equip(&mut self) -> Result<Option<(Arc<Agent>, Registry)>> {
        let (agent, situation) = (self.agent(), Situation::of(&self.journal.session, self.journal.turns()));
        let context = self.context.clone();
        let equipped = async { Ok((agent.clone()?, toolbox(context, agent?, situation).await?)) };
        match self.unless_stopped(equipped).await? {
            Some(Err(error)) => self.fail(error).map(|()| None),
            equipped => equipped.transpose(),
        }
    }

    fn append(&mut self, event: Event, payload: Option<&str>) -> Result<Seq> {
        self.journal.write(Durability::Crash, |log| log.append(event, payload))
    }

    fn fail(&mut self, error: Error) -> Result<()> {
        self.append(Event::Failed { error }, None).map(drop)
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
        self.journal.write(Durability::Crash, |log| {
            let Some(held) = log.tx.queue(&session)?.into_iter().next() else { return Ok(false) };
            let (text, agent) = (log.tx.dequeue(&session, held.id)?, log.tx.session(&session)?.agent);
            begin_turn(log, Opening { text, agent, cue: None }).map(|_| true)
        })
    }
}
