use std::collections::BTreeMap;

use countersign_types::{CallId, Millis, Outcome, Seq, SessionId, TurnNumber};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Spend;

/// The figures of a stretch of days. Forks' copies, replays and test runs are not in them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Insights {
    pub all: Figures,
    /// Most calls first, up to 100. A tool has no requests.
    pub tools: Vec<(String, Figures)>,
    /// Each is named `provider/model`.
    pub models: Vec<(String, Figures)>,
    /// One for each day that was asked for.
    pub days: Vec<Figures>,
    /// Most faults first, up to 100.
    pub parameters: Vec<ParameterErrors>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Figures {
    /// Only those that occurred. `no_call_decided` counts turns.
    pub outcomes: BTreeMap<Outcome, u32>,
    /// Calls that failed validation, and those of them whose tool the model's next reply called validly.
    pub invalid: u32,
    pub repaired: u32,
    /// Calls whose first answer from a person was yes, and no.
    pub approved: u32,
    pub declined: u32,
    /// How long those waited for it.
    pub wait: Option<Times>,
    /// Of the tools' runs.
    pub run_time: Option<Times>,
    /// Of the replies of real models, summaries included.
    pub latency: Option<Times>,
    pub first_token: Option<Times>,
    pub spend: Spend,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Times {
    pub median_ms: i64,
    pub p95_ms: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ParameterErrors {
    pub tool: String,
    /// A JSON pointer, with `*` for any place in a list.
    pub parameter: String,
    pub calls: u32,
    /// What the newest of them was told.
    pub example: String,
}

/// What is behind a figure.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct InsightFilter {
    pub from: Millis,
    /// Not included.
    pub to: Millis,
    pub tool: Option<String>,
    pub model: Option<String>,
    pub outcome: Option<Outcome>,
    pub parameter: Option<String>,
    pub only: Option<InsightPart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum InsightPart {
    Repaired,
    Unrepaired,
    Approved,
    Declined,
    /// Both of the last two, the longest wait first.
    Decided,
    /// The calls that ran, the slowest first.
    Runs,
    /// Not calls but models' replies, the slowest first.
    SlowReplies,
    /// The same, the dearest first.
    CostlyReplies,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct InsightRows {
    pub total: u32,
    /// Up to 200. Newest first, unless `only` says otherwise.
    pub rows: Vec<InsightRow>,
}

/// A call, or else a reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct InsightRow {
    pub session: SessionId,
    pub title: String,
    pub turn: TurnNumber,
    pub at: Millis,
    pub request: Seq,
    pub agent: String,
    pub model: String,
    pub call: Option<CallId>,
    pub tool: Option<String>,
    pub outcome: Option<Outcome>,
    /// The start of its arguments, as a person left them.
    pub arguments: String,
    /// Of a call's run, or of a reply.
    pub duration_ms: Option<i64>,
    pub wait_ms: Option<i64>,
    pub usd: Option<f64>,
}
