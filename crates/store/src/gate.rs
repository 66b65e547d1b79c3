//! Stores what the gate needs beyond one turn: allowances, the MCP tools that may run without approval, and the
//! policies that were last seen.

use std::collections::{BTreeMap, HashMap};

use countersign_types::{CallId, Result, SessionId, ToolCard};
use rusqlite::params;

use crate::open::GATE_FORMAT;
use crate::{Tx, id_column, json_column, to_json};

impl Tx<'_> {
    /// Returns a description of the last policy seen for each tool or server. It is `None` until a config has been
    /// seen.
    pub fn policies(&self) -> Result<Option<BTreeMap<String, String>>> {
        if self.format()? < GATE_FORMAT {
            return Ok(None);
        }
        self.row("SELECT json FROM policies", [], |row| json_column(row, 0))
    }

    pub fn set_policies(&self, policies: &BTreeMap<String, String>) -> Result<()> {
        self.execute("INSERT OR REPLACE INTO policies (rowid, json) VALUES (1, ?)", [to_json(policies)]).map(drop)
    }

    pub fn allow(&self, session: &SessionId, tool: &str, card: &ToolCard, granted_on: &CallId) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO allowances (session, tool, card, granted_on) VALUES (?, ?, ?, ?)";
        self.execute(sql, params![session.as_str(), tool, to_json(card), granted_on.as_str()]).map(drop)
    }

    pub fn end_allowance(&self, session: &SessionId, tool: &str) -> Result<()> {
        self.execute("DELETE FROM allowances WHERE session = ? AND tool = ?", [session.as_str(), tool]).map(drop)
    }

    /// Returns the tool as it was when it was allowed, and the call on which the allowance was granted.
    pub fn allowance(&self, session: &SessionId, tool: &str) -> Result<Option<(ToolCard, CallId)>> {
        let sql = "SELECT card, granted_on FROM allowances WHERE session = ? AND tool = ?";
        self.row(sql, [session.as_str(), tool], |row| Ok((json_column(row, 0)?, id_column(row, 1)?)))
    }

    /// Returns the fingerprint that each of a server's tools had when the user let it run without approval.
    pub fn accepted_fingerprints(&self, server: &str) -> Result<HashMap<String, String>> {
        let rows = self.rows("SELECT tool, fingerprint FROM lifted WHERE server = ?", [server], |row| {
            <(String, String)>::try_from(row)
        });
        rows.map(HashMap::from_iter)
    }

    /// Records the fingerprint of a tool that may run without approval. `None` removes the record.
    pub fn set_accepted_fingerprint(&self, server: &str, tool: &str, fingerprint: Option<&str>) -> Result<()> {
        match fingerprint {
            Some(it) => self.execute(
                "INSERT OR REPLACE INTO lifted (server, tool, fingerprint) VALUES (?, ?, ?)",
                [server, tool, it],
            ),
            None => self.execute("DELETE FROM lifted WHERE server = ? AND tool = ?", [server, tool]),
        }
        .map(drop)
    }

    pub fn allowed_tools(&self, session: &SessionId) -> Result<Vec<String>> {
        self.rows("SELECT tool FROM allowances WHERE session = ? ORDER BY tool", [session.as_str()], |row| row.get(0))
    }
}
