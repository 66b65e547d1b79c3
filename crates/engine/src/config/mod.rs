//! `config.toml`: its shape, its meaning, and edits that keep its comments.

mod agents;
mod edit;
mod links;
mod mistake;
mod policies;
mod resolve;
mod secrets;
mod servers;
mod shape;
mod source;
mod stamp;
mod tools;
mod variant;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use countersign_providers::{Preset, known_price, known_window};
use countersign_tools::{Registry, Schema, Setting};
use countersign_types::view::{Limits, PLAYGROUND};
use countersign_types::{Author, ErrorCode, Format, ModelOptions, Price, REHEARSAL, Result, ToolSpec};
use url::Url;

use crate::answers;
use crate::summary::{Room, estimate, tool_tokens};
use crate::toolbox::reads_documents;

pub use edit::Edit;
pub use policies::{PolicyEntry, RuleSlip};
pub use secrets::SecretNames;
pub use servers::{Remote, ServerConfig};
pub use shape::{BaseUrl, Telemetry};
pub use source::ConfigFile;

/// A config without mistakes: each name in it leads somewhere, and each schema compiles.
#[derive(Clone)]
pub struct Config {
    pub providers: BTreeMap<String, Arc<Provider>>,
    pub agents: BTreeMap<String, Arc<Agent>>,
    /// The built-in ones too.
    pub tools: tools::Tools,
    pub servers: Arc<servers::Servers>,
    /// By the name of its `[tools.NAME]` entry, which may be one tool of a server.
    pub policy_entries: Arc<BTreeMap<String, PolicyEntry>>,
    pub telemetry: Telemetry,
    playground: Arc<Agent>,
    /// The user's corrections, by provider and model.
    pub prices: BTreeMap<String, BTreeMap<String, Price>>,
    /// Each secret that it holds or takes from the environment.
    pub secrets: Vec<String>,
    pub secret_names: Arc<SecretNames>,
}

pub struct Provider {
    pub name: String,
    pub format: Format,
    pub base_url: Url,
    pub preset: Option<&'static Preset>,
    pub key_env: Option<String>,
    /// Whether to look in the keychain. A locked one prompts, which a server without a key should not cause.
    pub keychain: bool,
    pub headers: BTreeMap<String, Setting>,
    pub idle_timeout: Duration,
    pub reply_timeout: Duration,
}

#[derive(Clone)]
pub struct Agent {
    pub name: String,
    /// `None` is the rehearsal.
    pub provider: Option<Arc<Provider>>,
    pub model: String,
    pub description: String,
    pub instructions: String,
    /// Without those of its servers, which are known only when they run.
    pub tools: Registry,
    pub remotes: Vec<Remote>,
    /// By tool: what its model is told, in place of the tool's own description.
    pub descriptions: BTreeMap<String, String>,
    /// `tools` has a tool for each of these.
    pub delegates: Vec<String>,
    pub handoffs: Vec<String>,
    pub output_schema: Option<Arc<Schema>>,
    pub folders: Vec<PathBuf>,
    pub limits: Limits,
    pub context_window: Option<u64>,
    pub summarize_at_percent: u32,
    /// Off by default, since a model that cannot see refuses each request that has a picture.
    pub vision: bool,
    pub options: ModelOptions,
}

impl Config {
    pub fn agent(&self, name: &str) -> Result<&Arc<Agent>> {
        (name == PLAYGROUND)
            .then_some(&self.playground)
            .or(self.agents.get(name))
            .ok_or_else(|| ErrorCode::Usage.because(missing("agent", name, self.agents.keys())))
    }

    /// An agent, and each that a message to it can reach.
    pub fn team<'a>(&'a self, first: &'a Agent) -> Vec<&'a Agent> {
        let (mut team, mut next) = (vec![first], 0);
        while let Some(&member) = team.get(next) {
            for agent in member.delegates.iter().chain(&member.handoffs).filter_map(|name| self.agents.get(name)) {
                if team.iter().all(|known| known.name != agent.name) {
                    team.push(agent);
                }
            }
            next += 1;
        }
        team
    }

    /// Whether it is one of its own tools, or has the name of one that a server may list.
    pub fn may_have_tool(&self, name: &str) -> bool {
        let of_a_server = Remote::parse(name, |it| self.servers.contains_key(it));
        self.tools.contains_key(name) || of_a_server.is_some_and(|it| it.tool.is_some())
    }

    pub fn takes_files(&self, agent: &Agent) -> bool {
        self.team(agent).iter().flat_map(|it| it.tools.tools()).any(|tool| reads_documents(tool))
    }

    pub fn provider(&self, name: &str) -> Result<&Arc<Provider>> {
        self.providers
            .get(name)
            .ok_or_else(|| ErrorCode::Usage.because(missing("provider", name, self.providers.keys())))
    }

    pub fn corrected_price(&self, provider: &str, model: &str) -> Option<Price> {
        self.prices.get(provider)?.get(model).copied()
    }

    pub fn price(&self, provider: &str, model: &str) -> Option<Price> {
        self.corrected_price(provider, model).or_else(|| known_price(self.providers.get(provider)?.own_preset(), model))
    }
}

impl Agent {
    pub fn author(&self) -> Author {
        let (provider, format) =
            self.provider.as_ref().map_or((REHEARSAL, Format::OpenaiChat), |it| (&it.name, it.format));
        Author { provider: provider.into(), format, model: self.model.clone() }
    }

    /// `tools` as its model is told of them.
    pub fn specs(&self, tools: &Registry) -> Vec<ToolSpec> {
        let own = |spec: ToolSpec| ToolSpec {
            description: self.descriptions.get(&spec.name).cloned().unwrap_or(spec.description),
            ..spec
        };
        tools.specs().into_iter().map(own).collect()
    }

    /// Its instructions as they are sent.
    pub fn briefing(&self) -> String {
        match &self.output_schema {
            Some(schema) => format!("{}\n\n{}", self.instructions, answers::instruction(schema)).trim_start().into(),
            None => self.instructions.clone(),
        }
    }

    /// What its instructions and `tools` add to each request.
    pub fn fixed_tokens(&self, tools: &[ToolSpec]) -> u64 {
        estimate(&self.briefing()) + tools.iter().map(tool_tokens).sum::<u64>()
    }

    pub fn room(&self, window: u64, tools: &[ToolSpec]) -> Room {
        let (threshold, reply_tokens) =
            (f64::from(self.summarize_at_percent) / 100.0, self.options.max_output_tokens.unwrap_or(0).into());
        Room { window, threshold, reply_tokens, fixed_tokens: self.fixed_tokens(tools) }
    }
}

impl Provider {
    /// Its preset, unless it points somewhere else, such as at a gateway.
    fn own_preset(&self) -> Option<&'static Preset> {
        self.preset.filter(|preset| is_at(preset, &self.base_url))
    }

    /// From the built-in table.
    pub fn known_window(&self, model: &str) -> Option<u64> {
        known_window(self.own_preset(), model)
    }

    pub fn needs_key(&self) -> bool {
        self.key_env.is_some() || self.own_preset().is_some_and(|preset| preset.needs_key)
    }

    /// `key_env`; else the vendor's usual variable, at the vendor's own address; else one made from its name.
    pub fn key_variable(&self) -> String {
        let usual = || Some(self.own_preset()?.key_env?.to_owned());
        let made = || {
            format!("COUNTERSIGN_{}_KEY", self.name.to_uppercase().replace(|it: char| !it.is_ascii_alphanumeric(), "_"))
        };
        self.key_env.clone().or_else(usual).unwrap_or_else(made)
    }
}

fn is_at(preset: &Preset, url: &Url) -> bool {
    Url::parse(preset.base_url).is_ok_and(|own| own.origin() == url.origin())
}

fn missing(kind: &str, name: &str, known: impl Iterator<Item = impl AsRef<str>>) -> String {
    let known: Vec<_> = known.map(|it| it.as_ref().to_owned()).collect();
    let choice = if known.is_empty() { "None is set up.".into() } else { format!("There are: {}.", known.join(", ")) };
    format!("There is no {kind} named {name:?}. {choice}")
}
