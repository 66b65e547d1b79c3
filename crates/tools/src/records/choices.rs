//! Lists the values that a person could put in place of an identifier, such as the customer's other orders.

use std::collections::HashSet;

use serde_json::Value;

use super::find::identifiers_of;
use super::line::{card_line, record_line};
use crate::json::leaves;
use crate::money::Units;
use crate::values::{as_text, comparable, is_identifier, look_of};

const MAX_ARGUMENTS: usize = 20;
const MAX_CHOICES: usize = 50;

/// An identifier within a result.
struct Candidate<'a> {
    field: &'a str,
    value: &'a Value,
    record: &'a Value,
    is_its_name: bool,
    /// The nearest object around `record` that has an `id`.
    parent: Option<&'a Value>,
}

/// Returns each identifier's pointer, with the values of the same sort in `results` and a line about each.
pub fn other_values<'a>(
    arguments: &Value,
    results: &[&'a Value],
    units: &Units,
) -> Vec<(String, Vec<(Value, String)>)> {
    let mut candidates = vec![];
    results.iter().for_each(|result| collect(result, None, &mut candidates));
    // The sort is stable, so a record's own entry comes before any mention of it, and newer results stay first.
    candidates.sort_by_key(|it| (!it.is_its_name, it.record.get("id").is_none()));

    let identifiers = leaves(arguments, 200).into_iter().filter(|it| is_identifier(it.name, it.value));
    let lists = identifiers.take(MAX_ARGUMENTS).map(|argument| {
        let (own, look) = (comparable(argument.value), look_of(as_text(argument.value).trim_start_matches('#')));
        let has_own = candidates.iter().filter(|it| comparable(it.value) == own);
        let fields: HashSet<_> = has_own.map(|it| it.field).chain([argument.name]).collect();
        // A prefix such as `pm_` says what a value is. Other values must also be in the same field.
        let is_same_sort = |it: &&Candidate| {
            let looks_alike = look_of(as_text(it.value).trim_start_matches('#')) == look;
            (it.field == argument.name && it.field != "id")
                || (looks_alike && (look.ends_with('_') || fields.contains(it.field)))
        };
        let mut seen = HashSet::new();
        let same_sort: Vec<_> = candidates
            .iter()
            .filter(is_same_sort)
            .filter(|it| seen.insert(comparable(it.value)))
            .take(MAX_CHOICES)
            .collect();
        let parent_id = |it: &Candidate<'a>| it.parent.map(|parent| &parent["id"]);
        let have_one_parent = same_sort.windows(2).all(|pair| parent_id(pair[0]) == parent_id(pair[1]));
        let choice = |it: &Candidate| {
            let value = if argument.value.is_string() { as_text(it.value).into() } else { it.value.clone() };
            let line =
                record_line(it.record, &units.in_currency(it.parent.and_then(|parent| parent["currency"].as_str())));
            let parent =
                it.parent.filter(|_| !have_one_parent).map(|parent| record_line(parent, units)).unwrap_or_default();
            match parent.split(" · ").next().filter(|it| !it.is_empty()) {
                _ if let Some(card) = card_line(it.record, it.value) => (value, card),
                _ if line.is_empty() => (value, line),
                _ if !it.is_its_name => (value, format!("On {line}")),
                Some(parent) => (value, format!("{line} · in {parent}")),
                None => (value, line),
            }
        };
        (argument.pointer.clone(), same_sort.into_iter().map(choice).collect::<Vec<_>>())
    });
    lists.filter(|(_, choices)| !choices.is_empty()).collect()
}

fn collect<'a>(value: &'a Value, parent: Option<&'a Value>, all: &mut Vec<Candidate<'a>>) {
    match value {
        Value::Array(items) => items.iter().for_each(|it| collect(it, parent, all)),
        Value::Object(fields) => {
            let names: Vec<_> = identifiers_of(fields).collect();
            for (field, inner) in fields {
                let values = inner.as_array().map_or(std::slice::from_ref(inner), |it| it).iter();
                let identifiers = values.filter(|it| is_identifier(field, it));
                all.extend(identifiers.map(|it| Candidate {
                    field,
                    value: it,
                    record: value,
                    is_its_name: names.contains(&it),
                    parent,
                }));
                collect(inner, fields.contains_key("id").then_some(value).or(parent), all);
            }
        }
        _ => {}
    }
}
