//! Finds the untrusted sources that a memory may have come from.
//!
//! A model can put a claim in any words, so comparing texts cannot rule a source out.
//! All that its chat has read counts.

use std::cmp::Reverse;
use std::collections::HashSet;

use countersign_fold::{Call, Turn};
use countersign_runtime::toolbox::READ_RESULT;
use countersign_tools::parse_arguments;
use countersign_types::{ToolKind, one_line};
use serde::Deserialize;

const MOST_NAMED: usize = 5;
const MAX_NAME_BYTES: usize = 120;

/// Names the untrusted sources that the team has read. Those that share the most words with `memory` come first.
pub fn untrusted_sources(turns: &[Turn], memory: &str) -> Vec<String> {
    let memory = memory.to_lowercase();
    let words: HashSet<_> = memory.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let mut read = vec![];
    for call in turns.iter().flat_map(Turn::calls).rev().filter(|it| has_untrusted_answer(it)) {
        let answer = call.detail.to_lowercase();
        let shared = words.iter().filter(|word| answer.contains(**word)).count();
        read.extend(names(call).into_iter().map(|name| (shared, one_line(&name, MAX_NAME_BYTES))));
    }
    read.sort_by_key(|(shared, _)| Reverse(*shared));
    let mut seen = HashSet::new();
    read.into_iter().map(|(_, name)| name).filter(|name| seen.insert(name.clone())).take(MOST_NAMED).collect()
}

/// Whether a call returned untrusted text, as a result or as an error. A further page counts under its first call.
fn has_untrusted_answer(call: &Call) -> bool {
    call.card.as_ref().is_some_and(|card| card.untrusted) && call.result_at.is_some() && call.tool != READ_RESULT
}

fn names(call: &Call) -> Vec<String> {
    if call.kind() == Some(ToolKind::Memory)
        && let Ok(recalled) = serde_json::from_str::<RecallResult>(call.result().unwrap_or_default())
    {
        // A recalled memory passes on its untrusted sources, so that remembering it again does not make it trusted.
        let inherited = recalled.memories.into_iter().flat_map(|it| it.untrusted);
        return recalled.passages.into_iter().map(|it| it.source).chain(inherited).collect();
    }
    let arguments = parse_arguments(call.arguments()).unwrap_or_default();
    let subject = ["path", "url"].iter().find_map(|key| arguments.get(*key)?.as_str());
    vec![subject.unwrap_or(&call.tool).into()]
}

#[derive(Deserialize)]
struct RecallResult {
    passages: Vec<RecalledEntry>,
    memories: Vec<RecalledEntry>,
}

#[derive(Deserialize)]
struct RecalledEntry {
    source: String,
    #[serde(default)]
    untrusted: Vec<String>,
}
