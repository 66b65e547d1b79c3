//! OpenAI Responses, with nothing stored on the server.
//!
//! State: `items` is the reply's output in order, ready to send, with a bare `function_call` in each call's place.

mod item;
mod reader;
mod request;

pub use reader::ResponsesReader;
pub use request::render;
