//! Stores the passages' embedding vectors, and tracks the passages that still lack one.

use std::ops::ControlFlow;

use countersign_types::Result;
use rusqlite::params;

use crate::Tx;

impl Tx<'_> {
    /// Returns passages that lack a vector, newest first, so that a new memory does not wait behind a long document.
    pub fn passages_without_vector(&self, limit: u32) -> Result<Vec<(i64, String)>> {
        let sql = "SELECT id, text FROM vectors_due CROSS JOIN passages ON id = passage ORDER BY passage DESC LIMIT ?";
        self.rows(sql, [limit], |row| row.try_into())
    }

    /// Counts the passages that lack a vector, for one agent or for all.
    pub fn count_vectors_due(&self, agent: Option<&str>) -> Result<u32> {
        match agent {
            Some(agent) => self
                .count("SELECT count(*) FROM vectors_due CROSS JOIN passages ON id = passage AND agent = ?", [agent]),
            None => self.count("SELECT count(*) FROM vectors_due", []),
        }
    }

    /// Stores a passage's vector. It does nothing if the passage has changed since the vector was computed from `text`.
    pub fn set_vector(&self, passage: i64, text: &str, vector: &[u8]) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO vectors SELECT agent, id, ? FROM passages WHERE id = ? AND text = ?";
        if self.execute(sql, params![vector, passage, text])? > 0 {
            self.execute("DELETE FROM vectors_due WHERE passage = ?", [passage])?;
        }
        Ok(())
    }

    pub fn each_vector(&self, agent: &str, mut visit: impl FnMut(i64, &[u8])) -> Result<()> {
        self.each_row("SELECT passage, vector FROM vectors WHERE agent = ?", [agent], |row| {
            visit(row.get(0)?, row.get_ref(1)?.as_blob()?);
            Ok(ControlFlow::Continue(()))
        })
    }
}
