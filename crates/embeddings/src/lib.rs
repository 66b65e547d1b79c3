//! all-MiniLM-L6-v2 on the processor: its files, and the vectors that it makes of texts.

#[cfg_attr(not(feature = "model"), path = "no_embedder.rs")]
mod embedder;
mod files;
mod vector;

pub use embedder::Embedder;
pub use files::{MODEL_BYTES, MODEL_NAME, ModelFiles};
pub use vector::{DIMENSIONS, Vector};
