//! What the log knows about a call when it is judged.

use countersign_types::{AskReason, CallId, Duplicate, Review, ToolCard};
use serde_json::Value;

use super::changes::Seen;
use super::limit::Earlier;
use crate::provenance::Provenance;

/// `Evidence` is what the log says about a call. It is read in the transaction that would start the call.
#[derive(Default)]
pub struct Evidence {
    /// Where each of the call's values appears in its session.
    pub provenance: Provenance,
    /// For each of the tool's limits, what the other calls add up to. A limit without a total cannot be evaluated.
    pub totals: Vec<Earlier>,
    pub review: Option<Review>,
    pub duplicate: Option<Duplicate>,
    pub allowance: Option<Allowance>,
    /// This is a person's approval that has not been used yet.
    pub approval: Option<Approval>,
    /// This is true if another call of the same tool has been running at any time since this call was screened.
    pub is_screening_outdated: bool,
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
    pub seen: Seen,
}
