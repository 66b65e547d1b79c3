//! Anthropic Messages.
//!
//! State: `blocks` is the reply's content in order, with a bare `tool_use` in each call's place. `prefix` is the hash
//! of the request that it answered, since a signature holds only behind exactly that.

mod block;
mod conversation;
mod reader;
mod request;

pub use reader::AnthropicReader;
pub use request::render;
