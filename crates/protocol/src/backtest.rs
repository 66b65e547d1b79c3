//! How past calls would fare under a tool's rules. No gated tool runs, and nothing is stored.

use countersign_types::{CallId, Flag, Millis, SessionId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::briefing::BriefingView;

/// A real call of a tool, to build rules on.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ExampleCall {
    pub call: CallId,
    pub at: Millis,
    /// The arguments, which are a JSON object, as text.
    pub arguments: String,
    /// The user's message that began the call's turn.
    pub message: String,
}

/// What the gate does with a call before any person decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GateResult {
    /// The call ran unasked.
    Ran,
    Asked,
    Denied,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct BacktestRow {
    pub call: CallId,
    pub session: SessionId,
    pub at: Millis,
    /// The arguments as the caller wrote them.
    pub arguments: String,
    pub title: Option<String>,
    pub then: GateResult,
    pub now: GateResult,
    /// The flags that the call would have. For a call that would be denied, they include the reason.
    pub flags: Vec<Flag>,
    /// The rules need a fact that was not stored with the call, and that was not looked up now.
    pub lacks_facts: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Backtest {
    /// The calls, oldest first.
    pub calls: Vec<BacktestRow>,
}

/// One call under rules that are being written.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RulesPreview {
    pub result: GateResult,
    pub flags: Vec<Flag>,
    /// `checks` is in the order of the entry's checks and then its limits.
    pub briefing: BriefingView,
}
