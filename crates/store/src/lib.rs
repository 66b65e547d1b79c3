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
mod past_calls;
mod queue;
mod request;
mod search;
mod sessions;
mod transactions;
mod vectors;
mod windows;
mod words;

use std::ops::ControlFlow;
use std::path::Path;

use countersign_types::Result;
use rusqlite::{Connection, Params, Row};

pub use audit::{ChainLink, link_hash};
pub use copies::{loss, snapshot};
pub use error::{database_error, file_error};
pub use index::{CallRow, SpendRow};
pub use open::{NEWEST_FORMAT, create, private_file};
pub use past_calls::PastCall;
pub use request::{RequestDelta, StoredRequest};
pub use transactions::{Durability, Store};
pub use windows::KnownWindow;

/// One transaction: all that is read in it agrees, and all that is written in it lands or none does.
pub struct Tx<'a> {
    connection: &'a Connection,
    path: &'a Path,
    /// How often writes that had returned `WithNext` were then lost. What was made of them no longer holds.
    pub losses: u64,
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
