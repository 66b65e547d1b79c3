//! How many tokens a model takes.

use countersign_store::{Durability, KnownWindow};
use countersign_types::{ModelInfo, Notice, Reply, Result};

use crate::config::Agent;
use crate::context::Context;

/// Nothing works in less, so a smaller figure is a misreading.
pub const SMALLEST: u64 = 512;
const SMALLEST_CUT: u64 = 1024;

/// The config's figure, unless a request has overflowed it; or else what the provider has said or shown; or else our table's.
pub fn window(context: &Context, agent: &Agent) -> Result<Option<u64>> {
    let Some(provider) = &agent.provider else { return Ok(agent.context_window) };
    let known = context.home_store.read(|tx| tx.window(&provider.name, &agent.model))?;
    // A new figure in the config is the user's word that the model has changed.
    let known = known.filter(|it| it.configured == agent.context_window).map(|it| it.tokens);
    Ok(known.into_iter().chain(agent.context_window).min().or_else(|| provider.known_window(&agent.model)))
}

pub fn learn(context: &Context, agent: &Agent, tokens: u64) -> Result<()> {
    let Some(provider) = &agent.provider else { return Ok(()) };
    let known = KnownWindow { tokens: tokens.max(SMALLEST), configured: agent.context_window };
    context.home_store.write(Durability::Crash, |tx| tx.set_window(&provider.name, &agent.model, known))
}

/// How much a server that cuts a prompt in silence has taken. None cuts to so little: such a count is of a part only.
pub fn shown_by_cut(reply: &Reply) -> Option<u64> {
    reply.notices.iter().find_map(|notice| match notice {
        Notice::PromptCut { read, .. } if *read >= SMALLEST_CUT => Some(*read),
        _ => None,
    })
}

/// A listing replaces what was learnt before, so testing a provider makes a larger window known.
pub fn learn_from_list(context: &Context, provider: &str, models: &[ModelInfo]) -> Result<()> {
    let mut sized =
        models.iter().filter_map(|model| Some((&model.id, model.context_window.filter(|it| *it >= SMALLEST)?)));
    context.write(Durability::Crash, |tx| {
        tx.forget_windows(provider)?;
        sized.try_for_each(|(model, tokens)| tx.set_window(provider, model, KnownWindow { tokens, configured: None }))
    })
}

/// The most bytes of one result that a model is shown at once: about 12,000 tokens, or a quarter of a small window.
pub fn result_limit(context: &Context, agent: Option<&Agent>) -> usize {
    result_limit_in(agent.and_then(|agent| window(context, agent).unwrap_or(agent.context_window)))
}

pub fn result_limit_in(window: Option<u64>) -> usize {
    const MOST: u64 = 48_000;
    window.map_or(MOST, |tokens| tokens.clamp(SMALLEST, MOST)) as usize
}
