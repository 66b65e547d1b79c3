//! The file as it is written. A value checks itself while it is read, so that its mistake has a line.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use countersign_credentials::names_a_secret;
use countersign_tools::{Gate, HeaderKey, HttpTool, Rule, Schema, Setting, Variable, find_slip};
use countersign_types::{Effort, Format, Price, ToolChoice, sha256};
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use crate::lock;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct File {
    pub providers: BTreeMap<String, ProviderEntry>,
    pub tools: BTreeMap<String, ToolEntry>,
    pub mcp: BTreeMap<String, ServerEntry>,
    pub agents: BTreeMap<String, AgentEntry>,
    pub built_in: countersign_builtins::Settings,
    pub prices: BTreeMap<String, BTreeMap<String, Price>>,
    pub telemetry: Telemetry,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Telemetry {
    /// An OTLP receiver.
    pub endpoint: Option<BaseUrl>,
    /// Whether messages, arguments and results are sent too.
    pub content: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProviderEntry {
    pub format: Format,
    pub base_url: BaseUrl,
    pub preset: Option<String>,
    pub key_env: Option<Variable>,
    pub keychain: Option<bool>,
    #[serde(default)]
    pub headers: BTreeMap<HeaderKey, Setting>,
    pub idle_timeout_seconds: Option<Seconds>,
    pub reply_timeout_seconds: Option<Seconds>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToolEntry {
    pub description: Option<String>,
    pub parameters: Option<Parameters>,
    pub http: Option<HttpTool>,
    pub command: Option<Vec<Setting>>,
    pub env: Option<BTreeMap<String, Setting>>,
    pub approval: Option<Approval>,
    pub deny: Option<Rule>,
    pub identity: Option<Vec<String>>,
    pub precheck: Option<String>,
    pub untrusted: Option<bool>,
    pub timeout_seconds: Option<Seconds>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ServerEntry {
    pub command: Option<Vec<Setting>>,
    pub env: Option<BTreeMap<String, Setting>>,
    pub folder: Option<String>,
    pub url: Option<String>,
    pub bearer: Option<Setting>,
    pub bearer_env: Option<Variable>,
    pub headers: BTreeMap<HeaderKey, Setting>,
    pub approval: Option<Approval>,
    pub approvals: BTreeMap<String, Approval>,
    pub untrusted: bool,
    pub timeout_seconds: Option<Seconds>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AgentEntry {
    pub provider: String,
    pub model: Option<String>,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub instructions: String,
    #[serde(default)]
    pub tools: Vec<String>,
    #[serde(default)]
    pub descriptions: BTreeMap<String, String>,
    #[serde(default)]
    pub delegates: Vec<String>,
    #[serde(default)]
    pub handoffs: Vec<String>,
    #[serde(default)]
    pub folders: Vec<String>,
    pub check: Option<Vec<String>>,
    pub output_schema: Option<OutputSchema>,
    pub max_depth: Option<Count<16>>,
    pub max_steps: Option<Count<10_000>>,
    pub max_message_tokens: Option<Count<{ u32::MAX }>>,
    pub max_message_usd: Option<Dollars>,
    pub max_output_tokens: Option<Count<10_000_000>>,
    pub context_window: Option<Count<1_000_000_000>>,
    pub summarize_at_percent: Option<Count<100>>,
    pub temperature: Option<Temperature>,
    pub reasoning_effort: Option<Effort>,
    pub tool_choice: Option<ToolChoice>,
    #[serde(default)]
    pub web_search: bool,
    #[serde(default)]
    pub vision: bool,
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Approval(pub Gate);

impl TryFrom<Value> for Approval {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let when = value.as_object().filter(|it| it.len() == 1).and_then(|it| it.get("when")?.as_str());
        match (value.as_str(), when) {
            (Some("always"), _) => Ok(Self(Gate::Always)),
            (Some("never"), _) => Ok(Self(Gate::Never)),
            (_, Some(rule)) => Rule::try_from(rule.to_owned()).map(|rule| Self(Gate::When(rule))),
            _ => Err(format!(r#"it must be "always", "never" or {{ when = "RULE" }}, but is {value}"#)),
        }
    }
}

/// A JSON Schema, as JSON text or as a table.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Parameters(pub Arc<Schema>);

impl TryFrom<Value> for Parameters {
    type Error = String;

    /// A config is resolved again at each edit, so a schema that is still in use is not compiled again.
    fn try_from(value: Value) -> Result<Self, String> {
        static COMPILED: Mutex<BTreeMap<String, Weak<Schema>>> = Mutex::new(BTreeMap::new());
        let key = sha256(&value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        let known = lock(&COMPILED).get(&key).and_then(Weak::upgrade);
        let schema = known.map_or_else(|| compile(value, Schema::new).map(Self), |it| Ok(Self(it)))?;
        lock(&COMPILED).insert(key, Arc::downgrade(&schema.0));
        Ok(schema)
    }
}

/// As [`Parameters`], and it need not describe an object.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct OutputSchema(pub Arc<Schema>);

impl TryFrom<Value> for OutputSchema {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        compile(value, Schema::of_any_value).map(Self)
    }
}

fn compile(value: Value, schema: fn(Value) -> Result<Schema, String>) -> Result<Arc<Schema>, String> {
    let json = match value {
        Value::String(text) => {
            serde_json::from_str(&text).map_err(|it| format!("it is not JSON ({it} of its text)"))?
        }
        table => table,
    };
    let compiled = find_slip(&json).map_or_else(|| schema(json), Err);
    compiled.map(Arc::new).map_err(|why| format!("it is not a usable JSON Schema: {why}"))
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct BaseUrl(pub Url);

impl TryFrom<String> for BaseUrl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https")) {
            None => Err("the address must be a URL that starts with http:// or https://".into()),
            Some(url)
                if !url.username().is_empty()
                    || url.password().is_some()
                    || url.query_pairs().any(|(name, _)| names_a_secret(&name)) =>
            {
                Err("the address must not hold a user, password or key".into())
            }
            Some(mut url) => {
                // People paste the address of the request itself.
                let path = url.path().trim_end_matches('/').to_owned();
                if let Some(base) =
                    ["/chat/completions", "/responses", "/messages"].iter().find_map(|it| path.strip_suffix(it))
                {
                    url.set_path(base);
                }
                Ok(Self(url))
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Seconds(pub Duration);

impl TryFrom<Value> for Seconds {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let seconds = value.as_f64().filter(|it| *it > 0.0 && *it <= 86_400.0);
        let mistake = || format!("it must be a number of seconds above 0 and up to 86400, but is {value}");
        seconds.map(|it| Self(Duration::from_secs_f64(it))).ok_or_else(mistake)
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Count<const MAX: u32>(pub u32);

impl<const MAX: u32> TryFrom<Value> for Count<MAX> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let count = value.as_u64().and_then(|it| u32::try_from(it).ok()).filter(|it| (1..=MAX).contains(it));
        count.map(Self).ok_or_else(|| format!("it must be a whole number from 1 to {MAX}, but is {value}"))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Temperature(pub f64);

impl TryFrom<Value> for Temperature {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let temperature = value.as_f64().filter(|it| (0.0..=2.0).contains(it));
        temperature.map(Self).ok_or_else(|| format!("it must be a number from 0 to 2, but is {value}"))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Dollars(pub f64);

impl TryFrom<Value> for Dollars {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        value
            .as_f64()
            .filter(|it| *it > 0.0)
            .map(Self)
            .ok_or_else(|| format!("it must be a number above 0, but is {value}"))
    }
}
