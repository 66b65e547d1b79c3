use std::sync::Arc;
use std::time::Instant;

use countersign_types::view::Update;
use countersign_types::{Delta, Seq, SessionId};

use crate::context::Context;

/// A reply that is still coming, shown as it comes.
pub struct Live {
    context: Arc<Context>,
    session: SessionId,
    request: Seq,
    sent_at: Instant,
    /// What is held back because it may be the start of a secret.
    held_text: String,
    held_reasoning: String,
    pub text: String,
    pub first_token_ms: Option<u64>,
    pub repeats_secret: bool,
}

impl Live {
    pub fn new(context: Arc<Context>, session: SessionId, request: Seq) -> Self {
        let (held_text, held_reasoning, text, first_token_ms, repeats_secret) = Default::default();
        Self {
            context,
            session,
            request,
            sent_at: Instant::now(),
            held_text,
            held_reasoning,
            text,
            first_token_ms,
            repeats_secret,
        }
    }

    pub fn add(&mut self, delta: Delta) {
        self.first_token_ms.get_or_insert_with(|| self.sent_at.elapsed().as_millis() as u64);
        match delta {
            Delta::Text(piece) => self.held_text += piece,
            Delta::Reasoning(piece) => self.held_reasoning += piece,
            Delta::Call => return,
        }
        let redactor = self.context.secrets.redactor();
        self.repeats_secret |= redactor.finds_any(&self.held_text) || redactor.finds_any(&self.held_reasoning);
        let (text, reasoning) = (redactor.release(&mut self.held_text), redactor.release(&mut self.held_reasoning));
        self.text += &text;
        self.context.updates.send(Update::Streamed {
            session: self.session.clone(),
            request: self.request,
            text,
            reasoning,
        });
    }
}
