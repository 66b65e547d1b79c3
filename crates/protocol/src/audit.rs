//! The types with which a front end reads, checks and exports the audit log.

use countersign_types::{AuditEntry, Millis};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Chooses which audit entries to read. A field that is unset matches every entry.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct AuditFilter {
    /// Text to look for in any value of an entry, whatever its letter case.
    pub text: Option<String>,
    pub tool: Option<String>,
    pub kind: Option<AuditKind>,
    pub from: Option<Millis>,
    /// The end of the period. An entry at exactly this time is left out.
    pub until: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AuditKind {
    Approved,
    /// The call was approved with other arguments than the model asked for.
    Edited,
    Rejected,
    /// A person confirmed an unknown outcome. `MovedOn` and `SentAgain` are the other two answers to one.
    Confirmed,
    MovedOn,
    SentAgain,
    /// A `deny` rule or a precheck stopped the call.
    Refused,
    Started,
    Executed,
    Failed,
    Unknown,
    Cancelled,
    PolicyChanged,
    Noted,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct AuditRow {
    /// The entry's position in the log, counted from 1.
    pub number: i64,
    pub hash: String,
    /// The entry's exact text, which the hash covers.
    pub text: String,
    /// The parsed entry. This and `kind` are `None` if the text is damaged, and such a row matches every filter.
    pub entry: Option<AuditEntry>,
    pub kind: Option<AuditKind>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct AuditPage {
    /// The matching entries, newest first.
    pub rows: Vec<AuditRow>,
    pub has_more: bool,
    /// The hash of the newest entry in the whole log, whatever the filter is.
    pub newest_hash: Option<String>,
    pub tools: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct AuditCheck {
    pub ok: bool,
    /// The number of entries that are intact, counted from the first.
    pub entries: i64,
    /// The hash of the last intact entry.
    pub newest_hash: Option<String>,
    /// What is wrong, in a sentence.
    pub problem: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AuditFormat {
    Jsonl,
    Csv,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Exported {
    pub path: String,
    pub entries: u64,
}
