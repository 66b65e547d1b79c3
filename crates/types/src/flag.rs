//! The warnings and notes that a person sees before a call runs.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Something that a person should know before a call runs. A flagged call always waits for a person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Flag {
    pub kind: FlagKind,
    pub level: Level,
    /// A JSON pointer to the flagged argument, or `None` if the flag is about the whole call.
    pub at: Option<String>,
    pub says: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FlagKind {
    Ungrounded,
    Untrusted,
    Duplicate,
    /// The tool, or its precheck's result, is not what a person saw.
    Changed,
    BrokenRule,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// The call may well be right, since correct calls often have this flag too.
    Note,
    /// The call is probably wrong.
    #[default]
    Warning,
}
