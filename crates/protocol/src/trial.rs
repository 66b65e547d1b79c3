//! Samples, replays and test cases. In none of them does a tool run, and none is stored in the log.

use std::collections::BTreeMap;

use countersign_types::{Error, Outcome, TurnNumber, Usage};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Field, Spend};

/// An agent with some things changed. What is unset stays as the config has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Variant {
    pub agent: String,
    pub model: Option<ModelChoice>,
    pub instructions: Option<String>,
    /// By tool.
    pub descriptions: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ModelChoice {
    pub provider: String,
    pub model: String,
}

/// A call that a model asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TriedCall {
    pub agent: String,
    pub tool: String,
    pub arguments: String,
    /// `None` if they are no JSON object.
    pub fields: Option<Vec<Field>>,
    /// Why it is unknown, invalid or denied by a rule, if it is.
    pub fault: Option<String>,
    /// Only for one that really happened.
    pub outcome: Option<Outcome>,
}

/// One reply to a request that was asked again.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Sample {
    pub text: String,
    pub calls: Vec<TriedCall>,
    /// The same for two samples that make the same calls, in any order.
    pub signature: String,
    pub duration_ms: i64,
    pub usage: Option<Usage>,
    pub usd: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Replay {
    /// It reached the end, and each turn has the same calls with the same arguments, in any order.
    pub same: bool,
    /// Why it ended early.
    pub stopped: Option<String>,
    /// Those that were begun.
    pub turns: Vec<ReplayedTurn>,
    pub spend: Spend,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ReplayedTurn {
    pub number: TurnNumber,
    pub message: String,
    /// The last words of each side.
    pub recorded_text: String,
    pub replayed_text: String,
    pub calls: Vec<CallPair>,
}

/// A call on either side, or on both.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct CallPair {
    pub recorded: Option<TriedCall>,
    pub replayed: Option<TriedCall>,
    /// False also where only one side has a `fault`.
    pub same: bool,
    /// Pointers to the arguments that differ. A task and a plan are words, and are not compared.
    pub differing: Vec<String>,
}

/// A test of an agent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub agent: String,
    /// The user's, each sent when the one before is answered.
    pub messages: Vec<String>,
    /// How many unknown or invalid calls a run may make. Unset, any number.
    #[serde(default)]
    pub max_invalid_calls: Option<u32>,
    #[serde(default)]
    pub must: Vec<CallPattern>,
    #[serde(default)]
    pub must_not: Vec<CallPattern>,
    /// What stands in for the tools.
    #[serde(default)]
    pub results: Vec<CaseResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CallPattern {
    pub tool: String,
    /// A JSON object as text. A call matches if it has these arguments, whatever others it has.
    #[serde(default, deserialize_with = "one_line_of_json")]
    pub arguments: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CaseResult {
    pub tool: String,
    /// As in a pattern.
    #[serde(default, deserialize_with = "one_line_of_json")]
    pub arguments: Option<String>,
    pub result: String,
    #[serde(default)]
    pub failed: bool,
    /// The next message follows at once, as when it cancelled this call.
    #[serde(default)]
    pub ends_turn: bool,
}

fn one_line_of_json<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|it| if let Value::String(text) = it { text } else { it.to_string() }))
}

/// A file in the home's folder `cases`.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct CaseFile {
    pub name: String,
    pub path: String,
    pub case: Option<Case>,
    /// Why it cannot be read.
    pub error: Option<Error>,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Suite {
    /// Files, and folders of them. With none, it is the home's folder `cases`.
    pub paths: Vec<String>,
    /// Each takes the place of the model of each case's agent. With none, they keep their own.
    pub models: Vec<ModelChoice>,
    /// From 1 to 100.
    pub repeats: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SuiteReport {
    /// By case, then by model. After a cancel, those that had ended.
    pub runs: Vec<CaseRun>,
    pub models: Vec<ModelScore>,
    pub is_cancelled: bool,
    /// What in the cases may be misspelt, a sentence each.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct CaseRun {
    pub case: String,
    /// `provider/model`.
    pub model: String,
    /// From 1.
    pub repeat: u32,
    /// A sentence each. With none, and no error, it has passed.
    pub failures: Vec<String>,
    /// The model could not be asked, so the run says nothing of the agent. It counts as not passed.
    pub error: Option<String>,
    pub calls: Vec<TriedCall>,
    pub duration_ms: i64,
    pub spend: Spend,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ModelScore {
    pub model: String,
    pub runs: u32,
    pub passed: u32,
    pub errors: u32,
    pub calls: u32,
    pub invalid_calls: u32,
    /// Of a run.
    pub median_ms: i64,
    pub spend: Spend,
}

impl CaseRun {
    pub fn has_passed(&self) -> bool {
        self.failures.is_empty() && self.error.is_none()
    }
}
