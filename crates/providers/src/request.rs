use countersign_types::{Message, ModelOptions, ToolChoice, ToolSpec};
use serde_json::Value;

use crate::finish::RequestFacts;
use crate::{Endpoint, answer, formats, notice};

/// A `Prompt` is what a model is asked, independent of any wire format.
#[derive(Clone, Copy, Debug)]
pub struct Prompt<'a> {
    pub model: &'a str,
    pub instructions: &'a str,
    pub tools: &'a [ToolSpec],
    pub history: &'a [Message<'a>],
    pub options: &'a ModelOptions,
    /// The final answer must match this JSON Schema.
    pub answer: Option<&'a Value>,
}

impl<'a> Prompt<'a> {
    /// Returns the tool choice for this request. "Required" applies only to the first reply to a message, or the model
    /// could never end its turn.
    pub(crate) fn tool_choice(&self) -> Option<ToolChoice> {
        let opens_turn = matches!(self.history.last(), Some(Message::User(_)));
        self.options.tool_choice.filter(|it| !self.tools.is_empty() && (opens_turn || *it != ToolChoice::Required))
    }

    pub(crate) fn instructions(&self) -> Option<&'a str> {
        Some(self.instructions).filter(|it| !it.trim().is_empty())
    }
}

/// A `WireRequest` is a request that is ready to send. It holds no secret.
#[derive(Clone, Debug)]
pub struct WireRequest {
    pub url: String,
    /// These headers are only for the trace. The key and the values of extra headers appear as `[redacted]`.
    pub headers: Vec<(String, String)>,
    pub body: String,
    /// This is true if the request asks the provider to enforce the answer's schema.
    pub has_answer_format: bool,
    pub(crate) expectation: RequestFacts,
    pub(crate) prefix_hash: String,
}

/// Renders a prompt as a request for this endpoint. The same input always gives the same bytes.
pub fn prepare(endpoint: &Endpoint, prompt: &Prompt) -> WireRequest {
    let rendered = formats::render(endpoint, prompt);
    let is_hosted = endpoint.preset.is_some_and(|it| it.needs_key);
    WireRequest {
        url: rendered.url.into(),
        headers: endpoint.shown_headers(),
        body: serde_json::to_string(&rendered.body).expect("a JSON value can be written"),
        has_answer_format: answer::format(endpoint, prompt).is_some(),
        expectation: RequestFacts {
            tools: prompt.tools.iter().map(|it| it.name.clone()).collect(),
            output_limit: rendered.output_limit,
            // Hosted services refuse a prompt that is too long and never truncate it, so they need no estimate.
            least_input_tokens: if is_hosted { 0 } else { notice::min_tokens(prompt) },
        },
        prefix_hash: rendered.prefix_hash,
    }
}
