//! Finds typing errors in a schema. JSON Schema ignores a keyword that it does not know, so `"maximun": 100` would let
//! any amount through.

use serde_json::{Map, Value};

use super::pointer_below;

const TYPES: &[&str] = &["object", "array", "string", "number", "integer", "boolean", "null"];
const HOLD_NAMED_SCHEMAS: &[&str] = &["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"];
const HOLD_SCHEMAS: &[&str] = &[
    "items",
    "prefixItems",
    "additionalItems",
    "unevaluatedItems",
    "contains",
    "additionalProperties",
    "unevaluatedProperties",
    "propertyNames",
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "if",
    "then",
    "else",
];
const CONSTRAIN: &[&str] = &[
    "type",
    "enum",
    "const",
    "required",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "pattern",
    "minItems",
    "maxItems",
    "uniqueItems",
    "minContains",
    "maxContains",
    "minProperties",
    "maxProperties",
    "dependentRequired",
    "dependencies",
    "$ref",
];
const ANNOTATE: &[&str] =
    &["title", "description", "default", "example", "examples", "contentSchema", "xml", "id", "$id", "note"];

/// Returns the first error in the schema, with advice on how to correct it.
pub fn find_keyword_error(schema: &Value) -> Option<String> {
    find(schema, "", true)
}

/// Searches one subschema. `stands_alone` is false inside `allOf` and similar keywords, where one part may require a
/// property that another part declares.
fn find(schema: &Value, at: &str, stands_alone: bool) -> Option<String> {
    let part = schema.as_object()?;
    let place = if at.is_empty() { String::new() } else { format!("at {at}, ") };
    let own = part
        .iter()
        .find_map(|(key, value)| lint_error(key, value))
        .or_else(|| unnamed_requirement(part).filter(|_| stands_alone));
    own.map(|lint_error| place + &lint_error).or_else(|| {
        part.iter().find_map(|(key, value)| {
            let (at, is_own_value) = (pointer_below(at, key), matches!(key.as_str(), "properties" | "items"));
            match value {
                Value::Object(named) if HOLD_NAMED_SCHEMAS.contains(&key.as_str()) => named
                    .iter()
                    .find_map(|(name, it)| find(it, &pointer_below(&at, name), is_own_value && stands_alone)),
                _ if !HOLD_SCHEMAS.contains(&key.as_str()) => None,
                Value::Array(list) => {
                    list.iter().enumerate().find_map(|(index, it)| find(it, &format!("{at}/{index}"), false))
                }
                _ => find(value, &at, is_own_value && stands_alone),
            }
        })
    })
}

fn lint_error(key: &str, value: &Value) -> Option<String> {
    let keywords = || HOLD_NAMED_SCHEMAS.iter().chain(HOLD_SCHEMAS).chain(CONSTRAIN);
    match (key, value) {
        ("type", Value::String(name)) if !TYPES.contains(&name.as_str()) => {
            return Some(format!("{name:?} is not a type; there are {}", TYPES.join(", ")));
        }
        ("nullable", Value::Bool(true)) => {
            return Some(r#"nullable is OpenAPI's word; write "type": [TYPE, "null"]"#.into());
        }
        _ if key.starts_with("x-") || keywords().chain(ANNOTATE).any(|it| *it == key) => return None,
        _ => {}
    }
    let distance = |keyword: &str| strsim::damerau_levenshtein(&keyword.to_lowercase(), &key.to_lowercase());
    let is_near = |keyword: &&&str| {
        distance(keyword) <= keyword.len() / 4 || (matches!(key, "min" | "max") && keyword.starts_with(key))
    };
    if let Some(keyword) = keywords()
        .filter(|it| !matches!(key, "min" | "max") || it.ends_with("imum"))
        .filter(is_near)
        .min_by_key(|it| distance(it))
    {
        return Some(format!("{key:?} is not a keyword, and would check nothing. Is {keyword:?} meant?"));
    }
    let is_schema = ["type", "properties", "parameters"].iter().any(|it| value.get(it).is_some());
    is_schema.then(|| format!(r#"{key:?} is not a keyword, and would check nothing. Give only the schema, with each parameter under "properties""#))
}

fn unnamed_requirement(part: &Map<String, Value>) -> Option<String> {
    let names_more =
        ["allOf", "anyOf", "oneOf", "if", "$ref", "patternProperties"].iter().any(|it| part.contains_key(*it));
    let properties = part.get("properties")?.as_object().filter(|it| !it.is_empty() && !names_more)?;
    let mut required = part.get("required")?.as_array()?.iter().filter_map(Value::as_str);
    required
        .find(|name| !properties.contains_key(*name))
        .map(|name| format!("{name:?} is required, but is not one of the properties"))
}
