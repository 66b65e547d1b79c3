//! Structured answers.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::FieldValue;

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
