use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A wire format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    OpenaiChat,
    OpenaiResponses,
    Anthropic,
    Gemini,
}

/// The name of the built-in provider that plays scenes in place of a model.
pub const REHEARSAL: &str = "rehearsal";

/// Whom a request went to. Provider state goes back only to an equal author.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Author {
    pub provider: String,
    pub format: Format,
    pub model: String,
}

impl Author {
    /// Whether its replies count towards tokens, cost and timings. The rehearsal's replies do not.
    pub fn is_metered(&self) -> bool {
        self.provider != REHEARSAL
    }
}

/// What an agent may ask of its model. What is unset is not sent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct ModelOptions {
    pub max_output_tokens: Option<u32>,
    pub temperature: Option<f64>,
    pub reasoning_effort: Option<Effort>,
    pub tool_choice: Option<ToolChoice>,
    /// Lets the provider search the web by itself, outside the gate.
    pub web_search: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    None,
    Minimal,
    Low,
    Medium,
    High,
    Xhigh,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ToolChoice {
    Auto,
    /// The first reply to a message must call a tool. Later ones are free, or no turn could end.
    Required,
    None,
}

/// A model that a provider lists.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct ModelInfo {
    pub id: String,
    pub context_window: Option<u64>,
}

/// US dollars for a million tokens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub input: f64,
    pub output: f64,
    /// For input read from the cache. Unset, it costs as much as other input.
    pub cached_input: Option<f64>,
    /// For input written to the cache. Unset, it costs as much as other input.
    pub cache_write: Option<f64>,
}
