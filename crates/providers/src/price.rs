use std::collections::HashMap;
use std::sync::LazyLock;

use countersign_types::{Price, Usage};

use crate::Preset;

/// Prices are listed by preset, and then by model. `docs/providers.md` gives their source and date.
static PRICES: LazyLock<HashMap<&str, HashMap<&str, Price>>> =
    LazyLock::new(|| serde_json::from_str(include_str!("prices.json")).expect("the price table is valid"));

/// Returns the list price for exactly this model and provider. We never guess, since a similar name may cost far more.
pub fn known_price(preset: Option<&Preset>, model: &str) -> Option<Price> {
    PRICES.get(preset?.id)?.get(model).copied()
}

/// Returns what the tokens cost at `price`, in US dollars.
pub fn cost(usage: &Usage, price: &Price) -> f64 {
    let fresh = usage.input_tokens.saturating_sub(usage.cached_tokens).saturating_sub(usage.cache_write_tokens);
    let per_million = fresh as f64 * price.input
        + usage.cached_tokens as f64 * price.cached_input.unwrap_or(price.input)
        + usage.cache_write_tokens as f64 * price.cache_write.unwrap_or(price.input)
        + usage.output_tokens as f64 * price.output;
    per_million / 1e6
}
