//! Each wire format has a module here, with a pure function from a prompt to a request, and a reader for its stream.

mod anthropic;
mod chat;
mod gemini;
mod object;
mod openai_usage;
mod reading;
mod rendering;
mod responses;

use countersign_types::Format;
use object::{Json, Object};
use reading::source_line;
pub use reading::{ReplyBuilder, StreamReader, StreamState};
use rendering::{Rendered, serialized, thinking_budget};

use crate::{Endpoint, Prompt};

pub fn render<'a>(endpoint: &Endpoint, prompt: &Prompt<'a>) -> Rendered<'a> {
    match endpoint.format {
        Format::OpenaiChat => chat::render(endpoint, prompt),
        Format::OpenaiResponses => responses::render(endpoint, prompt),
        Format::Anthropic => anthropic::render(endpoint, prompt),
        Format::Gemini => gemini::render(endpoint, prompt),
    }
}

pub fn reader(format: Format, prefix_hash: &str) -> Box<dyn StreamReader> {
    match format {
        Format::OpenaiChat => Box::new(chat::ChatReader::default()),
        Format::OpenaiResponses => Box::new(responses::ResponsesReader::default()),
        Format::Anthropic => Box::new(anthropic::AnthropicReader::new(prefix_hash)),
        Format::Gemini => Box::new(gemini::GeminiReader::default()),
    }
}
