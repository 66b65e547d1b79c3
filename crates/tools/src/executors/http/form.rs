//! Encodes a JSON body as a form.

use serde_json::Value;

use crate::executors::as_text;
pub fn form(body: &Value) -> Vec<(String, String)> {
    let mut pairs = vec![];
    body.as_object().into_iter().flatten().for_each(|(name, value)| flatten(name.clone(), value, &mut pairs));
    pairs
}

/// Adds a value to a query or form. A list repeats its name, an object's entries become `name[key]`, and `null` is left
/// out.
pub fn flatten(name: String, value: &Value, pairs: &mut Vec<(String, String)>) {
    match value {
        Value::Null => {}
        Value::Object(object) => object.iter().for_each(|(key, it)| flatten(format!("{name}[{key}]"), it, pairs)),
        Value::Array(items) => items.iter().enumerate().for_each(|(index, it)| {
            flatten(if it.is_object() || it.is_array() { format!("{name}[{index}]") } else { name.clone() }, it, pairs);
        }),
        _ => pairs.push((name, as_text(value))),
    }
}
