//! How many tokens each model takes.

use countersign_config::Agent;
use countersign_store::{Durability, KnownContextWindow};
use countersign_types::{ModelInfo, Result};

use crate::journal::Database;

/// Nothing works in a smaller context window, so a smaller figure must be a misreading.
pub const SMALLEST_CONTEXT_WINDOW: u64 = 512;
/// A model is shown at most this many bytes of one result at once, which is about 12,000 tokens.
const MAX_RESULT_PAGE_BYTES: u64 = 48_000;

/// The context window of each model. What is learnt is stored in the home's database, even in a test or a replay.
#[derive(Clone)]
pub struct ContextWindows(pub Database);

impl ContextWindows {
    /// Returns the context window of the agent's model. The config's figure holds, unless a request has overflowed it.
    /// Without one, the figure learnt from the provider holds, and after that the built-in table.
    pub fn of(&self, agent: &Agent) -> Result<Option<u64>> {
        let learnt = self.0.read(|tx| tx.context_window(&agent.provider.name, &agent.model))?;
        // A new figure in the config means that the model has changed, so what was learnt before no longer holds.
        let learnt = learnt.filter(|it| it.configured == agent.context_window).map(|it| it.tokens);
        let smallest = learnt.into_iter().chain(agent.context_window).min();
        Ok(smallest.or_else(|| agent.provider.known_context_window(&agent.model)))
    }

    pub(crate) fn learn(&self, agent: &Agent, tokens: u64) -> Result<()> {
        let known =
            KnownContextWindow { tokens: tokens.max(SMALLEST_CONTEXT_WINDOW), configured: agent.context_window };
        self.0.store().write(Durability::Crash, |tx| tx.set_context_window(&agent.provider.name, &agent.model, known))
    }

    /// A provider's list replaces what was learnt before, so testing a provider can make a larger size known.
    pub fn learn_from_list(&self, provider: &str, models: &[ModelInfo]) -> Result<()> {
        self.0.write(Durability::Crash, |tx| {
            tx.forget_context_windows(provider)?;
            for model in models {
                if let Some(tokens) = model.context_window.filter(|tokens| *tokens >= SMALLEST_CONTEXT_WINDOW) {
                    tx.set_context_window(provider, &model.id, KnownContextWindow { tokens, configured: None })?;
                }
            }
            Ok(())
        })
    }

    /// The most bytes of one result that `agent` is shown at once. That is a quarter of a small context window.
    pub fn result_limit(&self, agent: Option<&Agent>) -> usize {
        let tokens = agent.and_then(|agent| self.of(agent).unwrap_or(agent.context_window));
        tokens.map_or(MAX_RESULT_PAGE_BYTES, |it| it.clamp(SMALLEST_CONTEXT_WINDOW, MAX_RESULT_PAGE_BYTES)) as usize
    }
}
