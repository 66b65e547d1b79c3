use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Actor, AskReason, CallId, Decision, Ending, Flag, Millis, SessionId, StopCause, Warrant};

/// A decision, a step of a gated run, or a change to a gate. It outlives its session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct AuditEntry {
    pub at: Millis,
    /// A change to a gate has neither a session nor a call.
    pub session: Option<SessionId>,
    pub call: Option<CallId>,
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
        by: Actor,
        /// The call had started before, and its outcome was unknown.
        in_doubt: bool,
        /// Why the person was asked, and what the precheck had told them.
        reasons: Vec<AskReason>,
        precheck: Option<String>,
        /// Older entries lack it, and have only the next two.
        #[serde(default)]
        flags: Vec<Flag>,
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
        /// It failed, and nothing proves that it had not done its work by then.
        #[serde(default)]
        may_have_acted: bool,
    },
    /// It had waited for a person, and ended without running.
    Cancelled {
        cause: StopCause,
        flags: Vec<Flag>,
    },
    /// Both policies are in words. There is none before for a tool that is new.
    PolicyChanged {
        before: Option<String>,
        after: String,
        /// `None` for a change that was made in the file.
        by: Option<Actor>,
    },
}
