//! Implements the OpenAI Responses format, with nothing stored on the server.
//!
//! A reply's stored state has the key `items`, which is its output in order and ready to send back, with an empty
//! `function_call` in place of each call.

mod item;
mod reader;
mod request;

pub use reader::ResponsesReader;
pub use request::render;
