//! The views of agents' memories, and of the embedding model that searches them.

use countersign_types::MemoryEntry;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What to do with a new file that has the name of a document, and is not known to be the same document.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum OnNameConflict {
    /// Fail with a conflict, so that a person can be asked.
    Refuse,
    /// Keep both documents, and give the new one another name.
    KeepBoth,
    Replace,
    /// Replace the document that has this name, whatever the new file is called.
    ReplaceNamed {
        name: String,
    },
}

/// What a search of an agent's memory finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Recalled {
    /// The entries that were found, with the best match first.
    pub entries: Vec<MemoryEntry>,
    /// A notice that some or all entries were searched by their words only, and not by meaning.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct MemoryOverview {
    /// Each agent in the config, and each removed agent that still has entries.
    pub agents: Vec<AgentMemory>,
    pub model: EmbeddingModel,
    /// The number of entries, across all agents, that have no embedding yet and so are found by their words only.
    pub unindexed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct AgentMemory {
    pub agent: String,
    pub memories: u32,
    pub documents: u32,
    pub is_in_config: bool,
    /// The agent has the `remember` tool.
    pub can_remember: bool,
    pub can_recall: bool,
}

/// The local model that search by meaning needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct EmbeddingModel {
    pub name: String,
    /// The host that the model is downloaded from. `bytes` is the size of the download.
    pub host: String,
    pub bytes: u64,
    pub state: EmbeddingModelState,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum EmbeddingModelState {
    Missing,
    Downloading {
        bytes: u64,
    },
    Ready,
    /// The download failed, or the model's files cannot be used. Downloading again fixes either.
    Failed {
        why: String,
    },
}
