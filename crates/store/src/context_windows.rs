use countersign_types::Result;
use rusqlite::params;

use crate::{Tx, json_column, to_json};

/// A model's context window, as its provider has said or shown it.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct KnownContextWindow {
    pub tokens: u64,
    /// What the config said at the time.
    pub configured: Option<u64>,
}

impl Tx<'_> {
    pub fn context_window(&self, provider: &str, model: &str) -> Result<Option<KnownContextWindow>> {
        self.row("SELECT known FROM windows WHERE provider = ? AND model = ?", [provider, model], |row| {
            json_column(row, 0)
        })
    }

    pub fn set_context_window(&self, provider: &str, model: &str, known: KnownContextWindow) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO windows (provider, model, known) VALUES (?, ?, ?)";
        self.execute(sql, params![provider, model, to_json(&known)]).map(drop)
    }

    pub fn forget_context_windows(&self, provider: &str) -> Result<()> {
        self.execute("DELETE FROM windows WHERE provider = ?", [provider]).map(drop)
    }
}
