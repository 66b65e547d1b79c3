//! What a person is shown in order to decide a call.

use countersign_types::{Flag, Image, Refusal};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::call::{DuplicateView, PrecheckView};
use crate::turn::CallView;

/// A call that waits for a person, with what led to it.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct PendingCall {
    pub call: CallView,
    pub title: String,
    pub agent: String,
    /// The user's message that began its turn.
    pub message: String,
}

/// All that is known of one call.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct CallDetail {
    pub call: CallView,
    /// What happened in order, then what is still ahead.
    pub stages: Vec<Stage>,
    /// The schema that it was held against, not today's.
    pub schema: Option<Value>,
    /// The tool's whole answer, of up to 8 MiB, where the model was told only part.
    pub whole_result: Option<String>,
    pub images: Vec<Image>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Stage {
    pub label: String,
    pub state: StageState,
    /// Such as who decided.
    pub note: Option<String>,
    pub duration_ms: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StageState {
    Passed,
    Failed,
    /// It ended without a clear answer.
    Unknown,
    Current,
    Ahead,
    /// It will never happen.
    Skipped,
}

/// What a waiting call would meet with other arguments, or with its own as things are now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct EditPreview {
    /// By its schema, `deny` or its precheck.
    pub refusal: Option<Refusal>,
    pub precheck: Option<PrecheckView>,
    pub flags: Vec<Flag>,
    pub duplicate: Option<DuplicateView>,
}
