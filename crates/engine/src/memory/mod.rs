//! What an agent keeps across sessions: memories, and the passages of its documents.

mod meaning;
mod namesakes;
mod passages;
mod recall;
mod tools;
mod untrusted;

use std::sync::Arc;

use countersign_store::Durability;
use countersign_types::{ErrorCode, MemorySource, Result};

pub use meaning::{Meaning, index};
pub use namesakes::{NewDocument, Place};
pub use passages::passages;
pub use recall::recall;
pub use tools::{RECALL, REMEMBER, Shelf, is_memory_tool, tools, without_memories};

use crate::context::Context;
use crate::now;

const MAX_MEMORY_CHARS: usize = 2000;

/// Keeps a memory, unless the agent has one in the same words. Returns its id either way.
pub fn remember(context: &Arc<Context>, agent: &str, source: &MemorySource, text: &str) -> Result<i64> {
    let text = tidy(context, text)?;
    let id = context.write(Durability::Crash, |tx| {
        tx.memory_with_text(agent, &text)?.map_or_else(|| tx.add_passage(agent, None, now(), source, &text), Ok)
    })?;
    context.meaning.note_work();
    Ok(id)
}

/// A memory's text as it is stored.
pub fn tidy(context: &Context, text: &str) -> Result<String> {
    let text = text.trim();
    if text.is_empty() {
        Err(ErrorCode::Usage.because("A memory cannot be empty."))
    } else if text.chars().nth(MAX_MEMORY_CHARS).is_some() {
        Err(ErrorCode::Usage
            .because(format!("A memory has up to {MAX_MEMORY_CHARS} characters. Keep one fact in each.")))
    } else {
        Ok(context.secrets.redactor().text(text).replace("\r\n", "\n"))
    }
}
