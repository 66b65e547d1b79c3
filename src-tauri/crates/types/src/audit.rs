use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AskReason, CallId, Decision, Ending, Millis, SessionId, Signer, Warrant};

/// A decision, or a step of a gated run. It outlives its session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct AuditEntry {
    pub at: Millis,
    pub session: SessionId,
    pub call: CallId,
    pub tool: String,
    /// The agent that asked, after those that gave it its task.
    #[serde(default)]
    pub agents: Vec<String>,
    /// JSON text, as the model wrote it.
    pub arguments: String,
    /// What a person put in its place, which is then what runs.
    pub edited_arguments: Option<String>,
    pub fact: AuditFact,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum AuditFact {
    Decided {
        decision: Decision,
        by: Signer,
        /// The call had started before, and its outcome was unknown.
        in_doubt: bool,
        /// Why the person was asked, and what the precheck had told them.
        reasons: Vec<AskReason>,
        precheck: Option<String>,
        /// The flags that it carried.
        ungrounded: Vec<String>,
        duplicate_of: Option<CallId>,
    },
    /// A `deny` rule or a precheck stopped it.
    Refused {
        message: String,
    },
    Started {
        target: String,
        warrant: Warrant,
    },
    Finished {
        ending: Ending,
        result: String,
    },
}
