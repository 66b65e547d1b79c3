//! The views of a delegate's work, each agent's cost, and structured answers.

use countersign_types::Plan;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{CheckpointView, FieldValue, Spend, StepView};

/// A delegate's work on one task. The outcome of the call that gave the task says whether it is over.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RunView {
    pub agent: String,
    /// The task that the delegate was given.
    pub message: String,
    pub steps: Vec<StepView>,
    pub summary_requests: Vec<StepView>,
    pub checkpoints: Vec<CheckpointView>,
    pub plan: Option<Plan>,
}

/// One agent's part of a turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Share {
    pub agent: String,
    pub spend: Spend,
    /// The total time of the agent's model and tools. Waits for people and for delegates are not counted.
    pub duration_ms: i64,
}

/// An answer that meets its agent's `output_schema`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct AnswerView {
    /// The answer as indented JSON.
    pub json: String,
    /// The answer as CSV, with a row for each item of a list. Cells are escaped so that none is read as a formula.
    pub csv: String,
    pub value: FieldValue,
    /// The answer as a table, if it is a list or holds only a list. Any other answer is best shown as a form.
    pub table: Option<Table>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}
