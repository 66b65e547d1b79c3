//! Describes how a tool, or its precheck's result, differs from what a person saw.

use countersign_types::{AskReason, Precheck, ToolCard, one_line};
use serde_json::Value;

use crate::differences;

/// A card has room for only a few changes, and it shows the whole new result below them.
const MAX_TOLD_CHANGES: usize = 5;
const MAX_VALUE_BYTES: usize = 120;
const LINE: &str = "Line ";

/// Describes each change to a tool. It compares hashes, because the text of a stored card may have been redacted.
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

/// Returns the reason to ask again if the precheck's result differs from the one that was `seen`. Changes to the
/// `ignored` fields do not count.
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
    let shown = |value: Option<&Value>| value.map_or("nothing".into(), |it| one_line(&it.to_string(), MAX_VALUE_BYTES));
    let line = |text: &str, number: usize| shown(text.lines().nth(number - 1).map(Value::from).as_ref());
    let sentence = |pointer: &String| match line_number(pointer) {
        Some(at) => format!("{LINE}{at} was {}, and is now {}.", line(&seen.result, at), line(&now.result, at)),
        None => {
            let name = if pointer.is_empty() { "It".into() } else { pointer[1..].replace('/', ".") };
            format!("{name} was {}, and is now {}.", shown(before.pointer(pointer)), shown(after.pointer(pointer)))
        }
    };
    let mut told: Vec<_> = fields.iter().collect();
    told.dedup_by(|one, other| line_number(one).is_some() && line_number(one) == line_number(other));
    let mut changes: Vec<_> = told.iter().take(MAX_TOLD_CHANGES).map(|it| sentence(it)).collect();
    if told.len() > MAX_TOLD_CHANGES {
        changes.push(format!("{} more changed too.", told.len() - MAX_TOLD_CHANGES));
    }
    (!fields.is_empty()).then_some(AskReason::PrecheckChanged { fields, changes })
}

/// Splits a result into fields to compare. In text that is not JSON each word is a field, so that ignoring a timestamp
/// does not ignore the rest of its line.
fn fields_of(result: &str) -> Value {
    let words = |(number, line): (usize, &str)| {
        (format!("{LINE}{number}"), Vec::from_iter(line.split_whitespace().map(String::from)))
    };
    serde_json::from_str(result).unwrap_or_else(|_| (1..).zip(result.lines()).map(words).collect())
}

fn line_number(pointer: &str) -> Option<usize> {
    pointer.split('/').nth(1)?.strip_prefix(LINE)?.parse().ok().filter(|it| *it > 0)
}
