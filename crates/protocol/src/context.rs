//! The views of what a model is sent, and of the summaries that shorten it.

use countersign_types::{Actor, Millis, Plan, Seq};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A summary that the model is sent in place of the messages that it covers. Nothing is deleted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct CheckpointView {
    pub seq: Seq,
    pub at: Millis,
    pub summary: String,
    /// The last event that the summary covers. Compare it with a turn's `seq` or a step's `request`.
    pub through: Seq,
    /// The summary covers one part of a long history, and the next checkpoint includes it.
    pub is_partial: bool,
    /// The summary reached the output limit, so its end may be missing.
    pub is_cut_short: bool,
    pub corrected_by: Option<Actor>,
}

/// What the model is sent next. Sizes are in tokens.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ContextView {
    /// The context window, or `None` until it is set, listed by the provider, or learnt from an overflow.
    pub context_window: Option<u64>,
    /// The provider's last count, plus an estimate of what is new.
    pub used: u64,
    pub summarizes_at: Option<u64>,
    /// One part of each kind. A part that is not sent has no text.
    pub parts: Vec<ContextPart>,
    /// The current checkpoint, which is the only one that can be corrected.
    pub checkpoint: Option<Seq>,
    pub can_summarize: bool,
    /// The newest plan of any turn in the conversation. A plan with no steps has been dropped.
    pub plan: Option<Plan>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ContextPart {
    pub kind: ContextKind,
    /// The part's estimated size. The estimates need not add up to `used`.
    pub tokens: u64,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ContextKind {
    Instructions,
    Tools,
    Summary,
    /// The gated calls that the summary covers, from the log.
    PastCalls,
    /// The plan, where the summary covers the call that set it.
    Plan,
    /// What `recall` returned, as far as it is still sent.
    Memory,
    Messages,
}
