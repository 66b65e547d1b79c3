//! The untrusted sources that a memory may have come from.
//!
//! A model can put a claim in any words, so no comparison of texts can clear a memory. All that its chat has read counts.

use std::cmp::Reverse;
use std::collections::HashSet;

use countersign_fold::{Call, Turn};
use countersign_runtime::toolbox::READ_RESULT;
use countersign_tools::parse_arguments;
use countersign_types::{ToolKind, one_line};
use serde::Deserialize;

const MOST_NAMED: usize = 5;
const MAX_NAME_BYTES: usize = 120;

/// What the whole team has read in `turns`. Those that share the most words with `memory` come first, then the newest.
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

/// An error can carry a claim as well as a result can. A further page is named by the call that it continues.
fn has_untrusted_answer(call: &Call) -> bool {
    call.card.as_ref().is_some_and(|card| card.untrusted) && call.result_at.is_some() && call.tool != READ_RESULT
}

fn names(call: &Call) -> Vec<String> {
    if call.kind() == Some(ToolKind::Memory)
        && let Ok(recalled) = serde_json::from_str::<RecallResult>(call.result().unwrap_or_default())
    {
        // Remembering a memory again must not wash it clean.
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
