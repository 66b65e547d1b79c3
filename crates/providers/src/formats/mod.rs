//! Each wire format has a module here, with a pure function from a prompt to a request, and a reader for its stream.

mod anthropic;
mod chat;
mod gemini;
mod object;
mod openai_usage;
mod responses;

use countersign_types::{Delta, Effort, Format, Reply};
use object::{Json, Object};
use serde::Serialize;
use serde_json::Value;
use url::Url;

use crate::error::RequestError;
use crate::json::Fields;
use crate::{Endpoint, Prompt, WireRequest};

pub struct Rendered<'a> {
    pub url: Url,
    pub body: Object<'a>,
    pub output_limit: Option<u32>,
    /// This is a hash of the input that the reply's signatures will be tied to. It is empty if the format does not tie
    /// them.
    pub prefix_hash: String,
}

pub fn render<'a>(endpoint: &Endpoint, prompt: &Prompt<'a>) -> Rendered<'a> {
    match endpoint.format {
        Format::OpenaiChat => chat::render(endpoint, prompt),
        Format::OpenaiResponses => responses::render(endpoint, prompt),
        Format::Anthropic => anthropic::render(endpoint, prompt),
        Format::Gemini => gemini::render(endpoint, prompt),
    }
}

pub fn reader(format: Format, request: &WireRequest) -> Box<dyn StreamReader> {
    match format {
        Format::OpenaiChat => Box::new(chat::ChatReader::default()),
        Format::OpenaiResponses => Box::new(responses::ResponsesReader::default()),
        Format::Anthropic => Box::new(anthropic::AnthropicReader::behind(&request.prefix_hash)),
        Format::Gemini => Box::new(gemini::GeminiReader::default()),
    }
}

pub trait StreamReader: Send {
    fn read(&mut self, event: &Fields, draft: &mut ReplyBuilder) -> Result<(), RequestError>;

    /// Handles the stream's `[DONE]` marker.
    fn done_marker(&mut self) {}

    fn progress(&self) -> StreamState;

    /// Adds the calls and the stored state to the reply, once the stream has ended properly.
    fn finish(self: Box<Self>, draft: &mut ReplyBuilder) -> Result<(), RequestError>;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum StreamState {
    #[default]
    Unfinished,
    /// The reply is complete if the connection now closes normally.
    EndsWithConnection,
    /// The reply is complete, however the connection ends. Only its token counts may still come.
    OnlyUsageLeft,
    Ended,
}

/// This holds a reply that is still streaming, and the callback that gets each new piece.
pub struct ReplyBuilder<'a> {
    pub reply: Reply,
    is_paragraph_ended: bool,
    on_delta: &'a mut (dyn FnMut(Delta<'_>) + Send),
}

impl<'a> ReplyBuilder<'a> {
    pub fn new(on_delta: &'a mut (dyn FnMut(Delta<'_>) + Send)) -> Self {
        Self { reply: Reply::default(), is_paragraph_ended: false, on_delta }
    }

    /// Starts a new paragraph at the next text, so that the text before and after a search or a call does not run
    /// together.
    fn end_paragraph(&mut self) {
        self.is_paragraph_ended = !self.reply.text.is_empty() && !self.reply.text.ends_with('\n');
    }

    fn say(&mut self, text: &str) {
        if !text.is_empty() {
            if std::mem::take(&mut self.is_paragraph_ended) && !text.starts_with('\n') {
                self.say("\n\n");
            }
            self.reply.text.push_str(text);
            (self.on_delta)(Delta::Text(text));
        }
    }

    fn note_call(&mut self) {
        (self.on_delta)(Delta::Call);
    }

    fn think(&mut self, text: &str) {
        if !text.is_empty() {
            self.reply.reasoning.push_str(text);
            (self.on_delta)(Delta::Reasoning(text));
        }
    }
}

/// Serialises an effort or a tool choice. OpenAI's formats use the same names as our config.
fn spelled(option: Option<impl Serialize>) -> Value {
    serde_json::to_value(option).unwrap_or_default()
}

/// Formats a page that the provider's search found, as one line of a [`countersign_types::ProviderRun`].
fn source_line(title: &str, url: &str) -> String {
    format!("{title} {url}").trim().to_owned()
}

/// Converts a reasoning effort to a number of tokens, for models that take a budget in place of a level.
fn thinking_budget(effort: Effort) -> u32 {
    match effort {
        Effort::None => 0,
        Effort::Minimal => 1024,
        Effort::Low => 2048,
        Effort::Medium => 8192,
        Effort::High => 16_384,
        Effort::Xhigh | Effort::Max => 24_576,
    }
}
