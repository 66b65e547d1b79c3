//! Compares JSON values, and recognises results that report an error.

use serde::Deserialize;
use serde_json::Value;

use crate::{Arguments, pointer_below};

/// Returns a JSON pointer to each place where two values differ. The order of keys is ignored, and `50` equals `50.0`.
pub fn differences(one: &Value, other: &Value) -> Vec<String> {
    fn walk(pointer: String, one: Option<&Value>, other: Option<&Value>) -> Vec<String> {
        match one.zip(other) {
            Some((Value::Object(a), Value::Object(b))) => {
                let keys = a.keys().chain(b.keys().filter(|key| !a.contains_key(*key)));
                keys.flat_map(|key| walk(pointer_below(&pointer, key), a.get(key), b.get(key))).collect()
            }
            Some((Value::Array(a), Value::Array(b))) => {
                (0..a.len().max(b.len())).flat_map(|at| walk(format!("{pointer}/{at}"), a.get(at), b.get(at))).collect()
            }
            Some((a, b)) if a == b || (a.is_f64() != b.is_f64() && a.as_f64() == b.as_f64()) => vec![],
            _ => vec![pointer],
        }
    }
    walk(String::new(), Some(one), Some(other))
}

/// Returns whether a result that arrived as a success really reports an error. Slack and others answer `{"ok": false}`,
/// and GraphQL answers with `errors` and no data.
pub(crate) fn reports_an_error(result: &str) -> bool {
    #[derive(Deserialize)]
    struct Envelope {
        ok: Option<bool>,
        success: Option<bool>,
        #[serde(default)]
        errors: Value,
    }
    let envelope = result.trim_start().starts_with('{').then(|| serde_json::from_str::<Envelope>(result).ok());
    let Some(Envelope { ok, success, errors }) = envelope.flatten() else { return false };
    let is_empty = |data: &Value| data.as_object().map_or(data.is_null(), |it| it.values().all(Value::is_null));
    let is_graphql = |(key, value): (&String, &Value)| match key.as_str() {
        "data" => is_empty(value),
        other => matches!(other, "errors" | "extensions"),
    };
    let has_only_errors = || serde_json::from_str::<Arguments>(result).is_ok_and(|all| all.iter().all(is_graphql));
    ok.or(success) == Some(false) || (errors[0]["message"].is_string() && has_only_errors())
}

/// A value that is neither a list nor an object, with its place.
pub(crate) struct Leaf<'a> {
    pub pointer: String,
    /// The name of the value's field, or of the list that it is in.
    pub name: &'a str,
    pub value: &'a Value,
}

/// Lists the first `limit` strings and numbers within a value.
pub(crate) fn leaves(value: &Value, limit: usize) -> Vec<Leaf<'_>> {
    fn walk<'a>(leaf: Leaf<'a>, limit: usize, all: &mut Vec<Leaf<'a>>) {
        let Leaf { pointer, name, value } = &leaf;
        match value {
            _ if all.len() >= limit => {}
            Value::Object(fields) => fields.iter().take(limit).for_each(|(name, value)| {
                walk(Leaf { pointer: pointer_below(pointer, name), name, value }, limit, all)
            }),
            Value::Array(items) => items
                .iter()
                .take(limit)
                .enumerate()
                .for_each(|(at, value)| walk(Leaf { pointer: format!("{pointer}/{at}"), name, value }, limit, all)),
            Value::String(_) | Value::Number(_) => all.push(leaf),
            Value::Bool(_) | Value::Null => {}
        }
    }
    let mut all = vec![];
    walk(Leaf { pointer: String::new(), name: "", value }, limit, &mut all);
    all
}
