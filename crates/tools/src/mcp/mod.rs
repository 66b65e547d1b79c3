//! MCP servers, over standard streams and streamable HTTP. What a server says of itself is never a reason to trust it.

mod call;
mod connection;
mod content;
mod remote;
mod server;

pub use call::McpTool;
use countersign_credentials::Place;
use countersign_types::{CallId, Progress, Setting, Settings};
pub use remote::RemoteTool;
pub use server::{Server, Snapshot};
use url::Url;

use crate::executors::setting::known_secrets;
use crate::{HttpClients, Program, Vault};

/// How a server is reached.
#[derive(Clone)]
pub enum Transport {
    Program(Program),
    Http(Address),
}

#[derive(Clone)]
pub struct Address {
    pub url: Url,
    pub bearer: Option<Setting>,
    pub headers: Settings,
    pub clients: HttpClients,
    pub vault: Vault,
}

/// Hears what servers do between calls.
pub trait Listener: Send + Sync {
    /// A server's state, tools or log.
    fn changed(&self);
    fn progress(&self, call: &CallId, progress: Progress);
}

impl Transport {
    pub fn target(&self) -> String {
        match self {
            Self::Program(program) => program.command_line(),
            Self::Http(address) => address.url.to_string(),
        }
    }

    /// Equal for two that would reach the same server in the same way.
    pub fn setup(&self) -> String {
        match self {
            Self::Program(program) => program.setup(),
            Self::Http(it) => serde_json::json!([it.url.as_str(), it.bearer, it.headers]).to_string(),
        }
    }

    /// Those that are written out or in the environment.
    pub fn secrets(&self) -> Vec<String> {
        match self {
            Self::Program(program) => program.secrets(),
            Self::Http(address) => {
                let mut secrets = Place::Text.secrets(address.url.as_str());
                secrets.extend(
                    address.headers.iter().flat_map(|(name, it)| known_secrets(it, Place::Header(name.as_str()))),
                );
                secrets.extend(address.bearer.iter().flat_map(|it| known_secrets(it, Place::Bearer)));
                secrets
            }
        }
    }
}
