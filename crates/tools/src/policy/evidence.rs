//! What the log knows about a call when it is judged.

use countersign_types::{AskReason, CallId, Duplicate, Origin, Precheck, ToolCard};
use serde_json::Value;

/// `Evidence` is what the log says about a call. It is read in the transaction that would start the call.
#[derive(Default)]
pub struct Evidence {
    /// The origins say where each of the call's values appears in its session.
    pub origins: Vec<Origin>,
    pub duplicate: Option<Duplicate>,
    pub allowance: Option<Allowance>,
    /// This is a person's approval that has not been used yet.
    pub approval: Option<Approval>,
    /// This is true if another call of the same tool has been running at any time since this call's precheck began.
    pub is_precheck_outdated: bool,
}

/// A person has allowed the tool for the session.
pub struct Allowance {
    /// The card describes the tool as it was when the person allowed it.
    pub card: ToolCard,
    pub granted_on: CallId,
}

/// An `Approval` records that a person approved one call, and everything that they were shown.
pub struct Approval {
    pub call: CallId,
    pub card: ToolCard,
    pub arguments: Value,
    pub reasons: Vec<AskReason>,
    pub precheck: Option<Precheck>,
    /// A person has already been asked about a change in these fields of the precheck's result. Later changes to them
    /// are ignored, or a timestamp would make us ask for ever.
    pub changing_fields: Vec<String>,
}
