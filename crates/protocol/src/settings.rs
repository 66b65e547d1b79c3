use countersign_types::{Error, Format, ModelInfo, ModelOptions, Outcome, Price};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// What `config.toml` sets up. Reading it never touches the keychain.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Overview {
    pub config_path: String,
    /// With a mistake in the file, `agents` and `providers` are empty.
    pub config_error: Option<Error>,
    pub agents: Vec<AgentInfo>,
    /// Without the built-in rehearsal provider.
    pub providers: Vec<ProviderInfo>,
    pub presets: Vec<PresetInfo>,
    pub scenes: Vec<SceneInfo>,
    pub starters: Vec<crate::Starter>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct AgentInfo {
    pub name: String,
    pub provider: String,
    pub model: String,
    pub options: ModelOptions,
    pub limits: Limits,
    /// Without those of its MCP servers.
    pub tools: Vec<ToolInfo>,
    /// The MCP servers that it has tools of.
    pub servers: Vec<String>,
    pub description: String,
    pub delegates: Vec<String>,
    pub handoffs: Vec<String>,
    /// It or an agent of its team has `read_document`.
    pub takes_files: bool,
    /// It has the refund desk's own tools, so scenes can be played on it.
    pub plays_scenes: bool,
}

/// What an agent may use for one message, with all of its team.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Limits {
    pub max_steps: u32,
    /// How many delegates deep a task may go.
    pub max_depth: u32,
    /// Input and output, summed over the replies.
    pub max_message_tokens: Option<u32>,
    pub max_message_usd: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ToolInfo {
    pub name: String,
    pub description: String,
    pub gated: bool,
    pub schema: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SceneInfo {
    pub id: String,
    pub title: String,
    /// What it shows, in a sentence.
    pub summary: String,
    /// What the customer says.
    pub message: String,
    /// The outcome that it is there to show.
    pub outcome: Outcome,
    /// Its call waits with a flag on it.
    pub flagged: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct PresetInfo {
    pub id: String,
    pub label: String,
    pub format: Format,
    pub base_url: String,
    /// A hosted service, as opposed to a server that the user runs.
    pub needs_key: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ProviderInfo {
    pub name: String,
    pub preset: Option<String>,
    pub format: Format,
    pub base_url: String,
    pub needs_key: bool,
    /// The environment variable that can hold its key.
    pub key_variable: String,
    /// Whether its format lets it search the web by itself.
    pub can_search_web: bool,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct NewProvider {
    pub name: String,
    pub preset: Option<String>,
    pub format: Format,
    pub base_url: String,
}

/// Where a provider's key is. The key itself never leaves the engine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum KeyStatus {
    /// `also_saved`: the keychain holds one too, which is not used.
    Environment {
        also_saved: bool,
    },
    Keychain,
    Missing,
    NoKeychain {
        reason: String,
    },
}

/// A provider answered, and accepted its key.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Connection {
    pub models: Vec<ModelInfo>,
    /// Set if the refund desk was rehearsing, and now uses this model.
    pub desk: Option<ModelSwitch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ModelSwitch {
    pub agent: String,
    pub model: String,
}

/// The answer to one probe of a model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ToolCheck {
    pub can_call_tools: bool,
    /// What the model did, in a sentence.
    pub explanation: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PriceRow {
    pub provider: String,
    pub model: String,
    /// `None` is unknown.
    pub price: Option<Price>,
    /// The user set it. Clearing it brings back the built-in price, if there is one.
    pub corrected: bool,
}

/// An order in the refund desk's shop. Amounts are in cents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Order {
    pub id: String,
    pub customer: String,
    pub item: String,
    pub total_cents: i64,
    pub refunded_cents: i64,
    pub carrier: String,
}
