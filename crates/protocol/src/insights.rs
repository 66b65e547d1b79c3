//! Statistics about calls and replies, and the rows behind them.

use std::collections::BTreeMap;

use countersign_types::{CallId, Millis, Outcome, Seq, SessionId, TurnNumber};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Spend;

/// The statistics of a range of days. They leave out turns copied into forks, replays and test runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Insights {
    pub all: Figures,
    /// The figures of up to 100 tools, with the most called first. A tool has no figures about requests.
    pub tools: Vec<(String, Figures)>,
    /// The figures of each model, under the name `provider/model`.
    pub models: Vec<(String, Figures)>,
    /// The figures of each day that was asked for.
    pub days: Vec<Figures>,
    /// Up to 100 parameters that failed validation, with the most frequent first.
    pub parameters: Vec<ParameterErrors>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Figures {
    /// The count of each outcome that occurred. `no_call_decided` counts turns, not calls.
    pub outcomes: BTreeMap<Outcome, u32>,
    /// The number of calls that failed validation. `repaired` counts those that the model's next reply corrected.
    pub invalid: u32,
    pub repaired: u32,
    /// The number of calls that a person first approved. `declined` counts those that a person first rejected.
    pub approved: u32,
    pub declined: u32,
    /// How long calls waited for a person's first decision.
    pub wait: Option<Times>,
    /// How long the tools took to run.
    pub run_time: Option<Times>,
    /// How long real models took to reply, including requests for a summary.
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
    /// The validation message of the newest such call.
    pub example: String,
}

/// Chooses the calls or replies behind one figure.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct InsightFilter {
    pub from: Millis,
    /// The end of the period. A row at exactly this time is left out.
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
    /// The calls that were approved or declined, with the longest wait first.
    Decided,
    /// The calls that ran, the slowest first.
    Runs,
    /// The replies of models, with the slowest first.
    SlowReplies,
    /// The replies of models, with the most expensive first.
    CostlyReplies,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct InsightRows {
    pub total: u32,
    /// Up to 200 rows. The newest comes first, unless the filter's `only` gives another order.
    pub rows: Vec<InsightRow>,
}

/// One call or one reply that counts towards a figure.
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
    /// The start of the call's arguments, after any edit by a person.
    pub arguments: String,
    /// How long the call's run or the reply took.
    pub duration_ms: Option<i64>,
    pub wait_ms: Option<i64>,
    pub usd: Option<f64>,
}
