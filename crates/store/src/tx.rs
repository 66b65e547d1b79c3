//! A transaction, and the helpers with which the other modules query it.

use std::ops::ControlFlow;
use std::path::Path;

use countersign_types::Result;
use rusqlite::{Connection, Params, Row};

use crate::database_error;

/// One transaction. All reads in it see the same state, and its writes are committed together or not at all.
pub struct Tx<'a> {
    pub(crate) connection: &'a Connection,
    pub(crate) path: &'a Path,
}

impl Drop for Tx<'_> {
    fn drop(&mut self) {
        // There is nothing to roll back after a commit, or after an error that made SQLite end the transaction.
        if !self.connection.is_autocommit() {
            let _ = self.execute("ROLLBACK", []);
        }
    }
}

impl<'a> Tx<'a> {
    /// Begins a transaction with cached statements. rusqlite's own would parse `BEGIN` and `COMMIT` anew each time.
    pub(crate) fn begin(connection: &'a Connection, path: &'a Path, begin: &str) -> Result<Self> {
        let tx = Self { connection, path };
        tx.execute(begin, [])?;
        Ok(tx)
    }

    /// Runs a statement, and returns how many rows it changed.
    pub(crate) fn execute(&self, sql: &str, params: impl Params) -> Result<usize> {
        let changed = self.connection.prepare_cached(sql).and_then(|mut statement| statement.execute(params));
        changed.map_err(|it| database_error(self.path, it))
    }

    pub(crate) fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let rows = self.connection.prepare_cached(sql).and_then(|mut it| it.query_map(params, read)?.collect());
        rows.map_err(|it| database_error(self.path, it))
    }

    pub(crate) fn row<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.rows(sql, params, read)?.pop())
    }

    pub(crate) fn count(&self, sql: &str, params: impl Params) -> Result<u32> {
        Ok(self.row(sql, params, |row| row.get(0))?.unwrap_or(0))
    }

    /// Visits the rows one at a time, for a query whose rows are too many to hold at once.
    pub(crate) fn each_row(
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

pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("stored types have string keys")
}

pub(crate) fn json_column<T: serde::de::DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into()))
}

pub(crate) fn id_column<T: for<'a> From<&'a str>>(row: &Row, column: usize) -> rusqlite::Result<T> {
    Ok(row.get_ref(column)?.as_str()?.into())
}
