use crate::notice::RequestFacts;
use crate::prompt::Prompt;
use crate::{Endpoint, answer, formats, notice};

/// A `WireRequest` is a request that is ready to send. It holds no secret.
#[derive(Clone, Debug)]
pub struct WireRequest {
    pub url: String,
    /// These headers are only for the trace. The key and the values of extra headers appear as `[redacted]`.
    pub headers: Vec<(String, String)>,
    pub body: String,
    /// This is true if the request asks the provider to enforce the answer's schema.
    pub has_answer_format: bool,
    pub(crate) facts: RequestFacts,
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
        facts: RequestFacts {
            tools: prompt.tools.iter().map(|it| it.name.clone()).collect(),
            output_limit: rendered.output_limit,
            // Hosted services refuse a prompt that is too long and never truncate it, so they need no estimate.
            least_input_tokens: if is_hosted { 0 } else { notice::min_tokens(prompt) },
        },
        prefix_hash: rendered.prefix_hash,
    }
}
