//! Turns the file into a config: checks each entry, looks up the names in it, and fills in defaults.

use std::collections::BTreeMap;
use std::sync::Arc;

use countersign_credentials::SettingLocation;
use countersign_types::{Entry, check_variable_name};

use crate::agents::AgentParts;
use crate::config::Config;
use crate::entries::Entries;
use crate::environment::Environment;
use crate::error::ConfigError;
use crate::links::team_tools;
use crate::policies::PolicyEntry;
use crate::providers::{Provider, Providers, check_prices};
use crate::servers::{ServerConfig, Servers};
use crate::tools::resolve_tools;
use crate::values;

pub fn parse(text: &str) -> Result<Entries, ConfigError> {
    toml_edit::de::from_str(text).map_err(|error| ConfigError::within(error.span(), error.message()))
}

pub fn resolve(text: &str, environment: &Environment) -> Result<Config, ConfigError> {
    let entries = parse(text)?;
    check_settings(&entries)?;
    let mut secrets = vec![];

    let mut providers = Providers::new();
    for (name, entry) in &entries.providers {
        let provider = Provider::from_entry(name, entry)?;
        secrets.extend(provider.secrets());
        providers.insert(name.clone(), provider.into());
    }
    check_prices(&entries.prices, &providers)?;
    if let Some((key, why)) = entries.built_in.first_error() {
        return Err(ConfigError::at(&["built_in", key], why));
    }

    let mut policy_entries = BTreeMap::new();
    for (name, entry) in &entries.tools {
        policy_entries.insert(name.clone(), PolicyEntry::from_entry(name, entry)?);
    }
    let built_in = team_tools(&entries)?.into_iter().chain(environment.built_in_tools(&entries.built_in));
    // A server keeps its name when a later version brings a built-in tool of that name.
    let built_in = built_in.filter(|tool| !entries.mcp.contains_key(&tool.name));
    let built_in = built_in.map(|tool| (tool.name.clone(), tool.into())).collect();
    let tools = resolve_tools(built_in, &entries, &policy_entries, environment, &mut secrets)?;

    let mut servers = Servers::new();
    for (name, entry) in &entries.mcp {
        if tools.contains_key(name) {
            return Err(ConfigError::at(&["mcp", name], "a tool has this name too"));
        }
        let server = ServerConfig::from_entry(name, entry, environment)?;
        secrets.extend(server.transport.secrets());
        servers.insert(name.clone(), server);
    }

    let parts = AgentParts { providers: &providers, tools: &tools, servers: &servers, environment };
    let mut agents = BTreeMap::new();
    for (name, entry) in &entries.agents {
        let words = &entry.check;
        secrets.extend((1..words.len()).flat_map(|at| SettingLocation::after(&words[..at]).secrets(&words[at])));
        agents.insert(name.clone(), Arc::new(parts.agent(name, entry)?));
    }
    let playground = parts.playground(&agents)?.into();

    Ok(Config {
        entries: entries.into(),
        providers,
        agents,
        tools,
        servers: servers.into(),
        policy_entries: policy_entries.into(),
        playground,
        secrets,
    })
}

/// This comes before all other checks, so that no later error repeats a key that was pasted in place of a name.
fn check_settings(entries: &Entries) -> Result<(), ConfigError> {
    for (name, mut entry) in entries.tools_and_servers() {
        let own_table = [entry.kind().table(), name];
        let (request_table, bearer_env) = match &entry {
            Entry::Tool(tool) => {
                (vec!["tools", name, "http"], tool.http.as_ref().and_then(|http| http.bearer_env.as_ref()))
            }
            Entry::Server(server) => (own_table.to_vec(), server.bearer_env.as_ref()),
            Entry::Agent(_) => continue,
        };
        if let Some(variable) = bearer_env {
            let path = [&request_table[..], &["bearer_env"]].concat();
            check_variable_name(variable).map_err(|why| ConfigError::at(&path, why))?;
        }
        for (key, setting) in entry.settings_mut() {
            values::check_setting(if key.is_for_a_program() { &own_table } else { &request_table }, &key, setting)?;
        }
    }
    Ok(())
}
