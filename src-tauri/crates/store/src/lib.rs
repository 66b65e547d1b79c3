//! The event log and the agents' memory, in SQLite. It keeps what it is given, and knows nothing of what an event means.

mod audit;
mod copies;
mod error;
mod events;
mod facts;
mod gate;
mod index;
mod memory;
mod open;
mod queue;
mod request;
mod search;
mod sessions;
mod vectors;
mod windows;
mod words;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use countersign_types::Result;
use rusqlite::{Connection, Params, Row, TransactionBehavior};

pub use audit::{ChainLink, link_hash};
pub use copies::snapshot;
pub use error::{database_error, file_error};
pub use gate::Deed;
pub use index::{CallRow, SpendRow};
pub use open::{NEWEST_FORMAT, private_file};
pub use request::{RequestDelta, StoredRequest};
pub use windows::KnownWindow;

pub struct Store {
    path: PathBuf,
    connection: Mutex<Connection>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Durability {
    /// Survives the end of the process.
    Crash,
    /// Is on the disk before the write returns.
    PowerCut,
}

/// One transaction: all that is read in it agrees, and all that is written in it lands or none does.
pub struct Tx<'a> {
    connection: &'a Connection,
    path: &'a Path,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { connection: Mutex::new(open::connect(path)?), path: path.into() })
    }

    /// One that lives in memory, and is gone when it is dropped.
    pub fn scratch() -> Result<Self> {
        Ok(Self { connection: Mutex::new(open::in_memory()?), path: open::IN_MEMORY.into() })
    }

    pub fn read<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        self.transact(&mut self.lock(), TransactionBehavior::Deferred, work)
    }

    /// As `read`, on a connection of its own, so that long work holds up nothing else.
    pub fn read_beside<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        self.transact(&mut open::reader(&self.path)?, TransactionBehavior::Deferred, work)
    }

    /// Runs `work` while no other process can write, so that what it reads still holds when it writes.
    pub fn write<T>(&self, durability: Durability, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        let mut connection = self.lock();
        if durability == Durability::Crash {
            return self.transact(&mut connection, TransactionBehavior::Immediate, work);
        }
        connection.pragma_update(None, "synchronous", "FULL").map_err(|it| database_error(&self.path, it))?;
        let result = self.transact(&mut connection, TransactionBehavior::Immediate, work);
        // If this fails, later writes are only slower.
        let _ = connection.pragma_update(None, "synchronous", "NORMAL");
        result
    }

    /// A number that changes when another process has written.
    pub fn foreign_version(&self) -> Result<i64> {
        self.lock()
            .pragma_query_value(None, "data_version", |row| row.get(0))
            .map_err(|it| database_error(&self.path, it))
    }

    /// Empties the write-ahead log, where deleted text would otherwise linger.
    pub fn scrub(&self) -> Result<()> {
        self.lock().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").map_err(|it| database_error(&self.path, it))
    }

    fn lock(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, and leaves the connection sound.
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn transact<T>(
        &self,
        connection: &mut Connection,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Tx) -> Result<T>,
    ) -> Result<T> {
        let failed = |error| database_error(&self.path, error);
        let transaction = connection.transaction_with_behavior(behavior).map_err(failed)?;
        let output = work(&Tx { connection: &transaction, path: &self.path })?;
        transaction.commit().map_err(failed)?;
        Ok(output)
    }
}

impl Tx<'_> {
    /// Returns how many rows changed.
    fn execute(&self, sql: &str, params: impl Params) -> Result<usize> {
        let changed = self.connection.prepare_cached(sql).and_then(|mut statement| statement.execute(params));
        changed.map_err(|it| database_error(self.path, it))
    }

    fn rows<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row) -> rusqlite::Result<T>) -> Result<Vec<T>> {
        let rows = self.connection.prepare_cached(sql).and_then(|mut it| it.query_map(params, read)?.collect());
        rows.map_err(|it| database_error(self.path, it))
    }

    fn row<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.rows(sql, params, read)?.pop())
    }

    fn count(&self, sql: &str, params: impl Params) -> Result<u32> {
        Ok(self.row(sql, params, |row| row.get(0))?.unwrap_or(0))
    }

    /// For more rows than should be held at once.
    fn each_row(
        &self,
        sql: &str,
        params: impl Params,
        mut visit: impl FnMut(&Row) -> rusqlite::Result<ControlFlow<()>>,
    ) -> Result<()> {
        let visited = self.connection.prepare_cached(sql).and_then(|mut statement| {
            let mut rows = statement.query(params)?;
            while rows.next()?.map(&mut visit).transpose()? == Some(ControlFlow::Continue(())) {}
            Ok(())
        });
        visited.map_err(|it| database_error(self.path, it))
    }
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("stored types have string keys")
}

fn json_column<T: serde::de::DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into()))
}

fn id_column<T: for<'a> From<&'a str>>(row: &Row, column: usize) -> rusqlite::Result<T> {
    Ok(row.get_ref(column)?.as_str()?.into())
}
