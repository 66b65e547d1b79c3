//! The gated calls that ran, may have run or were rejected. They outlive their sessions, and no clock removes one.

use countersign_types::{CallId, Millis, Outcome, Result, Seq, SessionId};
use rusqlite::{Row, params};

use crate::{Tx, id_column, json_column, to_json};

const COLUMNS: &str = "call, session, tool, at, outcome, asked, edited";

#[derive(Clone, Debug, PartialEq)]
pub struct PastCall {
    pub call: CallId,
    pub session: SessionId,
    pub tool: String,
    pub at: Millis,
    pub outcome: Outcome,
    pub asked: String,
    pub edited: Option<String>,
}

impl Tx<'_> {
    /// `seq` is the event that has changed it.
    pub fn remember_call(&self, past: &PastCall, seq: Seq) -> Result<()> {
        let PastCall { call, session, tool, at, outcome, asked, edited } = past;
        let sql = format!("INSERT OR REPLACE INTO deeds ({COLUMNS}, seq) VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
        self.execute(&sql, params![call.as_str(), session.as_str(), tool, at, to_json(outcome), asked, edited, seq])
            .map(drop)
    }

    /// For a call that is proved to have done nothing.
    pub fn forget_call(&self, call: &CallId) -> Result<()> {
        self.execute("DELETE FROM deeds WHERE call = ?", [call.as_str()]).map(drop)
    }

    /// Oldest first. It reads a database of any format.
    pub fn past_calls(&self) -> Result<Vec<PastCall>> {
        self.rows(&format!("SELECT {COLUMNS} FROM deeds ORDER BY rowid"), [], past_call)
    }

    /// Gives keys to those of a tool's calls that have none on this basis.
    pub fn key_past_calls(&self, tool: &str, basis: &str, key: impl Fn(&str) -> String) -> Result<()> {
        let sql = format!(
            "SELECT {COLUMNS} FROM deeds WHERE tool = ?1 AND basis < ?2
             UNION ALL SELECT {COLUMNS} FROM deeds WHERE tool = ?1 AND basis > ?2"
        );
        for past in self.rows(&sql, [tool, basis], past_call)? {
            let sql = "UPDATE deeds SET basis = ?, asked_key = ?, edited_key = ? WHERE call = ?";
            self.execute(sql, params![basis, key(&past.asked), past.edited.as_deref().map(&key), past.call.as_str()])?;
        }
        Ok(())
    }

    /// A tool's calls that have this key, and those that have no keys on this basis yet. The last to change comes first.
    pub fn past_calls_like(&self, tool: &str, basis: &str, key: &str) -> Result<Vec<PastCall>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM deeds WHERE rowid IN (
                 SELECT rowid FROM deeds WHERE tool = ?1 AND basis = ?2 AND asked_key = ?3
                 UNION ALL SELECT rowid FROM deeds WHERE tool = ?1 AND basis = ?2 AND edited_key = ?3
                 UNION ALL SELECT rowid FROM deeds WHERE tool = ?1 AND basis < ?2
                 UNION ALL SELECT rowid FROM deeds WHERE tool = ?1 AND basis > ?2
             ) ORDER BY seq DESC, at DESC"
        );
        self.rows(&sql, [tool, basis, key], past_call)
    }

    /// A number that changes whenever a gated call of the tool starts or ends. `None` while one is running.
    pub fn quiet_since(&self, tool: &str) -> Result<Option<Seq>> {
        let running =
            "SELECT count(*) FROM calls CROSS JOIN deeds ON call = id WHERE calls.outcome = 'running' AND tool = ?";
        if self.count(running, [tool])? > 0 {
            return Ok(None);
        }
        self.row("SELECT coalesce(max(seq), 0) FROM deeds WHERE tool = ?", [tool], |row| row.get(0))
    }
}

fn past_call(row: &Row) -> rusqlite::Result<PastCall> {
    Ok(PastCall {
        call: id_column(row, 0)?,
        session: id_column(row, 1)?,
        tool: row.get(2)?,
        at: row.get(3)?,
        outcome: json_column(row, 4)?,
        asked: row.get(5)?,
        edited: row.get(6)?,
    })
}
