//! Puts the wire formats of model providers behind one interface.
//!
//! [`prepare`] turns a conversation into a request, and [`Client::send`] sends it once. The caller decides whether to
//! retry, what to store and which secrets to remove.

mod answer;
mod body;
mod client;
mod endpoint;
mod failure;
mod formats;
mod history;
mod json;
mod limits;
mod models;
mod nesting;
mod notice;
mod preset;
mod price;
mod quirks;
mod request;
mod review;
mod schema;
mod stream;
mod window;

pub use client::{Client, Exchange};
pub use endpoint::Endpoint;
pub use failure::{Failure, Retry};
pub use models::suggested_model;
pub use preset::{Preset, can_search_web, preset, presets};
pub use price::{cost, known_price};
pub use request::{Prompt, WireRequest, prepare};
pub use window::known_window;
