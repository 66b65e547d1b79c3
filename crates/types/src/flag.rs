use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Something about a call that a person should know before it runs. Each flag takes its call to a person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Flag {
    pub kind: FlagKind,
    pub level: Level,
    /// A JSON pointer to the argument that it is about. `None` if it is about the whole call.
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
    /// Right calls often have it too.
    Note,
    /// The call is probably wrong.
    #[default]
    Warning,
}
