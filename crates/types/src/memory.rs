use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{CallId, SessionId, Signer, TurnNumber};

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
        by: Signer,
    },
    /// `place` is such as "page 3" or "line 12".
    Document {
        name: String,
        place: String,
    },
}
