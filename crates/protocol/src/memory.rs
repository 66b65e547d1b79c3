use countersign_types::MemoryEntry;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What to do with a new file that has the name of a document, and is not known to be the same document.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum OnNameConflict {
    /// It is a conflict, so that a person can be asked.
    Refuse,
    /// The new one gets another name.
    KeepBoth,
    Replace,
    /// The new one takes the place of the document with this name, whatever the file is called.
    ReplaceNamed {
        name: String,
    },
}

/// What a search of an agent's memory finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Recalled {
    /// Best first.
    pub entries: Vec<MemoryEntry>,
    /// Says so where the search went by words alone, in whole or in part.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct MemoryOverview {
    /// Each agent of the config, and each other that has left entries behind.
    pub agents: Vec<AgentMemory>,
    pub model: EmbeddingModel,
    /// Entries of all agents that are found by their words alone, until the model has read them.
    pub unindexed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct AgentMemory {
    pub agent: String,
    pub memories: u32,
    pub documents: u32,
    pub is_in_config: bool,
    /// It has the tool.
    pub can_remember: bool,
    pub can_recall: bool,
}

/// The local model that search by meaning needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct EmbeddingModel {
    pub name: String,
    /// Where it would be downloaded from, and how much.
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
    /// Its download failed, or its files cannot be used. Downloading again mends either.
    Failed {
        why: String,
    },
}
