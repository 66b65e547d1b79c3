//! Finds keys in a URL's path, where webhooks and hosted MCP servers put them.

use std::ops::Range;

use crate::name::names_a_secret;
use crate::randomness::is_random;

/// Outside a webhook's address, a shorter random string is more often an id than a key.
const MIN_KEY_BYTES: usize = 20;

/// A path segment after one of these words, or after a plural, is the id of a record.
const RECORDS: &[&str] =
    &["d", "id", "account", "project", "tenant", "org", "workspace", "user", "team", "database", "commit", "item"];

pub struct Key {
    pub place: Range<usize>,
    /// If this is false, the segment is only a long random string, which could also be the id of a record.
    pub is_certain: bool,
}

/// Returns the range of each key within `path`. `host` may include its scheme.
pub fn keys_in_path(host: &str, path: &str) -> Vec<Range<usize>> {
    keys(host, path, 0).into_iter().map(|it| it.place).collect()
}

/// Finds the keys in `path`. `start` is the path's offset in the surrounding text, and is added to each range.
pub fn keys(host: &str, path: &str, mut start: usize) -> Vec<Key> {
    let is_hook_host = host.to_lowercase().contains("hook");
    let tells = |it: &str| {
        matches!(it, "mcp" | "sse") || it.starts_with("webhook") || it.trim_end_matches('s').ends_with("hook")
    };
    let is_hook = is_hook_host || host.to_lowercase().contains("mcp") || path.to_lowercase().split('/').any(tells);
    let (mut keys, mut before) = (vec![], vec![]);
    for segment in path.split('/') {
        if let Some(Key { place, is_certain }) = key_in(segment, &before, is_hook, is_hook_host) {
            keys.push(Key { place: start + place.start..start + place.end, is_certain });
        }
        before.push(segment);
        start += segment.len() + 1;
    }
    keys
}

fn key_in(segment: &str, before: &[&str], is_hook: bool, is_hook_host: bool) -> Option<Key> {
    let stem = [".json", ".xml", ".csv"].iter().find_map(|it| segment.strip_suffix(it)).unwrap_or(segment);
    if stem.is_empty() || stem.contains(['{', '$', '<']) || stem.starts_with("YOUR_") {
        return None;
    }
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let telegram = stem.strip_prefix("bot").and_then(|it| it.split_once(':'));
    if telegram.is_some_and(|(bot, _)| is_number(bot)) {
        return Some(Key { place: "bot".len()..stem.len(), is_certain: true });
    }
    let is_key = match before {
        // These are the webhook addresses of Slack, Zapier and Discord.
        [.., "services", team, bot] if team.starts_with('T') && bot.starts_with('B') => true,
        [.., "hooks", "catch", account] if is_number(account) => true,
        [.., "webhooks", hook] if is_number(hook) && stem.len() >= MIN_KEY_BYTES => true,
        [.., "mcp", "s"] => true,
        [.., name] if names_a_secret(name) && stem.len() >= 8 && stem.contains(char::is_numeric) => could_be_key(stem),
        // The webhook keys of the service Make may be all letters.
        _ if is_hook_host && stem.len() >= 24 && stem.bytes().all(|it| it.is_ascii_lowercase()) => true,
        _ if is_hook => is_random(stem),
        [.., name] if names_records(name) => false,
        _ if stem.len() >= MIN_KEY_BYTES && !stem.contains('.') && is_random(stem) => {
            return Some(Key { place: 0..stem.len(), is_certain: false });
        }
        _ => false,
    };
    is_key.then_some(Key { place: 0..stem.len(), is_certain: true })
}

/// Returns whether a segment could be a key. A name such as `oauth2-login` could not.
fn could_be_key(segment: &str) -> bool {
    is_random(segment) || segment.bytes().all(|it| it.is_ascii_alphanumeric())
}

fn names_records(segment: &str) -> bool {
    let name = segment.to_lowercase();
    match name.strip_suffix('s') {
        Some(one) => one.len() > 1 && !names_a_secret(one) && one != "service" && !is_random(segment),
        None => RECORDS.contains(&name.as_str()),
    }
}
