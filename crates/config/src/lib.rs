//! `config.toml`: reading it, checking it, changing it, and finding the secrets that it names.

mod agents;
mod config;
mod edit;
mod entries;
mod environment;
mod error;
mod file;
mod links;
mod policies;
mod providers;
mod resolve;
pub mod secrets;
mod servers;
mod stamp;
mod tools;
mod values;
mod variant;

pub use agents::Agent;
pub use config::Config;
pub use edit::{Edit, to_table};
pub use entries::{Entries, SecretUse, TelemetryEntry, secret_uses};
pub use file::{ConfigFile, ConfigSource};
pub use policies::{PolicyEntry, RuleError};
pub use providers::Provider;
pub use servers::{Remote, ServerConfig};
pub use values::BaseUrl;
