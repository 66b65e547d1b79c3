//! Evaluates a check, and says what it compared, so that a person sees why it failed.

use countersign_types::{CheckResult, one_line};
use serde_json::Value;

use super::rules::CheckRule;
use crate::expression::{Path, Scope};
use crate::money::Units;
use crate::records::{card_line, find_records, record_line};
use crate::values::{as_text, look_of};

const MAX_VALUES: usize = 4;
const MAX_VALUE_BYTES: usize = 60;

pub(super) fn evaluate_check(check: &CheckRule, scope: &Scope, units: &Units) -> CheckResult {
    let (holds, why) = match (scope.holds(&check.holds), scope.unsaid().first()) {
        (Err(why), _) => (None, format!("It cannot be worked out: {why}.")),
        (Ok(false), Some(unsaid)) => {
            (Some(false), what_they_wrote(unsaid, scope.inputs.messages.as_deref().unwrap_or_default()))
        }
        (Ok(holds), _) => (Some(holds), compared_values(check.holds.reads(), scope, units)),
    };
    CheckResult { is_limit: false, says: check.says.clone(), holds, why }
}

/// Quotes what the user wrote that looks like the value that they did not write, such as another order's number.
fn what_they_wrote(unsaid: &Value, messages: &[String]) -> String {
    let unsaid = as_text(unsaid);
    let look = look_of(unsaid.trim_start_matches('#'));
    let words = messages.iter().flat_map(|it| it.split_whitespace());
    let words = words.map(|word| word.trim_matches(|it: char| !it.is_alphanumeric() && !"#$€£".contains(it)));
    let mut similar = vec![];
    for word in words.filter(|it| it.contains(char::is_numeric) && look_of(it.trim_start_matches('#')) == look) {
        let quoted = format!("“{}”", one_line(word, MAX_VALUE_BYTES));
        if similar.len() < MAX_VALUES && !similar.contains(&quoted) {
            similar.push(quoted);
        }
    }
    let unsaid = one_line(&unsaid, MAX_VALUE_BYTES);
    if similar.is_empty() {
        format!("They did not write “{unsaid}”.")
    } else {
        format!("They wrote {}, not “{unsaid}”.", similar.join(", "))
    }
}

fn compared_values<'a>(paths: &'a [Path], scope: &Scope, units: &Units) -> String {
    let facts: Vec<_> = scope.inputs.facts.iter().filter_map(|it| Some((&*it.tool, it.value.as_ref().ok()?))).collect();
    let describe = |path: &'a Path| {
        let value = scope.inputs.at(path).filter(|it| !it.is_object() && !it.is_array())?;
        let text =
            units.write_field(path.last_key(), value).unwrap_or_else(|| one_line(&as_text(value), MAX_VALUE_BYTES));
        let found = find_records(value, &facts).pop().filter(|_| text.contains(char::is_alphabetic));
        let line = found.and_then(|it| match it.is_named {
            true => Some(record_line(it.record, &units.in_currency(it.currency))),
            false => card_line(it.record, value),
        });
        Some((path, text, line.filter(|it| !it.is_empty())))
    };
    let values: Vec<_> = paths.iter().filter_map(describe).take(MAX_VALUES).collect();
    // An opaque id means nothing to a person, so its record stands in its place, unless two records read the same.
    let clauses = values.iter().map(|(path, text, line)| match line {
        Some(_) if values.iter().any(|(_, other, same)| same == line && other != text) => format!("{path} is {text}"),
        line => format!("{path} is {}", line.as_ref().unwrap_or(text)),
    });
    let mut clauses: Vec<_> = clauses.collect();
    clauses.iter_mut().skip(1).next_back().into_iter().for_each(|last| last.insert_str(0, "and "));
    let sentence = clauses.join(", ");
    sentence.strip_prefix('t').map(|rest| format!("T{rest}.")).unwrap_or_default()
}
