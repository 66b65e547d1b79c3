//! JSON values as rows of named fields.

use countersign_protocol::{Field, FieldValue, PrecheckView};
use countersign_tools::{parse_arguments, pointer_below};
use countersign_types::{Millis, Precheck};
use serde_json::Value;

pub fn precheck_view(Precheck { tool, passed, result, is_diff }: Precheck, at: Millis) -> PrecheckView {
    PrecheckView { tool, at, passed, is_diff, fields: parsed(&result).filter(|fields| !fields.is_empty()), result }
}

pub fn parsed(text: &str) -> Option<Vec<Field>> {
    parse_arguments(text).ok().map(|object| fields("", object))
}

fn fields(parent: &str, entries: impl IntoIterator<Item = (String, Value)>) -> Vec<Field> {
    let field = |(name, value): (String, Value)| {
        let pointer = pointer_below(parent, &name);
        Field { name, value: field_value(&pointer, value), pointer }
    };
    entries.into_iter().map(field).collect()
}

pub fn field_value(pointer: &str, value: Value) -> FieldValue {
    match value {
        Value::Null => FieldValue::Null,
        Value::Bool(it) => FieldValue::Boolean(it),
        Value::Number(it) => FieldValue::Number(it.to_string()),
        Value::String(it) => FieldValue::String(it),
        Value::Array(items) => {
            FieldValue::Array(fields(pointer, (0..).map(|it: usize| it.to_string()).zip(items).collect::<Vec<_>>()))
        }
        Value::Object(object) => FieldValue::Object(fields(pointer, object)),
    }
}
