use countersign_types::Plan;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{CheckpointView, FieldValue, Spend, StepView};

/// A delegate's work on one task. The outcome of the call that gave the task says whether it is over.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RunView {
    pub agent: String,
    /// The task.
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
    /// The time of its model and of its own tools, summed. Waits for people and delegates are not in it.
    pub duration_ms: i64,
}

/// An answer that meets its agent's `output_schema`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct AnswerView {
    /// Indented.
    pub json: String,
    /// A row for each item of a list, or else one. No cell is a formula to a spreadsheet.
    pub csv: String,
    pub value: FieldValue,
    /// Set if it is a list, or holds nothing but one. Any other is best shown as a form.
    pub table: Option<Table>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}
