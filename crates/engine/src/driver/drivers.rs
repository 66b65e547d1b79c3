//! Who drives which session: tasks of this process, and by their locks, other processes.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use countersign_types::view::{Status, Update};
use countersign_types::{Error, ErrorCode, Result, Seq, SessionId};
use tokio::task::JoinHandle;
use tokio_util::task::TaskTracker;

use super::Driver;
use crate::context::Context;
use crate::home::SessionLock;
use crate::journal::Journal;
use crate::{Home, lock, telemetry};

#[derive(Default)]
pub struct Drivers {
    /// How many tasks hold or await each session's lock.
    seats: Mutex<HashMap<SessionId, usize>>,
    /// Sessions last seen in another process's hands. Its death writes nothing, so they are watched.
    elsewhere: Mutex<HashSet<SessionId>>,
    /// Why a driver gave up, where the log could not be told.
    troubles: Mutex<HashMap<SessionId, Error>>,
    tasks: TaskTracker,
    exports: TaskTracker,
    closing: AtomicBool,
}

impl Drivers {
    pub fn is_driven(&self, home: &Home, session: &SessionId) -> bool {
        if lock(&self.seats).contains_key(session) {
            return true;
        }
        let is_locked = home.is_locked(session);
        if is_locked {
            lock(&self.elsewhere).insert(session.clone());
        }
        is_locked
    }

    /// Whether another process has let go of a session since it was seen there.
    pub fn notice_departures(&self, home: &Home) -> bool {
        let mut elsewhere = lock(&self.elsewhere);
        let before = elsewhere.len();
        elsewhere.retain(|session| home.is_locked(session));
        elsewhere.len() < before
    }

    pub fn trouble(&self, session: &SessionId) -> Option<Error> {
        lock(&self.troubles).get(session).cloned()
    }

    pub fn is_closing(&self) -> bool {
        self.closing.load(Ordering::Relaxed)
    }

    pub fn are_idle(&self) -> bool {
        self.tasks.is_empty()
    }

    /// Starts nothing more, and returns when each gated call has its answer or has timed out.
    pub async fn close(&self) {
        self.closing.store(true, Ordering::Relaxed);
        for tasks in [&self.tasks, &self.exports] {
            tasks.close();
            tasks.wait().await;
        }
    }
}

/// In the background, which closing waits for.
pub fn export_spans(context: &Arc<Context>, session: &SessionId, since: Seq) {
    if let Ok(runtime) = tokio::runtime::Handle::try_current() {
        context.drivers.exports.spawn_on(telemetry::export(context.clone(), session.clone(), since), &runtime);
    }
}

/// A claim to drive a session, taken before the event that makes work due, so that the work never looks abandoned.
pub struct Seat {
    context: Arc<Context>,
    session: SessionId,
    lock: Option<SessionLock>,
    /// The session's newest event when the seat was taken.
    since: Seq,
}

impl Seat {
    /// Takes the session's lock too, if it is free.
    pub fn take(context: &Arc<Context>, session: &SessionId) -> Result<Self> {
        let (held, since) = (context.home.try_lock(session)?, context.store.read(|tx| tx.head(session))?);
        *lock(&context.drivers.seats).entry(session.clone()).or_default() += 1;
        Ok(Self { context: context.clone(), session: session.clone(), lock: held, since })
    }

    pub async fn wait_for_lock(&mut self) -> Result<()> {
        while self.lock.is_none() {
            if self.context.drivers.is_closing() {
                return Err(ErrorCode::Interrupted.because("Countersign is closing."));
            }
            Driver::tick(&self.context).await;
            self.lock = self.context.home.try_lock(&self.session)?;
        }
        Ok(())
    }

    /// Goes on with the session in the background, once its lock is free.
    pub fn drive(self, journal: Journal) -> JoinHandle<Result<()>> {
        self.drive_if(journal, |_| true)
    }

    /// As `drive`, but leaves alone a turn that has not ended well: only a person starts that again.
    pub fn drive_when_done(self, journal: Journal) -> JoinHandle<Result<()>> {
        self.drive_if(journal, |rest| rest == Some(Status::Done))
    }

    fn drive_if(mut self, mut journal: Journal, wanted: fn(Option<Status>) -> bool) -> JoinHandle<Result<()>> {
        let context = self.context.clone();
        self.context.drivers.tasks.clone().spawn(async move {
            self.wait_for_lock().await?;
            lock(&context.drivers.troubles).remove(&self.session);
            let driven = async {
                journal.refresh()?;
                let is_wanted = journal.turns().last().is_some_and(|turn| wanted(turn.rest()));
                if is_wanted { Driver::new(context.clone(), journal).drive().await } else { Ok(()) }
            };
            let driven = driven.await.inspect_err(|error| {
                lock(&context.drivers.troubles).insert(self.session.clone(), error.clone());
            });
            export_spans(&context, &self.session, self.since);
            driven
        })
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.lock = None;
        lock(&self.context.drivers.seats).retain(|session, seats| {
            *seats -= usize::from(*session == self.session);
            *seats > 0
        });
        self.context.updates.send(Update::Log);
    }
}
