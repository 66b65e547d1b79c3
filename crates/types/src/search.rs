//! The results of a search across sessions.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{CallId, Millis, SessionId, TurnNumber};

/// A place in a session that holds each of the words searched for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SearchHit {
    pub session: SessionId,
    pub title: String,
    pub agent: String,
    pub kind: HitKind,
    /// The turn that holds the match. For a match in the title, this is the session's last turn.
    pub turn: TurnNumber,
    /// The call that holds the match, if the match is in a call or a result.
    pub call: Option<CallId>,
    pub at: Millis,
    /// The words around the match, in order.
    pub excerpt: Vec<Fragment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum HitKind {
    Title,
    Message,
    Reply,
    Call,
    Result,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Fragment {
    pub text: String,
    pub is_match: bool,
}
