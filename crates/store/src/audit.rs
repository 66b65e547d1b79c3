//! Stores the audit log of decisions and gated runs. Each entry is JSON text, and its hash covers the previous hash.

use countersign_types::{AuditEntry, Result, SessionId, sha256};
use rusqlite::{Row, params};

use crate::open::GATE_FORMAT;
use crate::{Tx, to_json};

/// This is an audit entry as it is stored. It is not parsed, since it may have been tampered with.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredAuditEntry {
    pub number: i64,
    pub text: String,
    pub hash: String,
}

pub fn entry_hash(previous: Option<&str>, text: &str) -> String {
    sha256(&format!("{}{text}", previous.unwrap_or_default()))
}

impl Tx<'_> {
    /// Appends an entry. It chains to the last entry that was written, even if that was deleted, so a new entry cannot
    /// hide the deletion.
    pub fn add_to_audit(&self, entry: &AuditEntry) -> Result<()> {
        let ((number, previous), text) = (self.audit_end()?.unzip(), to_json(entry));
        let hash = entry_hash(previous.as_deref(), &text);
        self.insert_audit_link(&StoredAuditEntry { number: number.unwrap_or(0) + 1, text, hash })
    }

    pub(crate) fn insert_audit_link(&self, StoredAuditEntry { number, text, hash }: &StoredAuditEntry) -> Result<()> {
        self.execute("INSERT INTO audit (number, entry, hash) VALUES (?, ?, ?)", params![number, text, hash])?;
        self.execute("INSERT OR REPLACE INTO audit_end (rowid, number, hash) VALUES (1, ?, ?)", params![number, hash])
            .map(drop)
    }

    /// Returns the number and hash of the last entry that was written. A database of an older format gives `None`.
    pub fn audit_end(&self) -> Result<Option<(i64, String)>> {
        if self.format()? < GATE_FORMAT {
            return Ok(None);
        }
        // Another program may have added entries after the recorded end. We continue after those, or every write would
        // fail.
        let sql = "SELECT number, hash FROM audit_end
                   UNION ALL SELECT number, hash FROM audit WHERE number > coalesce((SELECT number FROM audit_end), 0)
                   ORDER BY number DESC LIMIT 1";
        self.row(sql, [], |row| Ok((row.get(0)?, text(row, 1)?)))
    }

    /// Returns the entries after `number`, oldest first.
    pub fn audit_after(&self, number: i64, limit: u32) -> Result<Vec<StoredAuditEntry>> {
        self.rows(
            "SELECT number, entry, hash FROM audit WHERE number > ? ORDER BY number LIMIT ?",
            (number, limit),
            link,
        )
    }

    /// Returns the entries before `number`, newest first.
    pub fn audit_before(&self, number: i64, limit: u32) -> Result<Vec<StoredAuditEntry>> {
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

fn link(row: &Row) -> rusqlite::Result<StoredAuditEntry> {
    Ok(StoredAuditEntry { number: row.get(0)?, text: text(row, 1)?, hash: text(row, 2)? })
}

/// Reads a column even if it is not valid UTF-8, so that verification can report which entry is damaged.
fn text(row: &Row, column: usize) -> rusqlite::Result<String> {
    Ok(String::from_utf8_lossy(row.get_ref(column)?.as_bytes()?).into_owned())
}
