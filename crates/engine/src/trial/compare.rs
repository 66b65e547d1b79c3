//! Compares calls by their tools and arguments.

use countersign_tools::{differences, parse_arguments};
use countersign_types::ToolKind;
use countersign_types::view::{CallPair, TriedCall};
use serde_json::Value;

use super::{calls_in_order, tried};
use crate::fold::{Asked, Call, Turn};
use crate::toolbox::READ_RESULT;

/// Whether `value` has each field of `pattern`, at any depth. A list must have the same length.
pub fn has_all(value: &Value, pattern: &Value) -> bool {
    match (value, pattern) {
        (Value::Object(has), Value::Object(wanted)) => {
            wanted.iter().all(|(key, it)| has.get(key).is_some_and(|value| has_all(value, it)))
        }
        (Value::Array(has), Value::Array(wanted)) => {
            has.len() == wanted.len() && has.iter().zip(wanted).all(|(a, b)| has_all(a, b))
        }
        _ => differences(value, pattern).is_empty(),
    }
}

/// Its arguments are a model's own words or one log's own ids, which no second run repeats.
pub fn is_words(call: &Call) -> bool {
    matches!(call.kind(), Some(ToolKind::Delegate | ToolKind::Plan)) || call.asked.name == READ_RESULT
}

/// Each recorded call with its like or its nearest, in the order of the recording, and then those that are new.
pub fn pair(recorded: &Turn, replayed: &Turn) -> Vec<CallPair> {
    let (recorded, mut new) = (calls_in_order(recorded), calls_in_order(replayed));
    let mut partners = vec![None; recorded.len()];
    for takes_any in [false, true] {
        for (old, partner) in recorded.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
            let of_its_tool = new.iter().enumerate().filter(|(_, it)| it.call.asked.name == old.call.asked.name);
            let nearest = of_its_tool.map(|(index, it)| (differing(old.call, it.call).len(), index)).min();
            *partner = nearest.filter(|(count, _)| takes_any || *count == 0).map(|(_, index)| new.remove(index));
        }
    }
    let paired = recorded.into_iter().map(Some).zip(partners).chain(new.into_iter().map(|it| (None, Some(it))));
    paired.map(|(old, new)| call_pair(old, new)).collect()
}

fn call_pair(old: Option<Asked>, new: Option<Asked>) -> CallPair {
    let differing = old.zip(new).map(|(old, new)| differing(old.call, new.call));
    CallPair {
        recorded: old.map(|it| TriedCall { outcome: Some(it.call.outcome()), ..tried(it) }),
        replayed: new.map(tried),
        same: differing.as_ref().is_some_and(Vec::is_empty)
            && old.map(|it| it.call.is_barred()) == new.map(|it| it.call.is_barred()),
        differing: differing.unwrap_or_default(),
    }
}

fn differing(old: &Call, new: &Call) -> Vec<String> {
    let read = |call: &Call| {
        parse_arguments(&call.asked.arguments).map_or_else(|_| call.asked.arguments.as_str().into(), Value::Object)
    };
    if is_words(old) && is_words(new) { vec![] } else { differences(&read(old), &read(new)) }
}
