use countersign_types::{ErrorCode, QueuedMessage, Result, SessionId};
use rusqlite::params;

use crate::Tx;

impl Tx<'_> {
    pub fn enqueue(&self, session: &SessionId, text: &str) -> Result<()> {
        self.execute("INSERT INTO queue (session, text) VALUES (?, ?)", [session.as_str(), text]).map(drop)
    }

    /// Returns the session's held messages, oldest first.
    pub fn queue(&self, session: &SessionId) -> Result<Vec<QueuedMessage>> {
        self.rows("SELECT id, text FROM queue WHERE session = ? ORDER BY id", [session.as_str()], |row| {
            Ok(QueuedMessage { id: row.get(0)?, text: row.get(1)? })
        })
    }

    /// Removes a held message, and returns its text.
    pub fn dequeue(&self, session: &SessionId, id: i64) -> Result<String> {
        let sql = "DELETE FROM queue WHERE session = ? AND id = ? RETURNING text";
        self.row(sql, params![session.as_str(), id], |row| row.get(0))?
            .ok_or_else(|| ErrorCode::Conflict.because("That message has already been sent or taken back."))
    }
}
