//! The config as it would be with one agent changed.

use std::sync::Arc;

use countersign_protocol::Variant;
use countersign_types::{ErrorCode, Result};

use crate::agents::Agent;
use crate::config::Config;
use crate::providers::find_provider;

impl Config {
    pub fn varied(&self, variant: &Variant) -> Result<Self> {
        let mut agent = Agent::clone(self.agent(&variant.agent)?);
        if let Some(choice) = &variant.model
            && *choice != agent.model_choice()
        {
            let provider = match find_provider(&self.providers, &choice.provider) {
                Some(provider) => provider,
                None => self.provider(&choice.provider)?.clone(),
            };
            let unnamed = || ErrorCode::Usage.because(format!("Name a model of {}.", choice.provider));
            agent = agent.with_model(provider, &choice.model).ok_or_else(unnamed)?;
        }
        if let Some(instructions) = &variant.instructions {
            agent.instructions.clone_from(instructions);
        }
        agent.descriptions.extend(variant.descriptions.clone());
        let mut config = self.clone();
        config.agents.insert(agent.name.clone(), Arc::new(agent));
        Ok(config)
    }
}
