//! A session's summary, its queued messages and the status of a turn.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::id::{Millis, SessionId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SessionSummary {
    pub id: SessionId,
    pub title: String,
    pub agent: String,
    pub updated_at: Millis,
    /// How many of its calls wait for a person.
    pub waiting: u32,
    /// The session that this one was forked from or, if that was deleted, the nearest ancestor that remains.
    pub forked_from: Option<SessionId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct QueuedMessage {
    pub id: i64,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Done,
    Waiting,
    Running,
    Failed,
    StepLimit,
    Cancelled,
}

/// The name of the built-in agent that has every tool. The playground submits its calls under this name.
pub const PLAYGROUND: &str = "(playground)";
