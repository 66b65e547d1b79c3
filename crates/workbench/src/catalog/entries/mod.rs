//! Entries on their way into the config from an import, and out of it in an export.

pub mod bundle;
mod elsewhere;
mod export;
pub mod fitting;
mod incoming;
mod secrets;
pub mod shown;

pub use elsewhere::server_lists;
pub use export::export;
pub use incoming::{Incoming, unused_name};
pub use secrets::{rename_secrets, secret_names};
