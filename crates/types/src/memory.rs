use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::id::Millis;
use crate::{Actor, CallId, SessionId, TurnNumber};

/// Where a memory or a passage came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum MemorySource {
    /// The model called `remember`.
    Call {
        session: SessionId,
        turn: TurnNumber,
        call: CallId,
        /// The untrusted documents, pages and tools that the chat had read by then. Older memories have no record.
        untrusted: Option<Vec<String>>,
    },
    Person {
        by: Actor,
    },
    /// `place` is such as "page 3" or "line 12".
    Document {
        name: String,
        place: String,
    },
}

/// A memory, or a passage of a document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct MemoryEntry {
    pub id: i64,
    pub text: String,
    pub at: Millis,
    pub source: MemorySource,
    /// Of the session that it was remembered in, unless that is deleted.
    pub session_title: Option<String>,
    pub edited_by: Option<Actor>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DocumentRow {
    pub id: i64,
    pub name: String,
    /// The file that it was read from, where that is known. A window is told only a file's name.
    pub path: Option<String>,
    pub at: Millis,
    pub passages: u32,
}
