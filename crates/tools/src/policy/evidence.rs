//! What the log knows about a call when it is judged.

use countersign_types::{AskReason, CallId, Duplicate, Origin, Precheck, ToolCard};
use serde_json::Value;

/// What the log says about a call, read in the transaction that would start it.
#[derive(Default)]
pub struct Evidence {
    /// Where the call's values appear in its session.
    pub origins: Vec<Origin>,
    pub duplicate: Option<Duplicate>,
    pub allowance: Option<Allowance>,
    /// A person's yes that has not been used yet.
    pub approval: Option<Approval>,
    /// Another call of the tool has been running at some time since this call's precheck began.
    pub is_precheck_outdated: bool,
}

/// A person has allowed the tool for the session.
pub struct Allowance {
    /// The tool as it was then.
    pub card: ToolCard,
    pub granted_on: CallId,
}

/// A person's yes to one call, with all that they were shown.
pub struct Approval {
    pub call: CallId,
    pub card: ToolCard,
    pub arguments: Value,
    pub reasons: Vec<AskReason>,
    pub precheck: Option<Precheck>,
    /// The precheck's fields whose change a person has been asked about before. A clock would otherwise ask for ever.
    pub changing_fields: Vec<String>,
}
