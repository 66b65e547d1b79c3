//! Database files as a whole: checked, copied, and read without being changed.

use std::path::Path;

use countersign_files::private_file;
use countersign_types::{ErrorCode, Result, SessionId};
use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, ffi};

use crate::index::call_row;
use crate::{CallRow, ChainLink, Store, Tx, database_error, id_column, open};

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

/// What has become of a database that once was at `path`, if it is plainly not whole. It completes "The file …".
///
/// SQLite alone would take an empty file for a new database, and read a missing end as zeros.
pub fn loss(path: &Path) -> Option<&'static str> {
    const SMALLEST_PAGE: u64 = 512;
    // The file is only measured: closing it here would drop the locks of this process's connections.
    let length = |path: &Path| path.metadata().map(|it| it.len());
    match length(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Some("is missing"),
        Ok(0) => return Some("is empty"),
        Ok(..SMALLEST_PAGE) => return Some("has been cut short"),
        _ => {}
    }
    let sql =
        "SELECT user_version, page_count * page_size FROM pragma_user_version, pragma_page_count, pragma_page_size";
    let header = open::reader(path).ok()?.query_row(sql, [], |row| <(u32, i64)>::try_from(row));
    match header {
        Ok((0, _)) => Some("is not Countersign's"),
        Ok((_, bytes)) => {
            // Pages that the file lacks may still be in the write-ahead log, so that is measured first.
            let has_log = length(&path.with_extension("db-wal")).is_ok_and(|it| it > 0);
            (!has_log && length(path).is_ok_and(|it| it < bytes as u64)).then_some("has been cut short")
        }
        Err(error) => {
            let is_damage = |code| matches!(code, ffi::ErrorCode::DatabaseCorrupt | ffi::ErrorCode::NotADatabase);
            error.sqlite_error_code().is_some_and(is_damage).then_some("is damaged, or has been cut short")
        }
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

    /// What only its copies share with it. A database before format 5 has none.
    pub fn identity(&self) -> Result<Option<String>> {
        if self.count("SELECT count(*) FROM sqlite_schema WHERE name = 'identity'", [])? == 0 {
            return Ok(None);
        }
        self.row("SELECT id FROM identity", [], |row| row.get(0))
    }

    /// Whether it has ever held a session, counting those that were deleted.
    pub fn has_history(&self) -> Result<bool> {
        Ok(self.count("SELECT count(*) FROM sqlite_sequence WHERE name = 'events'", [])? > 0)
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
