use countersign_types::{Author, CallId, Millis, Outcome, Seq, Status, TurnNumber, Usage};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct TurnTrace {
    pub number: TurnNumber,
    pub message: String,
    pub status: Status,
    pub is_copy: bool,
    /// The turn's own comes first, and each is followed by those within it.
    pub spans: Vec<Span>,
}

/// A stretch of a turn's time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Span {
    /// Unique in its turn.
    pub id: String,
    pub parent: Option<String>,
    pub depth: u32,
    pub kind: SpanKind,
    /// An agent, a model, a tool, or what came of a check or a wait.
    pub label: String,
    pub agent: String,
    pub start: Millis,
    /// `None` while it lasts, or if the process ended during it.
    pub end: Option<Millis>,
    pub has_failed: bool,
    /// The call that it is or is a part of, with that call's tool and outcome.
    pub call: Option<CallId>,
    pub tool: Option<String>,
    pub outcome: Option<Outcome>,
    /// For a request or a summary.
    pub request: Option<Seq>,
    pub author: Option<Author>,
    pub first_token_ms: Option<u64>,
    pub usage: Option<Usage>,
    pub usd: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SpanKind {
    /// Its outcome is `no_call_decided`, where that is so.
    #[default]
    Turn,
    Request,
    Summary,
    /// The pause before a failed request is tried again.
    Retry,
    Call,
    Check,
    Precheck,
    /// For a person.
    Wait,
    Run,
    Delegate,
}

/// A request beside the one before it in its run.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RequestDiff {
    pub previous: Seq,
    /// The hunks of a unified diff of the two indented bodies, with no header. It is empty for a plain retry.
    pub diff: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TelemetryView {
    /// From the config: the receiver's address, and whether text is sent too.
    pub endpoint: Option<String>,
    pub content: bool,
    /// The environment variable that overrides the address, or that turns the export off.
    pub overridden_by: Option<String>,
    /// What holds, with the environment taken into account.
    pub is_on: bool,
    pub sends_content: bool,
    /// Why this process's last export failed, if it did.
    pub failure: Option<String>,
}
