//! Gemini generateContent.
//!
//! State: `parts` is the reply's content in order, with an empty `functionCall` in each call's place.

mod reader;
mod request;

pub use reader::GeminiReader;
pub use request::render;
