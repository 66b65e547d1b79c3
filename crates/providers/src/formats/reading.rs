//! What the formats' stream readers share.

use countersign_types::{Delta, Reply};

use crate::error::RequestError;
use crate::json::Fields;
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

/// Formats a page that the provider's search found, as one line of a [`countersign_types::ProviderRun`].
pub fn source_line(title: &str, url: &str) -> String {
    format!("{title} {url}").trim().to_owned()
}

pub trait StreamReader: Send {
    fn read(&mut self, event: &Fields, builder: &mut ReplyBuilder) -> Result<(), RequestError>;

    /// Handles the stream's `[DONE]` marker.
    fn done_marker(&mut self) {}

    fn progress(&self) -> StreamState;

    /// Adds the calls and the stored state to the reply, once the stream has ended properly.
    fn finish(self: Box<Self>, builder: &mut ReplyBuilder) -> Result<(), RequestError>;
}

impl<'a> ReplyBuilder<'a> {
    pub fn new(on_delta: &'a mut (dyn FnMut(Delta<'_>) + Send)) -> Self {
        Self { reply: Reply::default(), is_paragraph_ended: false, on_delta }
    }

    /// Starts a new paragraph at the next text, so that the text before and after a search or a call does not run
    /// together.
    pub fn end_paragraph(&mut self) {
        self.is_paragraph_ended = !self.reply.text.is_empty() && !self.reply.text.ends_with('\n');
    }

    pub fn push_text(&mut self, text: &str) {
        if !text.is_empty() {
            if std::mem::take(&mut self.is_paragraph_ended) && !text.starts_with('\n') {
                self.push_text("\n\n");
            }
            self.reply.text.push_str(text);
            (self.on_delta)(Delta::Text(text));
        }
    }

    pub fn note_call(&mut self) {
        (self.on_delta)(Delta::Call);
    }

    pub fn push_reasoning(&mut self, text: &str) {
        if !text.is_empty() {
            self.reply.reasoning.push_str(text);
            (self.on_delta)(Delta::Reasoning(text));
        }
    }
}
