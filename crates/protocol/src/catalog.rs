use countersign_types::{AgentEntry, ApprovalMode, EntryKind, Format, ServerState, ToolKind};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// Every tool. Reading it starts no server.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Catalog {
    pub tools: Vec<ToolRow>,
    pub servers: Vec<ServerRow>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ToolRow {
    /// What a model calls it, and an agent lists it as.
    pub name: String,
    /// For a server's tool, the server's own name for it, which `approvals` takes.
    pub remote_name: Option<String>,
    pub description: String,
    pub kind: ToolKind,
    pub target: String,
    pub schema: Value,
    /// As the config has it.
    pub approval: ApprovalMode,
    pub deny: Option<String>,
    /// Why one of its rules can never work, so that each call asks.
    pub broken_rule: Option<String>,
    /// Its server has changed it since its gate was lifted, so it asks again until that is accepted.
    pub changed: bool,
    /// About how many tokens its definition adds to each request.
    pub tokens: u32,
    /// The agents that have it.
    pub used_by: Vec<String>,
    /// Why it cannot be offered, if it cannot.
    pub error: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ServerRow {
    pub name: String,
    pub target: String,
    pub state: ServerState,
    /// Empty until it has run.
    pub tools: Vec<ToolRow>,
    /// Its last 500 lines.
    pub log: Vec<String>,
}

/// A tool as one wire format is told of it.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Definition {
    pub format: Format,
    /// Indented JSON.
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Starter {
    pub name: String,
    pub title: String,
    pub summary: String,
    /// A first message to try it with. It is empty where the user must bring something.
    pub example: String,
    /// On a model that another agent uses, or else on the rehearsal.
    pub draft: AgentEntry,
}

/// What is wrong with an entry that is being edited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct EntryError {
    /// The draft's key, such as `parameters` or `http.url`. It is empty for the name or the whole.
    pub key: String,
    pub message: String,
}

/// A secret that an entry names and that has no value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct MissingSecret {
    pub name: String,
    /// The environment variable that stands in where there is no keychain.
    pub variable: String,
}

/// What came of saving or importing.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Saved {
    /// Under the names that they got.
    pub added: Vec<Named>,
    /// What was left out or changed, a sentence each.
    pub notes: Vec<String>,
    pub missing_secrets: Vec<MissingSecret>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Named {
    pub kind: EntryKind,
    pub name: String,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Import {
    Mcp {
        text: String,
    },
    /// One of `server_lists`, by its label. The engine reads it, so that its secrets stay out of the web view.
    McpOf {
        app: String,
    },
    Openapi {
        text: String,
        base_url: Option<String>,
    },
    Agent {
        text: String,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ImportPreview {
    pub items: Vec<ImportItem>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ImportItem {
    pub kind: EntryKind,
    /// The name that it would get, and is chosen by.
    pub name: String,
    pub description: String,
    /// The address that it calls, or the command that it runs.
    pub target: String,
    pub gated: bool,
    /// Why it cannot be chosen, such as that it is here already.
    pub skipped: Option<String>,
}

/// A file for an agent to read, on its way into a session.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Attachment {
    pub name: String,
    pub base64: String,
}
