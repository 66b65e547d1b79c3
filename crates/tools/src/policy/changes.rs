//! Describes how a tool, its facts or its precheck's result differ from what a person saw.

use countersign_types::{AskReason, Fact, Money, Precheck, ToolCard, one_line};
use serde_json::Value;

use crate::differences;
use crate::money::Units;
use crate::screen::Screened;

/// A card has room for only a few changes, and it shows the whole new result below them.
const MAX_TOLD_CHANGES: usize = 5;
const MAX_VALUE_BYTES: usize = 120;
const LINE: &str = "Line ";

/// What a person was shown of the world outside the log.
#[derive(Clone, Default)]
pub struct Seen {
    pub precheck: Option<Precheck>,
    pub facts: Vec<Fact>,
    pub amount: Option<Money>,
    /// A person has already been asked about a change in these fields. Later changes to them are ignored, or a
    /// timestamp would make us ask for ever.
    pub changing_fields: Vec<String>,
}

impl Seen {
    /// Returns a reason to ask again for each thing that is no longer as it was seen.
    pub fn changes(&self, now: &Screened) -> Vec<AskReason> {
        let ignored = &self.changing_fields;
        let of_precheck = now.precheck().and_then(|it| precheck_changes(self.precheck.as_ref(), it, ignored));
        let paths: Vec<_> = now.policy().expressions().flat_map(|(_, it)| it.reads()).collect();
        // A fact that comes or goes as a whole hides each change within it, so that is never ignored.
        let is_ignored = |field: &String| ignored.contains(field) && field.matches('/').count() > 1;
        let counts = |field: &String| !is_ignored(field) && paths.iter().any(|it| it.is_changed_by(field));
        let (mut fields, mut changes) = fact_changes(&self.facts, now.facts(), &now.units(), counts);
        // Nobody may be made to sign for an amount that they did not see, however often it changes.
        if let (Some(seen), Some(now)) = (&self.amount, &now.evaluation.briefing.amount)
            && (seen.value != now.value || (seen.currency != now.currency && fields.is_empty()))
        {
            fields.push("amount".into());
            changes.insert(0, format!("The amount was {}, and is now {}.", seen.text, now.text));
        }
        let of_facts = (!fields.is_empty()).then_some(AskReason::FactsChanged { fields, changes });
        of_facts.into_iter().chain(of_precheck).collect()
    }
}

/// Returns the fields of facts that have changed, as paths such as `facts/order/total`, and sentences about them.
///
/// A field is left out unless it `counts`. So is a fact that has been added to the rules in the meantime.
pub fn fact_changes(
    seen: &[Fact],
    now: &[Fact],
    units: &Units,
    counts: impl Fn(&String) -> bool,
) -> (Vec<String>, Vec<String>) {
    let (mut fields, mut sentences) = (vec![], vec![]);
    for fact in now {
        let Some(before) = seen.iter().find(|it| it.name == fact.name) else { continue };
        let name = &fact.name;
        let changes = match (&before.value, &fact.value) {
            (Ok(before), Ok(after)) => {
                let change = |pointer: String| {
                    let key = pointer.rsplit('/').next().unwrap_or_default();
                    let write =
                        |it: Option<&Value>| it.and_then(|it| units.write_field(key, it)).unwrap_or_else(|| shown(it));
                    let (before, after) = (write(before.pointer(&pointer)), write(after.pointer(&pointer)));
                    let sentence = format!("{name}{} was {before}, and is now {after}.", pointer.replace('/', "."));
                    (pointer, sentence)
                };
                differences(before, after).into_iter().map(change).collect()
            }
            (Err(_), Ok(_)) => vec![(String::new(), format!("The fact {name} was missing, and is now known."))],
            (Ok(_), Err(_)) => vec![(String::new(), format!("The fact {name} cannot be looked up now."))],
            (Err(_), Err(_)) => vec![],
        };
        let changes = changes.into_iter().map(|(pointer, sentence)| (format!("facts/{name}{pointer}"), sentence));
        for (field, sentence) in changes.filter(|(field, _)| counts(field)) {
            fields.push(field);
            sentences.push(sentence);
        }
    }
    (fields, first_few(sentences.into_iter()))
}

fn first_few(mut sentences: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let mut told: Vec<_> = sentences.by_ref().take(MAX_TOLD_CHANGES).collect();
    if sentences.len() > 0 {
        told.push(format!("{} more changed too.", sentences.len()));
    }
    told
}

fn shown(value: Option<&Value>) -> String {
    value.map_or("nothing".into(), |it| one_line(&it.to_string(), MAX_VALUE_BYTES))
}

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
fn precheck_changes(seen: Option<&Precheck>, now: &Precheck, ignored: &[String]) -> Option<AskReason> {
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
    let changes = first_few(told.into_iter().map(sentence));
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
