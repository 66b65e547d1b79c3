//! Database files as a whole: checked, copied, and read without being changed.

use std::path::Path;

use countersign_types::{ErrorCode, Result, SessionId};
use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use crate::index::call_row;
use crate::{CallRow, ChainLink, Store, Tx, database_error, id_column, open, private_file};

/// Copies a database as it is at one moment, while other processes go on writing to it.
pub fn snapshot(from: &Path, to: &Path) -> Result<()> {
    let source = open::reader(from)?;
    private_file(to)?;
    let mut copy = Connection::open(to).map_err(|it| database_error(to, it))?;
    // All pages in one step: between two steps, another process's write would start the copy again.
    match Backup::new(&source, &mut copy).and_then(|backup| backup.step(-1)) {
        Ok(StepResult::Done) => Ok(()),
        Ok(_) => Err(ErrorCode::Conflict.because(format!("{} is busy. Try again.", from.display()))),
        Err(error) => Err(database_error(from, error)),
    }
}

impl Store {
    /// Of any format. It is not migrated, and cannot be written.
    pub fn read_only(path: &Path) -> Result<Self> {
        Ok(Self::on(open::reader(path)?, path))
    }
}

impl Tx<'_> {
    pub fn format(&self) -> Result<u32> {
        self.count("PRAGMA user_version", [])
    }

    /// The first fault that SQLite finds in its pages and indexes.
    pub fn damage(&self) -> Result<Option<String>> {
        let verdict: Option<String> = self.row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        Ok(verdict.filter(|it| it != "ok").map(|it| it.lines().last().unwrap_or_default().into()))
    }

    pub fn count_sessions(&self) -> Result<u32> {
        self.count("SELECT count(*) FROM sessions", [])
    }

    /// Those that wait, are due or run.
    pub fn unsettled_calls(&self) -> Result<Vec<CallRow>> {
        let sql = "SELECT id, session, turn FROM calls
                   WHERE copy_of IS NULL AND (asked IS NOT NULL OR outcome IN ('queued', 'running'))";
        self.rows(sql, [], call_row)
    }

    pub fn sessions_with_allowances(&self) -> Result<Vec<SessionId>> {
        self.rows("SELECT DISTINCT session FROM allowances", [], |row| id_column(row, 0))
    }

    /// Takes over another database's entry, with its number and hash, in place of all from that number on.
    pub fn adopt_audit_link(&self, link: &ChainLink) -> Result<()> {
        self.execute("DELETE FROM audit WHERE number >= ?", [link.number])?;
        self.insert_audit_link(link)
    }
}
