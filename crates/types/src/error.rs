use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What went wrong, as a code to act on and a sentence to show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[error("{message}")]
#[ts(rename = "ApiError")]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    /// `config.toml` has a mistake.
    Config,
    /// The request itself is wrong, such as an empty message or an agent that does not exist.
    Usage,
    NotFound,
    /// The state has moved on, as when a call is already decided.
    Conflict,
    Storage,
    DiskFull,
    /// The home had a database, and it is gone or cannot be read. A restore or a fresh start is the way on.
    DataLost,
    /// The change was made, but a reader keeps the text that it removed in the database file for now.
    NotErased,
    Keychain,
    MissingKey,
    WrongKey,
    Unreachable,
    /// A reply broke off, fell silent or passed its limits.
    BrokenReply,
    RateLimited,
    /// The account is out of credit, or over an allowance that waiting does not restore.
    Quota,
    /// The request is larger than the model's window, or than the account may send at once.
    ContextOverflow,
    /// The provider no longer accepts reasoning that it made earlier.
    StaleReasoning,
    /// The provider refused a request that asked it to hold the answer to a schema. The next does not ask that.
    FormatRefused,
    /// Any other error that a provider reports.
    Provider,
    /// An MCP server did not start, or lacks a tool that the config names.
    Server,
    /// The turn reached a limit on cost, tokens or depth.
    Limit,
    /// The turn went round in a circle: the same failing call, answers that miss their schema, or handoffs.
    Repeating,
    /// The process that drove the session ended first.
    Interrupted,
}

impl ErrorCode {
    pub fn because(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into() }
    }
}

/// An error and its causes in one line. HTTP clients put the useful part last.
pub fn with_causes(error: &(dyn std::error::Error + 'static)) -> String {
    let mut causes: Vec<_> = std::iter::successors(Some(error), |it| it.source()).map(ToString::to_string).collect();
    causes.dedup();
    causes.join(": ")
}
