//! One module for each wire format: a pure function from prompt to request, and a reader of its stream.

mod anthropic;
mod chat;
mod gemini;
mod object;
mod openai_usage;
mod responses;

use countersign_types::{Delta, Effort, Format, Reply};
use object::{Object, Part};
use serde::Serialize;
use serde_json::Value;
use url::Url;

use crate::failure::Fault;
use crate::json::Fields;
use crate::{Endpoint, Prompt, WireRequest};

pub struct Rendered<'a> {
    pub url: Url,
    pub body: Object<'a>,
    pub output_limit: Option<u32>,
    /// Stands for all that the reply's signatures will be bound to, in a format that binds them.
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

pub fn reader(format: Format, request: &WireRequest) -> Box<dyn Reader> {
    match format {
        Format::OpenaiChat => Box::new(chat::ChatReader::default()),
        Format::OpenaiResponses => Box::new(responses::ResponsesReader::default()),
        Format::Anthropic => Box::new(anthropic::AnthropicReader::behind(&request.prefix_hash)),
        Format::Gemini => Box::new(gemini::GeminiReader::default()),
    }
}

pub trait Reader: Send {
    fn read(&mut self, event: &Fields, draft: &mut Draft) -> Result<(), Fault>;

    /// The stream said `[DONE]`.
    fn done_marker(&mut self) {}

    fn progress(&self) -> Progress;

    /// Adds the calls and the state, once the stream has ended properly.
    fn finish(self: Box<Self>, draft: &mut Draft) -> Result<(), Fault>;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Progress {
    #[default]
    Unfinished,
    /// The reply is whole if the connection now closes cleanly.
    EndsWithConnection,
    /// The reply is whole, however the connection ends.
    OnlyUsageLeft,
    Ended,
}

/// A reply that is still coming, and who watches it.
pub struct Draft<'a> {
    pub reply: Reply,
    is_paragraph_ended: bool,
    on_delta: &'a mut (dyn FnMut(Delta<'_>) + Send),
}

impl<'a> Draft<'a> {
    pub fn new(on_delta: &'a mut (dyn FnMut(Delta<'_>) + Send)) -> Self {
        Self { reply: Reply::default(), is_paragraph_ended: false, on_delta }
    }

    /// Keeps the words on either side of a search or a call from running together.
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

/// The name of an effort or a tool choice, which OpenAI's formats spell as we do.
fn spelled(option: Option<impl Serialize>) -> Value {
    serde_json::to_value(option).unwrap_or_default()
}

/// A page that the provider found, as a line of a [`countersign_types::ProviderRun`].
fn source_line(title: &str, url: &str) -> String {
    format!("{title} {url}").trim().to_owned()
}

/// An effort in tokens, for the models that take no level.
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
