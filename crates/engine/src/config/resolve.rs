//! Gives the file its meaning: joins names to what they name, and fills in defaults.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use countersign_credentials::Place;
use countersign_providers::{preset, presets};
use countersign_tools::{HttpClients, Setting, Tool, Vault};
use countersign_types::{Price, REHEARSAL, is_loopback};

use super::links::link_tools;
use super::mistake::Mistake;
use super::servers::Servers;
use super::shape::{File, ProviderEntry};
use super::{Config, Provider, SecretNames, is_at, missing};

const DEFAULT_IDLE_TIMEOUT: Duration = Duration::from_secs(120);
const DEFAULT_REPLY_TIMEOUT: Duration = Duration::from_secs(3600);

pub type Providers = BTreeMap<String, Arc<Provider>>;

/// What the program brings to a config.
pub struct Resolver {
    pub folder: PathBuf,
    pub functions: Vec<Tool>,
    pub clients: HttpClients,
    pub vault: Vault,
}

impl Resolver {
    pub fn resolve(&self, text: &str) -> Result<Config, Mistake> {
        let file: File = toml_edit::de::from_str(text).map_err(|it| Mistake::within(it.span(), it.message()))?;
        let mut secrets = vec![];
        let secret_names = SecretNames::of(&file).into();

        let mut providers = Providers::new();
        for (name, entry) in file.providers {
            let provider = provider(&name, entry)?;
            secrets.extend(Setting::read_variable(&provider.key_variable()));
            secrets.extend(provider.headers.iter().flat_map(|(name, it)| it.secrets(Place::Header(name))));
            secrets.extend(Place::Text.secrets(provider.base_url.as_str()));
            providers.insert(name, provider.into());
        }
        if let Some((key, should)) = file.built_in.mistake() {
            return Err(Mistake::at(&["built_in", key], should));
        }
        let links = link_tools(&file.agents, |name| {
            file.tools.contains_key(name) || file.agents.values().any(|it| it.descriptions.contains_key(name))
        })?;
        // A server keeps its name when a later version brings a built-in tool of that name.
        let built_in =
            links.into_iter().chain(self.built_in(&file.built_in)).filter(|tool| !file.mcp.contains_key(&tool.name));
        let policy_entries = file.tools.iter().map(|(name, entry)| (name.clone(), entry.into())).collect();
        let tools = self.tools(file.tools, &policy_entries, built_in, &|it| file.mcp.contains_key(it), &mut secrets)?;
        let mut servers = Servers::new();
        for (name, entry) in file.mcp {
            let server = self.server(&name, entry, &tools)?;
            secrets.extend(server.transport.secrets());
            servers.insert(name, server);
        }
        let mut agents = BTreeMap::new();
        for (name, entry) in file.agents {
            let words = entry.check.as_deref().unwrap_or_default();
            secrets.extend((1..words.len()).flat_map(|at| Place::after(&words[..at]).secrets(&words[at])));
            agents.insert(name.clone(), Arc::new(self.agent(name, entry, &providers, &tools, &servers)?));
        }
        check_prices(&file.prices, &providers)?;
        let playground = self.playground(&tools, &agents).into();
        Ok(Config {
            providers,
            agents,
            tools,
            servers: servers.into(),
            policy_entries: Arc::new(policy_entries),
            telemetry: file.telemetry,
            playground,
            prices: file.prices,
            secrets,
            secret_names,
        })
    }

    /// A path from the config: `~` is the user's home, and a relative one starts at the config's own folder.
    pub(super) fn path(&self, written: &str) -> PathBuf {
        let in_home = written.strip_prefix("~/").or((written == "~").then_some("")).zip(dirs::home_dir());
        in_home.map_or_else(|| self.folder.join(written), |(rest, home)| home.join(rest))
    }
}

fn provider(name: &str, entry: ProviderEntry) -> Result<Provider, Mistake> {
    let mistake = |key: &str, message: String| Mistake::at(&["providers", name, key], message);
    if name == REHEARSAL {
        return Err(Mistake::at(&["providers", name], "this name belongs to the built-in provider"));
    }

    let preset = match &entry.preset {
        Some(id) => {
            Some(preset(id).ok_or_else(|| mistake("preset", missing("preset", id, presets().iter().map(|it| it.id))))?)
        }
        None => presets().iter().find(|preset| preset.needs_key && is_at(preset, &entry.base_url.0)),
    };
    Ok(Provider {
        name: name.into(),
        format: entry.format,
        preset,
        key_env: entry.key_env.map(String::from),
        keychain: entry.keychain.unwrap_or(!is_loopback(&entry.base_url.0)),
        base_url: entry.base_url.0,
        headers: entry.headers.into_iter().map(|(name, value)| (name.into(), value)).collect(),
        idle_timeout: entry.idle_timeout_seconds.map_or(DEFAULT_IDLE_TIMEOUT, |it| it.0),
        reply_timeout: entry.reply_timeout_seconds.map_or(DEFAULT_REPLY_TIMEOUT, |it| it.0),
    })
}

fn check_prices(prices: &BTreeMap<String, BTreeMap<String, Price>>, providers: &Providers) -> Result<(), Mistake> {
    for (provider, models) in prices {
        if !providers.contains_key(provider) {
            return Err(Mistake::at(&["prices", provider], missing("provider", provider, providers.keys())));
        }
        for (model, price) in models {
            let rates = [Some(price.input), Some(price.output), price.cached_input, price.cache_write];
            if !rates.into_iter().flatten().all(|rate| rate.is_finite() && rate >= 0.0) {
                return Err(Mistake::at(&["prices", provider, model], "a price must be a number from 0 up"));
            }
        }
    }
    Ok(())
}
