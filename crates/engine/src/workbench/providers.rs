//! Settings: providers and their keys.

use std::collections::BTreeSet;
use std::sync::Arc;

use countersign_providers::{can_search_web, presets};
use countersign_types::view::{
    AgentInfo, KeyStatus, Overview, PresetInfo, ProviderDraft, ProviderInfo, ToolInfo, Update,
};
use countersign_types::{ErrorCode, REHEARSAL, Result};
use secrecy::SecretString;

use super::Workbench;
use crate::config::{Agent, BaseUrl, Config, Edit, Provider};
use crate::desk::{SCENES, plays_scenes, starters};
use crate::secrets::keychain;
use crate::toolbox::rule_slips;

const MAX_NAME_BYTES: usize = 64;

impl Workbench {
    /// Why no key can be kept here, as a clause. It opens no prompt.
    pub async fn keychain_trouble(&self) -> Option<String> {
        keychain::exists().await.err()
    }

    pub fn overview(&self) -> Overview {
        let config = self.context.config();
        let preset = |it: &countersign_providers::Preset| PresetInfo {
            id: it.id.into(),
            label: it.label.into(),
            format: it.format,
            base_url: it.base_url.into(),
            needs_key: it.needs_key,
        };
        Overview {
            config_path: self.context.home.config().display().to_string(),
            agents: config.iter().flat_map(|config| config.agents.values().map(|it| agent_info(config, it))).collect(),
            providers: config.iter().flat_map(|it| it.providers.values()).map(|it| provider_info(it)).collect(),
            presets: presets().iter().map(preset).collect(),
            scenes: SCENES.iter().map(|scene| scene.info()).collect(),
            starters: config.as_deref().map(starters).unwrap_or_default(),
            config_error: config.err(),
        }
    }

    pub fn add_provider(&self, draft: &ProviderDraft) -> Result<()> {
        let name = draft.name.trim();
        if name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control) {
            return Err(
                ErrorCode::Usage.because(format!("A provider needs a name of up to {MAX_NAME_BYTES} characters."))
            );
        }
        parse_address(&draft.base_url)?;
        self.edit_config(|config| {
            if name == REHEARSAL || config.has(&["providers"], name) {
                return Err(ErrorCode::Conflict.because(format!("There is already a provider named {name:?}.")));
            }
            let table = ["providers", name];
            config.set(&table, "preset", &draft.preset);
            config.set(&table, "format", draft.format);
            config.set(&table, "base_url", draft.base_url.trim());
            Ok(())
        })
    }

    /// Changes a provider's address. At another origin it starts without a key.
    pub async fn move_provider(&self, name: &str, address: &str) -> Result<()> {
        let provider = self.provider(name)?;
        let is_elsewhere = parse_address(address)?.0.origin() != provider.base_url.origin();
        if is_elsewhere && !provider.headers.is_empty() {
            let why = "has headers of its own, which would follow it to the other server";
            return Err(ErrorCode::Usage.because(format!("{name} {why}. Change its address in config.toml.")));
        }
        if is_elsewhere {
            self.context.keys.remove(&provider).await?;
        }
        self.edit_config(|config| {
            let table = ["providers", name];
            config.set(&table, "base_url", address.trim());
            if is_elsewhere {
                config.remove(&table, "key_env");
                config.remove(&table, "keychain");
            }
            Ok(())
        })
    }

    /// Removes its key and prices too. Agents that used it go back to the rehearsal.
    pub async fn remove_provider(&self, name: &str) -> Result<()> {
        let current = self.context.config()?;
        self.context.keys.remove(current.provider(name)?).await?;
        self.edit_config(|config| {
            for agent in
                current.agents.values().filter(|agent| agent.provider.as_ref().is_some_and(|it| it.name == name))
            {
                config.set(&["agents", &agent.name], "provider", REHEARSAL);
                config.remove(&["agents", &agent.name], "model");
            }
            config.remove(&["providers"], name);
            config.remove(&["prices"], name);
            Ok(())
        })
    }

    pub async fn key_status(&self, provider: &str) -> Result<KeyStatus> {
        Ok(self.context.keys.status(&*self.provider(provider)?).await)
    }

    pub async fn save_key(&self, name: &str, key: SecretString) -> Result<()> {
        let provider = self.provider(name)?;
        self.context.keys.save(&provider, key).await?;
        if provider.keychain {
            return Ok(());
        }
        self.edit_config(|config| {
            config.set(&["providers", name], "keychain", true);
            Ok(())
        })
    }

    pub async fn remove_key(&self, name: &str) -> Result<()> {
        self.context.keys.remove(&*self.provider(name)?).await?;
        self.edit_config(|config| {
            config.remove(&["providers", name], "keychain");
            Ok(())
        })
    }

    pub(super) fn provider(&self, name: &str) -> Result<Arc<Provider>> {
        self.context.config()?.provider(name).cloned()
    }

    pub(super) fn edit_config(&self, change: impl FnOnce(&mut Edit) -> Result<()>) -> Result<()> {
        // What was changed in the file must not be put down to this person.
        self.context.policy_log.notice(&self.context, &self.context.config()?, None)?;
        self.context.config_file.edit(change, &|config| rule_slips(config, &self.context.servers))?;
        self.context.updates.send(Update::Config);
        self.context.policy_log.notice(&self.context, &self.context.config()?, Some(&self.signer()))
    }
}

fn parse_address(address: &str) -> Result<BaseUrl> {
    BaseUrl::try_from(address.to_owned())
        .map_err(|why| ErrorCode::Usage.because(format!("Nothing was changed: {why}.")))
}

fn agent_info(config: &Config, agent: &Agent) -> AgentInfo {
    let tools = agent.tools.tools().iter().map(|tool| ToolInfo {
        name: tool.name.clone(),
        description: tool.description.clone(),
        gated: tool.is_gated(),
        schema: tool.schema.json().clone(),
    });
    AgentInfo {
        name: agent.name.clone(),
        provider: agent.provider.as_ref().map_or(REHEARSAL, |it| &it.name).into(),
        model: agent.model.clone(),
        options: agent.options.clone(),
        limits: agent.limits,
        tools: tools.collect(),
        servers: agent.remotes.iter().map(|it| it.server.clone()).collect::<BTreeSet<_>>().into_iter().collect(),
        description: agent.description.clone(),
        delegates: agent.delegates.clone(),
        handoffs: agent.handoffs.clone(),
        takes_files: config.takes_files(agent),
        plays_scenes: plays_scenes(agent),
    }
}

fn provider_info(provider: &Provider) -> ProviderInfo {
    ProviderInfo {
        name: provider.name.clone(),
        preset: provider.preset.map(|it| it.id.into()),
        format: provider.format,
        base_url: provider.base_url.as_str().trim_end_matches('/').into(),
        needs_key: provider.needs_key(),
        key_variable: provider.key_variable(),
        can_search_web: can_search_web(provider.format, provider.preset),
    }
}
