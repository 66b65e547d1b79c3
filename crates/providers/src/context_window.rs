use std::collections::HashMap;
use std::sync::LazyLock;

use crate::Preset;

/// Context windows are listed in tokens, by preset and then by model. They have the same source as the prices.
static WINDOWS: LazyLock<HashMap<&str, HashMap<&str, u64>>> =
    LazyLock::new(|| serde_json::from_str(include_str!("windows.json")).expect("the table of windows is valid"));

pub fn known_context_window(preset: Option<&Preset>, model: &str) -> Option<u64> {
    WINDOWS.get(preset?.id)?.get(model).copied()
}
