//! The connection that a process shares, and its transactions.

use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use countersign_types::Result;
use rusqlite::Connection;

use crate::{Tx, database_error, open};

pub struct Store {
    path: PathBuf,
    line: Mutex<Line>,
    settled: Condvar,
}

struct Line {
    connection: Connection,
    /// Whose transaction is open. All other threads wait for its end.
    open_for: Option<ThreadId>,
    losses: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Durability {
    /// Lands or is lost with this thread's next write, which saves a commit. Call `Store::commit` before any wait.
    WithNext,
    /// Survives the end of the process.
    Crash,
    /// Is on the disk before the write returns.
    PowerCut,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::on(open::connect(path)?, path))
    }

    /// One that lives in memory, and is gone when it is dropped.
    pub fn scratch() -> Result<Self> {
        Ok(Self::on(open::in_memory()?, Path::new(open::IN_MEMORY)))
    }

    pub(crate) fn on(connection: Connection, path: &Path) -> Self {
        let line = Mutex::new(Line { connection, open_for: None, losses: 0 });
        Self { path: path.into(), line, settled: Condvar::new() }
    }

    pub fn read<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        let held = self.hold();
        let tx = held.tx();
        if held.line.open_for.is_some() {
            return work(&tx);
        }
        tx.execute("BEGIN", [])?;
        work(&tx)
    }

    /// As `read`, on a connection of its own, so that long work holds up nothing else.
    pub fn read_beside<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        let losses = self.hold().line.losses;
        let tx = Tx { connection: &open::reader(&self.path)?, path: &self.path, losses };
        tx.execute("BEGIN", [])?;
        work(&tx)
    }

    /// Runs `work` while no other process can write, so that what it reads still holds when it writes.
    pub fn write<T>(&self, durability: Durability, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        let mut held = self.hold();
        if durability != Durability::PowerCut {
            return held.write(durability, work);
        }
        held.commit()?;
        held.line.connection.pragma_update(None, "synchronous", "FULL").map_err(|it| database_error(&self.path, it))?;
        let result = held.write(durability, work);
        held.roll_back_what_failed();
        // If this fails, later writes are only slower.
        let _ = held.line.connection.pragma_update(None, "synchronous", "NORMAL");
        result
    }

    /// Commits what this thread has written `WithNext`. Returns whether there was any.
    pub fn commit(&self) -> Result<bool> {
        let line = self.line.lock().unwrap_or_else(PoisonError::into_inner);
        if line.open_for != Some(thread::current().id()) {
            return Ok(false);
        }
        Held { store: self, line, was_left_open: true }.commit().map(|()| true)
    }

    /// A number that changes when another process has written.
    pub fn foreign_version(&self) -> Result<i64> {
        Ok(self.read(|tx| tx.row("PRAGMA data_version", [], |row| row.get(0)))?.unwrap_or(0))
    }

    /// Empties the write-ahead log, where deleted text would otherwise linger.
    ///
    /// Returns false if another connection still reads an earlier state after `patience`.
    pub fn scrub(&self, patience: Duration) -> Result<bool> {
        let held = self.hold();
        let connection = &held.line.connection;
        let scrub = || {
            connection.busy_timeout(patience)?;
            let is_busy = connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
            connection.busy_timeout(open::WAIT_FOR_OTHER_WRITERS)?;
            Ok(!is_busy?)
        };
        scrub().map_err(|it| database_error(&self.path, it))
    }

    fn hold(&self) -> Held<'_> {
        let is_anothers = |line: &mut Line| line.open_for.is_some_and(|it| it != thread::current().id());
        // A panic rolls its transaction back, and leaves the connection sound.
        let mut line = self.line.lock().unwrap_or_else(PoisonError::into_inner);
        while is_anothers(&mut line) {
            line = self.settled.wait(line).unwrap_or_else(PoisonError::into_inner);
        }
        Held { store: self, was_left_open: line.open_for.is_some(), line }
    }
}

/// The connection, for one call. It ends any transaction that the call has neither committed nor left open.
struct Held<'a> {
    store: &'a Store,
    line: MutexGuard<'a, Line>,
    was_left_open: bool,
}

impl Held<'_> {
    fn tx(&self) -> Tx<'_> {
        Tx { connection: &self.line.connection, path: &self.store.path, losses: self.line.losses }
    }

    fn write<T>(&mut self, durability: Durability, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        if self.line.open_for.take().is_none() {
            self.tx().execute("BEGIN IMMEDIATE", [])?;
        }
        let output = work(&self.tx())?;
        self.line.open_for = Some(thread::current().id());
        if durability == Durability::WithNext { Ok(output) } else { self.commit().map(|()| output) }
    }

    fn commit(&mut self) -> Result<()> {
        if self.line.open_for.take().is_some() {
            self.tx().execute("COMMIT", [])?;
            self.wake_others();
        }
        Ok(())
    }

    fn roll_back_what_failed(&mut self) {
        // After some errors, SQLite has rolled back by itself.
        let is_open = !self.line.connection.is_autocommit();
        if is_open && self.line.open_for.is_some() {
            return;
        }
        if is_open {
            let _ = self.tx().execute("ROLLBACK", []);
        }
        self.line.open_for = None;
        self.line.losses += u64::from(self.was_left_open);
        self.wake_others();
    }

    fn wake_others(&mut self) {
        if std::mem::take(&mut self.was_left_open) {
            self.store.settled.notify_all();
        }
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        self.roll_back_what_failed();
    }
}
