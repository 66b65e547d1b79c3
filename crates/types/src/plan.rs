//! The plan that a model keeps with `update_plan`.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Plan {
    /// In order. An empty list drops the plan.
    #[schemars(length(max = 50))]
    pub steps: Vec<PlanStep>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct PlanStep {
    #[schemars(length(min = 1, max = 300))]
    pub text: String,
    pub status: PlanStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum PlanStatus {
    Pending,
    InProgress,
    Done,
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|PlanStep { text, status }| match status {
            PlanStatus::Pending => writeln!(f, "- [ ] {text}"),
            PlanStatus::InProgress => writeln!(f, "- [ ] {text} (in progress)"),
            PlanStatus::Done => writeln!(f, "- [x] {text}"),
        })
    }
}
