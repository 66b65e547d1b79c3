use countersign_types::{AuditEntry, Millis};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Which audit entries to read. What is unset lets all through.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct AuditFilter {
    /// Found in any value of an entry, whatever its letter case.
    pub text: Option<String>,
    pub tool: Option<String>,
    pub kind: Option<AuditKind>,
    pub from: Option<Millis>,
    /// Not included.
    pub until: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AuditKind {
    Approved,
    /// Approved with other arguments than the model asked for.
    Edited,
    Rejected,
    /// Of an unknown outcome: it did happen; move on; send it again.
    Confirmed,
    MovedOn,
    SentAgain,
    /// By a `deny` rule or a precheck.
    Refused,
    Started,
    Executed,
    Failed,
    Unknown,
    Cancelled,
    PolicyChanged,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct AuditRow {
    /// From 1.
    pub number: i64,
    pub hash: String,
    /// The entry's exact text, which the hash covers.
    pub text: String,
    /// Both are `None` if the text is damaged. Such a row passes each filter.
    pub entry: Option<AuditEntry>,
    pub kind: Option<AuditKind>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct AuditPage {
    /// Newest first.
    pub rows: Vec<AuditRow>,
    pub has_more: bool,
    /// Of the whole log, whatever the filter.
    pub newest_hash: Option<String>,
    pub tools: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct AuditCheck {
    pub ok: bool,
    /// How many entries hold, from the first on.
    pub entries: i64,
    /// The hash of the last of them.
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
