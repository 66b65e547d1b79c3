//! Passes a reply on to listeners while it is still arriving.

use std::time::Instant;

use countersign_protocol::Update;
use countersign_types::{Delta, Seq, SessionId};

use crate::journal::{Database, Journal};

/// Shows a reply while it is still coming, with secrets removed.
pub struct ReplyStream {
    database: Database,
    session: SessionId,
    request: Seq,
    sent_at: Instant,
    /// Text is held back here while it may be the start of a secret.
    pending_text: String,
    pending_reasoning: String,
    /// All text that has been shown so far.
    pub text: String,
    pub first_token_ms: Option<u64>,
    pub repeats_secret: bool,
}

impl ReplyStream {
    pub fn new(journal: &Journal, request: Seq) -> Self {
        Self {
            database: journal.database.clone(),
            session: journal.session.clone(),
            request,
            sent_at: Instant::now(),
            pending_text: String::new(),
            pending_reasoning: String::new(),
            text: String::new(),
            first_token_ms: None,
            repeats_secret: false,
        }
    }

    pub fn add(&mut self, delta: Delta) {
        self.first_token_ms.get_or_insert_with(|| self.sent_at.elapsed().as_millis() as u64);
        match delta {
            Delta::Text(piece) => self.pending_text += piece,
            Delta::Reasoning(piece) => self.pending_reasoning += piece,
            Delta::Call => return,
        }
        let redactor = self.database.redactor();
        self.repeats_secret |= redactor.finds_any(&self.pending_text) || redactor.finds_any(&self.pending_reasoning);
        let (text, reasoning) =
            (redactor.release(&mut self.pending_text), redactor.release(&mut self.pending_reasoning));
        self.text += &text;
        self.database.updates().send(Update::Streamed {
            session: self.session.clone(),
            request: self.request,
            text,
            reasoning,
        });
    }
}
