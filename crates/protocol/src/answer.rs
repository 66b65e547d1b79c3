//! Structured answers.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::FieldValue;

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
