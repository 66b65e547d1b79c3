//! Entries of `config.toml` as editors and imports hold them: the same keys, not yet checked. What is unset is left out.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Effort, ToolChoice};

/// A value that is written out, or a secret by its name in the environment or the keychain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum SettingDraft {
    Text(String),
    Env { env: String },
    Secret { secret: String },
}

pub type SettingDrafts = BTreeMap<String, SettingDraft>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum ApprovalDraft {
    Word(ApprovalWord),
    When { when: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ApprovalWord {
    Always,
    Never,
}

/// `[tools.NAME]`. With neither `http` nor `command`, it sets the gate of a built-in tool.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct ToolDraft {
    pub description: Option<String>,
    /// A JSON Schema, as text.
    #[serde(deserialize_with = "json_text")]
    pub parameters: Option<String>,
    pub http: Option<HttpDraft>,
    pub command: Option<Vec<SettingDraft>>,
    pub env: SettingDrafts,
    pub approval: Option<ApprovalDraft>,
    pub deny: Option<String>,
    pub identity: Option<Vec<String>>,
    pub precheck: Option<String>,
    pub untrusted: Option<bool>,
    pub timeout_seconds: Option<f64>,
}

fn json_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|it| if let Value::String(text) = it { text } else { format!("{it:#}") }))
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct HttpDraft {
    /// GET, POST, PUT, PATCH or DELETE.
    pub method: String,
    /// `{name}` in its path or query takes that argument.
    pub url: String,
    pub bearer: Option<SettingDraft>,
    pub bearer_env: Option<String>,
    pub basic: Option<BasicDraft>,
    pub headers: SettingDrafts,
    pub query: SettingDrafts,
    pub body: Option<BodyKind>,
    /// By argument. One that is not listed goes in the query for GET and DELETE, unless it is in the URL, and
    /// otherwise in the body, even if it is in the URL.
    pub send: BTreeMap<String, Placement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct BasicDraft {
    pub user: SettingDraft,
    pub password: SettingDraft,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BodyKind {
    #[default]
    Json,
    /// A list repeats its name, and an object's entries go as `name[key]`.
    Form,
    /// Arguments that are not placed go in the query.
    None,
}

/// Where one argument of an HTTP tool is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    #[serde(rename = "in")]
    pub part: RequestPart,
    /// Its name there, if that is not the argument's.
    pub name: Option<String>,
    /// Sends a list as one value, joined by this.
    pub join: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RequestPart {
    /// Only where the URL names it.
    Url,
    /// A list repeats its name, and an object's entries go as `name[key]`.
    Query,
    Header,
    /// A field of the body.
    Body,
    /// It is the body.
    WholeBody,
}

/// `[mcp.NAME]`, with either `command` or `url`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct ServerDraft {
    pub command: Option<Vec<SettingDraft>>,
    pub env: SettingDrafts,
    /// Where the command runs.
    pub folder: Option<String>,
    pub url: Option<String>,
    pub bearer: Option<SettingDraft>,
    pub bearer_env: Option<String>,
    pub headers: SettingDrafts,
    /// For each of its tools that `approvals` does not list.
    pub approval: Option<ApprovalDraft>,
    /// By the server's own name for a tool.
    pub approvals: BTreeMap<String, ApprovalDraft>,
    pub untrusted: Option<bool>,
    pub timeout_seconds: Option<f64>,
}

/// `[agents.NAME]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct AgentDraft {
    pub provider: String,
    pub model: Option<String>,
    /// What it is for, as the agents that can ask it or hand off to it are told.
    pub description: Option<String>,
    pub instructions: Option<String>,
    /// Each is a tool, an MCP server, or one tool of a server by the name that it is offered under.
    pub tools: Vec<String>,
    /// By tool: what this agent's model is told of it, in place of the tool's own description.
    pub descriptions: BTreeMap<String, String>,
    pub delegates: Vec<String>,
    pub handoffs: Vec<String>,
    /// What `read_document` and the file tools may reach.
    pub folders: Vec<String>,
    /// The program and arguments that `run_check` runs, in the first folder.
    pub check: Vec<String>,
    /// A JSON Schema, as text.
    #[serde(deserialize_with = "json_text")]
    pub output_schema: Option<String>,
    pub max_depth: Option<u32>,
    pub max_steps: Option<u32>,
    pub max_message_tokens: Option<u32>,
    pub max_message_usd: Option<f64>,
    pub max_output_tokens: Option<u32>,
    pub context_window: Option<u32>,
    /// The percentage of the window at which the conversation is summarized.
    pub summarize_at_percent: Option<u32>,
    pub temperature: Option<f64>,
    pub reasoning_effort: Option<Effort>,
    pub tool_choice: Option<ToolChoice>,
    pub web_search: Option<bool>,
    /// Its model can see, and is sent the pictures in tools' results.
    pub vision: Option<bool>,
}

/// The values of secrets, by name, on their way to the keychain.
pub type SecretValues = BTreeMap<String, String>;

/// What a pasted curl command becomes, for the user to finish.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ToolFromCurl {
    pub name: String,
    pub tool: ToolDraft,
    /// Taken out of the command. `tool` names them as `{ secret }`.
    pub secrets: SecretValues,
    /// The command's own values, as JSON text, to try the tool with.
    pub example: String,
    /// What was left out or guessed, a sentence each.
    pub notes: Vec<String>,
}
