//! Compares JSON values.

use serde_json::Value;

use crate::pointer_below;

/// Pointers to where two values differ. The order of keys does not count, and `50` is `50.0`.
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
