//! Backups, and the checks of `countersign doctor`.

use countersign_types::Millis;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Backup {
    pub path: String,
    pub made_at: Millis,
    /// The version of Countersign that made the backup.
    pub version: String,
    pub sessions: u32,
    pub files: u32,
    pub bytes: u64,
    /// The items in the home that a backup cannot hold, such as links.
    pub left_out: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Restored {
    pub backup: Backup,
    /// The path of a backup of the home's earlier contents, or of a folder if a backup could not hold them all.
    pub kept: Option<String>,
    /// The number of calls that were open in the backup, and whose ending was found in the home's audit log.
    pub settled_calls: u32,
    /// The number of open calls that may have run since the backup. They wait for a person.
    pub unknown_calls: u32,
    /// What the user should know, as sentences.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DoctorReport {
    /// True if none of the findings is a fault.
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
    /// What the user can do about the finding. Each fault has a remedy.
    pub remedy: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Ok,
    /// The finding is worth knowing, but nothing is broken.
    Note,
    Fault,
}
