//! How a tool, or its precheck's result, differs from what a person saw.

use countersign_types::{AskReason, Precheck, ToolCard, one_line};
use serde_json::Value;

use crate::differences;

/// A card has room for a few, and the new result stands whole below them.
const MAX_TOLD_CHANGES: usize = 5;
const MAX_VALUE_BYTES: usize = 120;

/// The hashes decide, since a stored card may have had a secret removed from its words.
pub fn tool_changes(seen: &ToolCard, now: &ToolCard) -> Vec<String> {
    let mut changes = vec![];
    if seen.setup_hash != now.setup_hash {
        if seen.target != now.target {
            changes.push(format!("It went to {}, and now goes to {}.", seen.target, now.target));
        }
        if seen.description != now.description {
            changes.push(format!("Its description was “{}”.", seen.description));
        }
        if changes.is_empty() {
            changes.push("Its headers, credentials, environment or folder have changed.".into());
        }
    }
    if seen.schema_hash != now.schema_hash {
        changes.push("Its parameters have changed.".into());
    }
    changes
}

/// Why a person must see `now`, if they must. A change in one of the `ignored` fields is no reason.
pub fn precheck_changes(seen: Option<&Precheck>, now: &Precheck, ignored: &[String]) -> Option<AskReason> {
    let Some(seen) = seen else {
        let changes = vec![format!("The precheck {} has been added.", now.tool)];
        return Some(AskReason::PrecheckChanged { fields: vec![], changes });
    };
    if now.is_diff {
        return (seen.result.lines().next() != now.result.lines().next()).then_some(AskReason::FileChanged);
    }
    let (before, after) = (fields_of(&seen.result), fields_of(&now.result));
    let mut fields = differences(&before, &after);
    fields.retain(|it| !ignored.contains(it));
    if fields.is_empty() {
        return None;
    }
    let shown = |value: Option<&Value>| value.map_or("nothing".into(), |it| one_line(&it.to_string(), MAX_VALUE_BYTES));
    let sentence = |pointer: &String| {
        let name = if pointer.is_empty() { "It".into() } else { pointer[1..].replace('/', ".") };
        format!("{name} was {}, and is now {}.", shown(before.pointer(pointer)), shown(after.pointer(pointer)))
    };
    let mut changes: Vec<_> = fields.iter().take(MAX_TOLD_CHANGES).map(sentence).collect();
    if fields.len() > MAX_TOLD_CHANGES {
        changes.push(format!("{} more changed too.", fields.len() - MAX_TOLD_CHANGES));
    }
    Some(AskReason::PrecheckChanged { fields, changes })
}

/// Each line of a result that is not JSON is a field.
fn fields_of(result: &str) -> Value {
    let by_line = |_| (1..).zip(result.lines()).map(|(number, line)| (format!("Line {number}"), line)).collect();
    serde_json::from_str(result).unwrap_or_else(by_line)
}
