use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// A tool as a model is told of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    pub parameters: Value,
}

/// A tool's definition as a person sees it. An approval holds only while what it runs stays the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ToolCard {
    pub description: String,
    pub kind: ToolKind,
    /// Where a call goes: a method and URL, a command line, or a function's name.
    pub target: String,
    pub schema_hash: String,
    /// Covers the description, the target, and what else shapes a run, such as headers and the environment.
    pub setup_hash: String,
    /// The arguments that make two calls duplicates, if the config names them.
    pub identity: Option<Vec<String>>,
    /// The arguments that a gated call cannot do without. They tell duplicates where a call has no identifier.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub required: Vec<String>,
    /// Its results come from outside, as a web page does, and so vouch for nothing.
    pub untrusted: bool,
    /// It cannot be allowed for a session, and since it is meant to be repeated, no call of it is a duplicate, and Stop ends one.
    #[serde(default)]
    pub each_time: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ToolKind {
    Http,
    Command,
    Function,
    Mcp,
    /// `remember` and `recall`.
    Memory,
    /// `ask_…`. Its target is the agent.
    Delegate,
    /// `transfer_to_…`. Its target is the agent.
    Handoff,
    Plan,
    /// A tool that works in an agent's folders, which are its target.
    Files,
}

/// Whether every provider accepts `name` for a tool.
pub fn is_legal_tool_name(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_' || it == '-')
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerState {
    /// It starts when it is needed.
    #[default]
    Stopped,
    Starting,
    Running,
    Failed {
        why: String,
    },
}

/// How far a running call has come, as its server says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Progress {
    pub done: f64,
    pub total: Option<f64>,
    pub message: Option<String>,
}

/// Splits `SERVER__TOOL`, the name under which a tool of an MCP server is offered, into its two parts.
pub fn split_server_tool(name: &str) -> Option<(&str, &str)> {
    name.split_once("__")
}
