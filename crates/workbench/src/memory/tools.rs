//! The `remember` and `recall` tools.

use countersign_config::Agent;
use countersign_protocol::Recalled;
use countersign_runtime::toolbox::ToolAdapter;
use countersign_runtime::{ContextWindows, Journal};
use countersign_tools::Tool;
use countersign_types::{CallId, ErrorCode, MemoryEntry, MemorySource, Result, ToolKind};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::entries::Memory;
use super::recall::recall;
use super::untrusted::untrusted_sources;

pub const REMEMBER: &str = "remember";
pub const RECALL: &str = "recall";

/// Gives `remember` and `recall` the memory of the agent that has them.
pub struct MemoryTools {
    pub memory: Memory,
    pub context_windows: ContextWindows,
}

impl ToolAdapter for MemoryTools {
    fn adapt(&self, tool: &Tool, agent: &Agent) -> Option<Tool> {
        if !is_memory_tool(tool) {
            return None;
        }
        let result_limit = self.context_windows.result_limit(Some(agent));
        let own = AgentMemoryTools { memory: self.memory.clone(), agent: agent.name.clone(), result_limit };
        let bound = tools(Some(own)).into_iter().find(|bound| bound.name == tool.name)?;
        Some(Tool { executor: bound.executor, ..tool.clone() })
    }
}

/// What the two tools work on for one agent.
#[derive(Clone)]
struct AgentMemoryTools {
    memory: Memory,
    agent: String,
    /// The most bytes that a result may take without being cut.
    result_limit: usize,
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

/// The two tools as the config lists them. They cannot run until [`MemoryTools`] has given them an agent.
pub fn unbound_memory_tools() -> [Tool; 2] {
    tools(None)
}

fn tools(memory: Option<AgentMemoryTools>) -> [Tool; 2] {
    let memory = memory.ok_or_else(|| ErrorCode::Usage.because("It has no agent's memory to work on here."));
    let for_recall = memory.clone();
    let remember = Tool::function(
        REMEMBER,
        "Keep a fact for later conversations, such as a preference or a decision.",
        move |Fact { text }, call| std::future::ready(memory.clone().and_then(|it| it.remember(&text, call))),
    );
    let recall = Tool::function(
        RECALL,
        "Search what you remembered in earlier conversations, and your documents. Use it before you say that you do not know.",
        move |Question { query }, _| {
            let memory = for_recall.clone();
            async move { memory?.recall(&query).await }
        },
    );
    [remember, Tool { untrusted: true, ..recall }]
        .map(|tool| tool.clone().free().with_target(ToolKind::Memory, &tool.name))
}

impl AgentMemoryTools {
    fn remember(&self, text: &str, call: CallId) -> Result<&'static str> {
        let row = self.memory.database.read(|tx| tx.call(&call))?;
        let mut journal = Journal::of_session(&self.memory.database, &row.session);
        journal.refresh()?;
        let untrusted = Some(untrusted_sources(journal.turns(), text));
        let source = MemorySource::Call { session: row.session, turn: row.turn, call, untrusted };
        self.memory.remember(&self.agent, &source, text).map(|_| "Remembered.")
    }

    /// Returns the best entries that fit in one result.
    /// If the first alone is too long, it is cut like any other result.
    async fn recall(&self, query: &str) -> Result<Value> {
        let Recalled { mut entries, note } = recall(&self.memory, &self.agent, query).await?;
        while entries.len() > 1 && result(&entries, &note).to_string().len() > self.result_limit {
            entries.pop();
        }
        Ok(result(&entries, &note))
    }
}

/// Builds the result of `recall`. Memories must come last, since the search for a value's source stops at them.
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
