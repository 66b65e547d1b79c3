//! What an agent keeps across sessions: memories, and the passages of its documents.

mod embeddings;
mod entries;
mod library;
mod name_conflicts;
mod passages;
mod recall;
mod tools;
mod untrusted;

pub use embeddings::Embeddings;
pub use entries::Memory;
pub use library::MemoryLibrary;
pub use tools::{MemoryTools, RECALL, unbound_memory_tools};
