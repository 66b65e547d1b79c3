//! Backups, and the checks of `countersign doctor`.

use countersign_types::Millis;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Backup {
    pub path: String,
    pub made_at: Millis,
    /// Of the Countersign that made it.
    pub version: String,
    pub sessions: u32,
    pub files: u32,
    pub bytes: u64,
    /// What the home held that a backup cannot, such as links.
    pub left_out: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Restored {
    pub backup: Backup,
    /// What the home held before: a backup or, where none could hold it all, a folder.
    pub kept: Option<String>,
    /// Calls that were open in the backup, and whose ending the home's audit log knew.
    pub settled_calls: u32,
    /// Those that may have run since. They wait for a person.
    pub unknown_calls: u32,
    /// What the user should know, as sentences.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DoctorReport {
    /// No finding is a fault.
    pub ok: bool,
    pub version: String,
    pub home: String,
    pub logs: String,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Finding {
    pub subject: String,
    pub health: Health,
    pub detail: String,
    /// What to do. Each fault has one.
    pub remedy: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Ok,
    /// Worth knowing, and nothing is broken.
    Note,
    Fault,
}
