//! The config as it would be with one agent changed.

use std::sync::Arc;

use countersign_providers::can_search_web;
use countersign_types::view::{ModelChoice, Variant};
use countersign_types::{ErrorCode, REHEARSAL, Result};

use super::{Agent, Config};
use crate::desk::REHEARSAL_MODEL;

impl Config {
    pub fn varied(&self, variant: &Variant) -> Result<Self> {
        let mut agent = Agent::clone(self.agent(&variant.agent)?);
        if let Some(ModelChoice { provider, model }) = variant.model.as_ref().filter(|it| **it != agent.model_choice())
        {
            agent.provider = (provider != REHEARSAL).then(|| self.provider(provider).cloned()).transpose()?;
            agent.model = if agent.provider.is_some() { model.trim() } else { REHEARSAL_MODEL }.into();
            if agent.model.is_empty() {
                return Err(ErrorCode::Usage.because(format!("Name a model of {provider}.")));
            }
            agent.options.web_search &= agent.provider.as_ref().is_some_and(|it| can_search_web(it.format, it.preset));
        }
        variant.instructions.iter().for_each(|it| agent.instructions.clone_from(it));
        agent.descriptions.extend(variant.descriptions.clone());
        let mut config = self.clone();
        config.agents.insert(agent.name.clone(), Arc::new(agent));
        Ok(config)
    }
}

impl Agent {
    pub fn model_choice(&self) -> ModelChoice {
        let author = self.author();
        ModelChoice { provider: author.provider, model: author.model }
    }
}
