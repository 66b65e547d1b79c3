//! Stores the calls that ran or may have run, for the ledger and for limits. They stay when their session is deleted.

use std::ops::{ControlFlow, Range};

use countersign_types::{CallId, Fact, Millis, Money, Outcome, Result, SessionId, Signer};
use rusqlite::{Row, params};

use crate::open::LEDGER_FORMAT;
use crate::{Tx, id_column, json_column, to_json};

/// The parameter ?2 says whether the calls' facts are read too, which takes much longer.
const SELECT: &str = "SELECT call, session, tool, at, outcome, signer, amount, title, arguments,
    coalesce(CASE WHEN ?2 THEN (SELECT facts FROM sent_facts WHERE sent_facts.call = sent_calls.call) END, '[]')
    FROM sent_calls";

/// The conditions of a [`LedgerQuery`], whose parameters are 1 to 4.
const IN_LEDGER: &str = r#"at >= ?1 AND at < ?2 AND (?3 IS NULL OR +tool = ?3) AND signer != 'null'
    AND NOT (?4 AND signer LIKE '{"type":"person"%')"#;

#[derive(Clone, Debug, PartialEq)]
pub struct SentCall {
    pub call: CallId,
    pub session: SessionId,
    pub tool: String,
    pub at: Millis,
    pub outcome: Outcome,
    /// A call without a signer counts towards limits, and is not in the ledger.
    pub signer: Option<Signer>,
    pub amount: Option<Money>,
    pub title: Option<String>,
    pub arguments: String,
    pub facts: Vec<Fact>,
}

pub struct LedgerQuery<'a> {
    pub times: Range<Millis>,
    pub tool: Option<&'a str>,
    /// Leave out the calls that a person signed.
    pub only_unseen: bool,
}

/// What the ledger's totals need of a call.
pub struct LedgerEntry {
    pub at: Millis,
    pub outcome: Outcome,
    pub amount: Option<Money>,
}

impl Tx<'_> {
    pub fn save_sent_call(&self, sent: &SentCall) -> Result<()> {
        let SentCall { call, session, tool, at, outcome, signer, amount, title, arguments, facts } = sent;
        self.execute(
            "INSERT INTO sent_calls (call, session, tool, at, outcome, signer, amount, title, arguments)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
             ON CONFLICT DO UPDATE SET at = ?4, outcome = ?5, signer = ?6, amount = ?7, title = ?8, arguments = ?9",
            params![
                call.as_str(),
                session.as_str(),
                tool,
                at,
                to_json(outcome),
                to_json(signer),
                to_json(amount),
                title,
                arguments
            ],
        )?;
        if !facts.is_empty() {
            let sql = "INSERT INTO sent_facts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET facts = ?2 WHERE facts != ?2";
            self.execute(sql, [call.as_str(), &to_json(facts)])?;
        }
        self.queue_for_limits(tool, call)
    }

    /// Returns false if the call is not stored.
    pub fn set_sent_outcome(&self, call: &CallId, outcome: Outcome) -> Result<bool> {
        Ok(self.execute("UPDATE sent_calls SET outcome = ? WHERE call = ?", [&to_json(&outcome), call.as_str()])? > 0)
    }

    /// Removes a call that is proven to have had no effect.
    pub fn delete_sent_call(&self, tool: &str, call: &CallId) -> Result<()> {
        self.execute("DELETE FROM sent_calls WHERE call = ?", [call.as_str()])?;
        self.queue_for_limits(tool, call)
    }

    pub fn sent_call(&self, call: &CallId, with_facts: bool) -> Result<Option<SentCall>> {
        self.row(&format!("{SELECT} WHERE call = ?1"), params![call.as_str(), with_facts], sent_call)
    }

    /// Returns a tool's calls, or else all calls, oldest first. A database of an older format has none.
    pub fn sent_calls(&self, tool: Option<&str>, with_facts: bool) -> Result<Vec<SentCall>> {
        if self.format()? < LEDGER_FORMAT {
            return Ok(vec![]);
        }
        self.rows(
            &format!("{SELECT} WHERE ?1 IS NULL OR tool = ?1 ORDER BY at, rowid"),
            params![tool, with_facts],
            sent_call,
        )
    }

    /// Adds the past calls that were copied from a database of an older format, and has all limits count afresh.
    pub fn complete_sent_calls(&self) -> Result<()> {
        self.execute(include_str!("../migrations/6-ledger-fill.sql"), [])?;
        self.execute("DELETE FROM limits", []).map(drop)
    }

    /// Returns a page of the ledger, newest first. The calls come without their facts.
    pub fn ledger_page(&self, query: &LedgerQuery, offset: u32, limit: u32) -> Result<Vec<SentCall>> {
        let sql = format!(
            "SELECT call, session, tool, at, outcome, signer, amount, title, arguments, '[]' FROM sent_calls
             WHERE {IN_LEDGER} ORDER BY at DESC, rowid DESC LIMIT ?5 OFFSET ?6"
        );
        self.rows(
            &sql,
            params![query.times.start, query.times.end, query.tool, query.only_unseen, limit, offset],
            sent_call,
        )
    }

    /// Visits each row of the ledger, newest first.
    pub fn each_ledger_entry(&self, query: &LedgerQuery, mut visit: impl FnMut(LedgerEntry)) -> Result<()> {
        let sql = format!("SELECT at, outcome, amount FROM sent_calls WHERE {IN_LEDGER} ORDER BY at DESC");
        self.each_row(&sql, params![query.times.start, query.times.end, query.tool, query.only_unseen], |row| {
            visit(LedgerEntry { at: row.get(0)?, outcome: json_column(row, 1)?, amount: json_column(row, 2)? });
            Ok(ControlFlow::Continue(()))
        })
    }

    pub fn tools_in_ledger(&self) -> Result<Vec<String>> {
        let sql = "SELECT tool FROM (SELECT DISTINCT tool FROM sent_calls) AS tools
                   WHERE EXISTS (SELECT 1 FROM sent_calls WHERE tool = tools.tool AND signer != 'null') ORDER BY tool";
        self.rows(sql, [], |row| row.get(0))
    }
}

fn sent_call(row: &Row) -> rusqlite::Result<SentCall> {
    Ok(SentCall {
        call: id_column(row, 0)?,
        session: id_column(row, 1)?,
        tool: row.get(2)?,
        at: row.get(3)?,
        outcome: json_column(row, 4)?,
        signer: json_column(row, 5)?,
        amount: json_column(row, 6)?,
        title: row.get(7)?,
        arguments: row.get(8)?,
        facts: json_column(row, 9)?,
    })
}
