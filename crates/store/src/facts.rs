//! Stores the rows that the Insights page counts.

use countersign_types::{Millis, Result, Seq, SessionId, TurnNumber};
use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Tx, id_column, json_column, to_json};

impl Tx<'_> {
    /// Takes the oldest `limit` events that have not been counted, and returns their turns, each with its last such
    /// event.
    pub fn uncounted_turns(&self, limit: u32) -> Result<Vec<(SessionId, TurnNumber, Seq)>> {
        let sql = "SELECT session, turn, max(seq) FROM (
                       SELECT session, turn, seq FROM events WHERE seq > (SELECT seq FROM facts_reach) ORDER BY seq LIMIT ?
                   ) GROUP BY session, turn";
        self.rows(sql, [limit], |row| Ok((id_column(row, 0)?, row.get(1)?, row.get(2)?)))
    }

    /// Replaces a turn's rows, and records that events up to `reach` have been counted.
    pub fn set_facts(
        &self,
        session: &SessionId,
        turn: TurnNumber,
        reach: Seq,
        facts: &[(Millis, impl Serialize)],
    ) -> Result<()> {
        self.execute("DELETE FROM facts WHERE session = ? AND turn = ?", params![session.as_str(), turn])?;
        for (at, fact) in facts {
            self.execute("INSERT INTO facts VALUES (?, ?, ?, ?)", params![session.as_str(), turn, at, to_json(fact)])?;
        }
        self.execute("UPDATE facts_reach SET seq = max(seq, ?)", [reach]).map(drop)
    }

    /// Returns the rows from `from` up to but not including `to`, newest first.
    pub fn facts<T: DeserializeOwned>(&self, from: Millis, to: Millis) -> Result<Vec<(Millis, T)>> {
        let sql = "SELECT at, data FROM facts WHERE at >= ? AND at < ? ORDER BY at DESC, rowid DESC";
        self.rows(sql, [from, to], |row| Ok((row.get(0)?, json_column(row, 1)?)))
    }
}
