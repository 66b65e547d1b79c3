//! Stores what each sent call adds to a limit, and running totals, so that judging a limit reads only what has changed.

use std::ops::Range;

use countersign_types::{CallId, Millis, Result};
use rusqlite::{Row, params};

use crate::{Tx, id_column, to_json};

pub type LimitId = i64;

pub struct StoredTerm {
    pub key: String,
    pub at: Millis,
    /// A decimal number, or `None` if it could not be worked out.
    pub number: Option<String>,
}

/// The sum of a key's terms from `since` on, and how many of them have no number.
pub struct StoredTotal {
    pub since: Millis,
    pub sum: String,
    pub unknown: i64,
}

impl Tx<'_> {
    pub fn find_limit(&self, tool: &str, basis: &str) -> Result<Option<LimitId>> {
        self.row("SELECT id FROM limits WHERE tool = ? AND basis = ?", [tool, basis], |row| row.get(0))
    }

    /// Returns a limit's id. A new limit has all of its tool's calls in its queue.
    pub fn find_or_add_limit(&self, tool: &str, basis: &str) -> Result<LimitId> {
        if let Some(id) = self.find_limit(tool, basis)? {
            return Ok(id);
        }
        self.execute("INSERT INTO limits (tool, basis) VALUES (?, ?)", [tool, basis])?;
        let id = self.connection.last_insert_rowid();
        let sql =
            "INSERT INTO limit_queue (limit_id, call) SELECT ?, call FROM sent_calls WHERE tool = ? ORDER BY call";
        self.execute(sql, params![id, tool]).map(|_| id)
    }

    /// Deletes the tool's limits that have none of these bases.
    pub fn keep_only_limits(&self, tool: &str, bases: &[String]) -> Result<()> {
        let sql = "DELETE FROM limits WHERE tool = ? AND basis NOT IN (SELECT value FROM json_each(?))";
        self.execute(sql, [tool, &to_json(&bases)]).map(drop)
    }

    pub(crate) fn queue_for_limits(&self, tool: &str, call: &CallId) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO limit_queue (limit_id, call) SELECT id, ? FROM limits WHERE tool = ?";
        self.execute(sql, [call.as_str(), tool]).map(drop)
    }

    /// Returns some of the calls whose terms are out of date, each with the number of its place in the queue.
    pub fn limit_queue(&self, limit: LimitId, most: u32) -> Result<Vec<(i64, CallId)>> {
        let sql = "SELECT id, call FROM limit_queue WHERE limit_id = ? LIMIT ?";
        self.rows(sql, params![limit, most], |row| Ok((row.get(0)?, id_column(row, 1)?)))
    }

    /// Returns false if the place is gone, because its call has changed again or another process has dealt with it.
    pub fn take_from_limit_queue(&self, place: i64) -> Result<bool> {
        Ok(self.execute("DELETE FROM limit_queue WHERE id = ?", [place])? > 0)
    }

    pub fn limit_term(&self, limit: LimitId, call: &CallId) -> Result<Option<StoredTerm>> {
        let sql = "SELECT key, at, number FROM limit_terms WHERE limit_id = ? AND call = ?";
        self.row(sql, params![limit, call.as_str()], term)
    }

    pub fn set_limit_term(&self, limit: LimitId, call: &CallId, term: Option<&StoredTerm>) -> Result<()> {
        match term {
            Some(StoredTerm { key, at, number }) => self.execute(
                "INSERT OR REPLACE INTO limit_terms (limit_id, call, key, at, number) VALUES (?, ?, ?, ?, ?)",
                params![limit, call.as_str(), key, at, number],
            ),
            None => {
                self.execute("DELETE FROM limit_terms WHERE limit_id = ? AND call = ?", params![limit, call.as_str()])
            }
        }
        .map(drop)
    }

    pub fn limit_terms_within(&self, limit: LimitId, key: &str, times: Range<Millis>) -> Result<Vec<StoredTerm>> {
        let sql = "SELECT key, at, number FROM limit_terms INDEXED BY limit_terms_by_time
                   WHERE limit_id = ? AND key = ? AND at >= ? AND at < ?";
        self.rows(sql, params![limit, key, times.start, times.end], term)
    }

    pub fn limit_total(&self, limit: LimitId, key: &str) -> Result<Option<StoredTotal>> {
        let sql = "SELECT since, sum, unknown FROM limit_totals WHERE limit_id = ? AND key = ?";
        self.row(sql, params![limit, key], |row| {
            Ok(StoredTotal { since: row.get(0)?, sum: row.get(1)?, unknown: row.get(2)? })
        })
    }

    pub fn set_limit_total(&self, limit: LimitId, key: &str, total: &StoredTotal) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO limit_totals (limit_id, key, since, sum, unknown) VALUES (?, ?, ?, ?, ?)";
        self.execute(sql, params![limit, key, total.since, total.sum, total.unknown]).map(drop)
    }
}

fn term(row: &Row) -> rusqlite::Result<StoredTerm> {
    Ok(StoredTerm { key: row.get(0)?, at: row.get(1)?, number: row.get(2)? })
}
