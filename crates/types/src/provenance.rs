use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{CallId, Level, TurnNumber};

/// Where one of a call's values appears. That it appears does not make it right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Origin {
    pub pointer: String,
    pub grounding: Grounding,
    /// How it is flagged, unless it is found.
    #[serde(default)]
    pub level: Level,
    /// What is flagged, where that is only a part of the value, such as an address within a text.
    #[serde(default)]
    pub part: Option<String>,
    /// The newest of each kind of place. Past the first 200 values of a call, none is kept.
    pub sources: Vec<Source>,
}

impl Origin {
    pub fn is_ungrounded(&self) -> bool {
        self.grounding == Grounding::Nowhere
    }
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Grounding {
    Found,
    /// Only a fetched page, a document or another untrusted tool supplied it.
    OnlyUntrusted,
    /// A number or identifier that appears nowhere.
    Nowhere,
}

/// A value as it was written somewhere, with the words around it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Source {
    pub place: Place,
    pub before: String,
    pub matched: String,
    pub after: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Place {
    /// The user's message that began this turn.
    Message {
        turn: TurnNumber,
    },
    /// What a person wrote when they edited this call.
    Decision {
        turn: TurnNumber,
        call: CallId,
    },
    Result {
        turn: TurnNumber,
        call: CallId,
        tool: String,
        untrusted: bool,
    },
    Instructions,
    /// The tool's schema or description.
    Schema,
}
