//! Downloads the embedding model all-MiniLM-L6-v2, and runs it on the CPU to turn texts into vectors.

#[cfg_attr(not(feature = "model"), path = "no_embedder.rs")]
mod embedder;
mod files;
mod vector;

pub use embedder::Embedder;
pub use files::{MODEL_BYTES, MODEL_NAME, ModelFiles};
pub use vector::{DIMENSIONS, Vector};
