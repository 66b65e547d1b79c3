//! Implements Gemini's generateContent format.
//!
//! A reply's stored state has the key `parts`, which is its content in order, with an empty `functionCall` in place of
//! each call.

mod reader;
mod request;

pub use reader::GeminiReader;
pub use request::render;
