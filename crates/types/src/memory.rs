//! The memories and documents that an agent can recall.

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
        /// The untrusted documents, pages and tools that the chat had read by then. Older memories lack this list.
        untrusted: Option<Vec<String>>,
    },
    Person {
        by: Actor,
    },
    /// The passage came from a document. `place` is a position in it, such as "page 3" or "line 12".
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
    /// The title of the session in which the memory was made, unless that session has been deleted.
    pub session_title: Option<String>,
    pub edited_by: Option<Actor>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DocumentRow {
    pub id: i64,
    pub name: String,
    /// The path of the document's file, if it is known. The desktop window learns only a file's name.
    pub path: Option<String>,
    pub at: Millis,
    pub passages: u32,
}
