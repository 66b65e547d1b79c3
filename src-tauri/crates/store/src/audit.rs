//! Decisions and gated runs. Each entry is JSON text, and its hash covers the hash before it.

use countersign_types::{AuditEntry, Result, SessionId, sha256};
use rusqlite::Row;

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
    pub fn add_to_audit(&self, entry: &AuditEntry) -> Result<()> {
        let (previous, text) = (self.audit_before(i64::MAX, 1)?.pop(), to_json(entry));
        let hash = link_hash(previous.as_ref().map(|it| it.hash.as_str()), &text);
        self.execute("INSERT INTO audit (entry, hash) VALUES (?, ?)", [text, hash]).map(drop)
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
