//! Implements the Anthropic Messages format.
//!
//! A reply's stored state has two keys. `blocks` is its content in order, with an empty `tool_use` in place of each
//! call. `prefix` is the hash of the request that it answered, since a signature is valid only after exactly that
//! input.

mod block;
mod conversation;
mod reader;
mod request;

pub use reader::AnthropicReader;
pub use request::render;
