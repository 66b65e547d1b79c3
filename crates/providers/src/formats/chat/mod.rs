//! Implements OpenAI Chat Completions, as compatible servers speak it.
//!
//! A reply's stored state has three keys. `reasoning_field` names the field that the reasoning came in,
//! `reasoning_details` is OpenRouter's list, and `extra_content` has one entry for each call.

mod calls;
mod reader;
mod request;

pub use reader::ChatReader;
pub use request::render;
