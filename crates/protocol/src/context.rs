use countersign_types::{Actor, Millis, Plan, Seq};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// From here on the model is sent this summary, in place of what it covers. Nothing is deleted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct CheckpointView {
    pub seq: Seq,
    pub at: Millis,
    pub summary: String,
    /// It covers the messages and steps up to this event. A turn's `seq` and a step's `request` compare with it.
    pub through: Seq,
    /// It is one part of a long history, and the next checkpoint takes it in.
    pub is_partial: bool,
    /// It reached the output limit, so its end may be missing.
    pub is_cut_short: bool,
    pub corrected_by: Option<Actor>,
}

/// What the model is sent next. Sizes are in tokens.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ContextView {
    /// `None` until it is set, listed by the provider, or learnt from an overflow.
    pub context_window: Option<u64>,
    /// The provider's last count, plus an estimate of what is new.
    pub used: u64,
    pub summarizes_at: Option<u64>,
    /// One of each kind. One that is not sent has no text.
    pub parts: Vec<ContextPart>,
    /// The checkpoint that holds now, which alone can be corrected.
    pub checkpoint: Option<Seq>,
    pub can_summarize: bool,
    /// The newest of the conversation, from whichever turn. One with no steps has been dropped.
    pub plan: Option<Plan>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ContextPart {
    pub kind: ContextKind,
    /// An estimate, so the parts need not add up to `used`.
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
    Ledger,
    /// The plan, where the summary covers the call that set it.
    Plan,
    /// What `recall` returned, as far as it is still sent.
    Memory,
    Messages,
}
