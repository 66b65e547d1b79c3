//! Decisions and gated runs. Each entry is JSON text, and its hash covers the hash before it.

use countersign_types::{AuditEntry, Result, SessionId, sha256};
use rusqlite::{Row, params};

use crate::open::GATE_FORMAT;
use crate::{Tx, to_json};

/// An entry as it is stored, which may have been tampered with.
#[derive(Clone, Debug, PartialEq)]
pub struct ChainLink {
    pub number: i64,
    pub text: String,
    pub hash: String,
}

pub fn link_hash(previous: Option<&str>, text: &str) -> String {
    sha256(&format!("{}{text}", previous.unwrap_or_default()))
}

impl Tx<'_> {
    /// It follows the last entry that was written, even if that one is gone, so that no new entry hides a loss.
    pub fn add_to_audit(&self, entry: &AuditEntry) -> Result<()> {
        let ((number, previous), text) = (self.audit_end()?.unzip(), to_json(entry));
        let hash = link_hash(previous.as_deref(), &text);
        self.insert_audit_link(&ChainLink { number: number.unwrap_or(0) + 1, text, hash })
    }

    pub(crate) fn insert_audit_link(&self, ChainLink { number, text, hash }: &ChainLink) -> Result<()> {
        self.execute("INSERT INTO audit (number, entry, hash) VALUES (?, ?, ?)", params![number, text, hash])?;
        self.execute("INSERT OR REPLACE INTO audit_end (rowid, number, hash) VALUES (1, ?, ?)", params![number, hash])
            .map(drop)
    }

    /// The number and hash of the last entry that was written. A database of an older format does not know them.
    pub fn audit_end(&self) -> Result<Option<(i64, String)>> {
        if self.format()? < GATE_FORMAT {
            return Ok(None);
        }
        // Entries past it, which something else has added, must not keep the gate from writing.
        let sql = "SELECT number, hash FROM audit_end
                   UNION ALL SELECT number, hash FROM audit WHERE number > coalesce((SELECT number FROM audit_end), 0)
                   ORDER BY number DESC LIMIT 1";
        self.row(sql, [], |row| Ok((row.get(0)?, text(row, 1)?)))
    }

    /// Oldest first.
    pub fn audit_after(&self, number: i64, limit: u32) -> Result<Vec<ChainLink>> {
        self.rows(
            "SELECT number, entry, hash FROM audit WHERE number > ? ORDER BY number LIMIT ?",
            (number, limit),
            link,
        )
    }

    /// Newest first.
    pub fn audit_before(&self, number: i64, limit: u32) -> Result<Vec<ChainLink>> {
        self.rows(
            "SELECT number, entry, hash FROM audit WHERE number < ? ORDER BY number DESC LIMIT ?",
            (number, limit),
            link,
        )
    }

    pub fn count_audit_entries(&self, session: &SessionId) -> Result<u32> {
        self.count("SELECT count(*) FROM audit WHERE json_valid(entry) AND entry ->> 'session' = ?", [session.as_str()])
    }

    pub fn audited_tools(&self) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT entry ->> 'tool' AS tool FROM audit WHERE json_valid(entry) AND typeof(tool) = 'text' ORDER BY tool";
        self.rows(sql, [], |row| text(row, 0))
    }
}

fn link(row: &Row) -> rusqlite::Result<ChainLink> {
    Ok(ChainLink { number: row.get(0)?, text: text(row, 1)?, hash: text(row, 2)? })
}

/// A damaged entry must still be read, to be named.
fn text(row: &Row, column: usize) -> rusqlite::Result<String> {
    Ok(String::from_utf8_lossy(row.get_ref(column)?.as_bytes()?).into_owned())
}
