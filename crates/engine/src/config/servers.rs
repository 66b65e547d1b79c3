//! Turns `[mcp.NAME]` entries into servers, and finds the server that a tool's name belongs to.

use std::collections::BTreeMap;
use std::time::Duration;

use countersign_tools::mcp::{Address, Transport};
use countersign_tools::{Gate, Setting};
use countersign_types::is_legal_tool_name;
use url::Url;

use super::mistake::Mistake;
use super::resolve::Resolver;
use super::shape::ServerEntry;
use super::tools::Tools;

const MAX_NAME_BYTES: usize = 40;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

pub struct ServerConfig {
    pub transport: Transport,
    pub gate: Gate,
    /// By the server's own names for its tools.
    pub approvals: BTreeMap<String, Gate>,
    pub untrusted: bool,
    pub timeout: Duration,
}

pub type Servers = BTreeMap<String, ServerConfig>;

/// What an agent has of a server.
#[derive(Clone, Debug, PartialEq)]
pub struct Remote {
    pub server: String,
    /// One tool, as the agent lists it. `None` is all of them.
    pub tool: Option<String>,
}

impl Remote {
    /// `listed` is `SERVER` or `SERVER__TOOL`.
    pub fn parse(listed: &str, is_server: impl Fn(&str) -> bool) -> Option<Self> {
        let (server, tool) =
            listed.split_once("__").map_or((listed, None), |(server, _)| (server, Some(listed.to_owned())));
        is_server(server).then(|| Self { server: server.into(), tool })
    }

    pub fn covers(&self, tool: &countersign_tools::mcp::RemoteTool) -> bool {
        self.tool.as_ref().is_none_or(|it| *it == tool.offered_as || *it == format!("{}__{}", self.server, tool.name))
    }
}

impl Resolver {
    pub(super) fn server(&self, name: &str, entry: ServerEntry, tools: &Tools) -> Result<ServerConfig, Mistake> {
        let mistake = |key: &str, message: &str| Mistake::at(&["mcp", name, key], message);
        if !is_legal_tool_name(name) || name.len() > MAX_NAME_BYTES || name.contains("__") || name.ends_with('_') {
            let rule =
                "a server's name has up to 40 letters, digits, - and single _ between them, and starts with a letter";
            return Err(Mistake::at(&["mcp", name], rule));
        }
        if tools.contains_key(name) {
            return Err(Mistake::at(&["mcp", name], "a tool has this name too"));
        }
        let has_credentials = entry.bearer.is_some() || entry.bearer_env.is_some() || !entry.headers.is_empty();
        let transport = match (entry.command, entry.url) {
            (Some(_), Some(_)) => return Err(mistake("url", "a server has command or url, not both")),
            (None, None) => return Err(Mistake::at(&["mcp", name], "it needs command or url")),
            (Some(_), None) if has_credentials => {
                return Err(mistake("command", "only a server with a url has headers or a bearer token"));
            }
            (None, Some(_)) if entry.env.is_some() || entry.folder.is_some() => {
                return Err(mistake("url", "only a command has an environment or a folder"));
            }
            (Some(command), None) => {
                let program = self.program(command, entry.env, entry.folder.as_deref());
                Transport::Program(program.map_err(|why| mistake("command", why))?)
            }
            (None, Some(_)) if entry.bearer.is_some() && entry.bearer_env.is_some() => {
                return Err(mistake("bearer", "a server has bearer or bearer_env, not both"));
            }
            (None, Some(url)) => {
                let is_plain = |url: &Url| {
                    matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none()
                };
                let url = Url::parse(url.trim()).ok().filter(is_plain);
                Transport::Http(Address {
                    url: url.ok_or_else(|| {
                        mistake("url", "it must start with http:// or https://, and hold no user or password")
                    })?,
                    bearer: entry.bearer.or(entry.bearer_env.map(|env| Setting::Env { env })),
                    headers: entry.headers,
                    clients: self.clients.clone(),
                    vault: self.vault.clone(),
                })
            }
        };
        Ok(ServerConfig {
            transport,
            gate: entry.approval.map(|it| it.0).unwrap_or_default(),
            approvals: entry.approvals.into_iter().map(|(tool, it)| (tool, it.0)).collect(),
            untrusted: entry.untrusted,
            timeout: entry.timeout_seconds.map_or(DEFAULT_TIMEOUT, |it| it.0),
        })
    }
}
