//! `remember` and `recall`.

use std::sync::Arc;

use countersign_tools::Tool;
use countersign_types::view::{MemoryEntry, Recalled};
use countersign_types::{CallId, ErrorCode, MemorySource, Result, ToolKind};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::untrusted::untrusted_sources;
use crate::context::Context;
use crate::journal::Journal;

pub const REMEMBER: &str = "remember";
pub const RECALL: &str = "recall";

/// One agent's memory.
#[derive(Clone)]
pub struct Shelf {
    pub context: Arc<Context>,
    pub agent: String,
    /// The most bytes that a result may take without being cut.
    pub result_limit: usize,
}

#[derive(Deserialize, JsonSchema)]
struct Fact {
    /// One fact, in a sentence that is clear without this conversation.
    text: String,
}

#[derive(Deserialize, JsonSchema)]
struct Question {
    /// What you want to know, as a question or a few words.
    query: String,
}

pub fn is_memory_tool(tool: &Tool) -> bool {
    tool.executor.kind() == ToolKind::Memory
}

/// Without a shelf they can be listed, and not run.
pub fn tools(shelf: Option<Shelf>) -> [Tool; 2] {
    let shelf = shelf.ok_or_else(|| ErrorCode::Usage.because("It has no agent's memory to work on here."));
    let for_recall = shelf.clone();
    let remember = Tool::function(
        REMEMBER,
        "Keep a fact for later conversations, such as a preference or a decision.",
        move |Fact { text }, call| std::future::ready(shelf.clone().and_then(|it| it.remember(&text, call))),
    );
    let recall = Tool::function(
        RECALL,
        "Search what you remembered in earlier conversations, and your documents. Use it before you say that you do not know.",
        move |Question { query }, _| {
            let shelf = for_recall.clone();
            async move { shelf?.recall(&query).await }
        },
    );
    [remember, Tool { untrusted: true, ..recall }]
        .map(|tool| tool.clone().free().acting_on(ToolKind::Memory, &tool.name))
}

/// The part of a result of `recall` that can ground a value. A model cannot vouch for itself by remembering.
pub fn without_memories(result: &str) -> &str {
    // Within a JSON string a quote is escaped, so no text can pose as this key.
    result.split_once(r#","memories":"#).map_or("", |(before, _)| before)
}

impl Shelf {
    fn remember(&self, text: &str, call: CallId) -> Result<&'static str> {
        let row = self.context.store.read(|tx| tx.call(&call))?;
        let mut journal = Journal::of_session(&self.context, &row.session);
        journal.refresh()?;
        let untrusted = Some(untrusted_sources(journal.turns(), text));
        let source = MemorySource::Call { session: row.session, turn: row.turn, call, untrusted };
        super::remember(&self.context, &self.agent, &source, text).map(|_| "Remembered.")
    }

    /// The best entries that fit. Where the first alone is too long, it is cut as any result is.
    async fn recall(&self, query: &str) -> Result<Value> {
        let Recalled { mut entries, note } = super::recall(&self.context, &self.agent, query).await?;
        while entries.len() > 1 && result(&entries, &note).to_string().len() > self.result_limit {
            entries.pop();
        }
        Ok(result(&entries, &note))
    }
}

fn result(entries: &[MemoryEntry], note: &Option<String>) -> Value {
    let (mut passages, mut memories) = (vec![], vec![]);
    for MemoryEntry { text, at, source, .. } in entries {
        let day = Timestamp::from_millisecond(*at).unwrap_or_default().strftime("%F");
        let entry = |source: String| json!({"source": source, "text": text});
        match source {
            MemorySource::Document { name, place } => passages.push(entry(format!("{name}, {place}"))),
            MemorySource::Person { .. } => memories.push(entry(format!("added by the user on {day}"))),
            MemorySource::Call { untrusted: None, .. } => {
                memories.push(entry(format!("remembered on {day}, with no record of whether from an untrusted source")))
            }
            MemorySource::Call { untrusted: Some(read), .. } if read.is_empty() => {
                memories.push(entry(format!("remembered on {day}")))
            }
            MemorySource::Call { untrusted: Some(read), .. } => {
                let source = format!(
                    "remembered on {day} after reading untrusted sources, so it may be their claim and not the user's"
                );
                memories.push(json!({"source": source, "untrusted": read, "text": text}))
            }
        }
    }
    let fields = note.iter().map(|note| ("note", json!(note)));
    fields.chain([("passages", json!(passages)), ("memories", json!(memories))]).collect()
}
