//! Simplifies a tool's schema so that a provider accepts it. Calls are still validated against the original.

use countersign_types::Format;
use serde_json::{Map, Value, json};

type Schema = Map<String, Value>;

const UNIONS: [&str; 3] = ["allOf", "anyOf", "oneOf"];
const NAMED_SCHEMAS: [&str; 5] = ["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"];
const SCHEMA_LISTS: [&str; 4] = ["allOf", "anyOf", "oneOf", "prefixItems"];
const SINGLE_SCHEMAS: [&str; 9] = [
    "items",
    "additionalProperties",
    "unevaluatedProperties",
    "propertyNames",
    "contains",
    "not",
    "if",
    "then",
    "else",
];
/// Gemini expands a list with bounds into its items, and refuses the result if it is large.
const GEMINI_LARGEST_BOUND: u64 = 16;

pub fn simplify(original: &Value, format: Format) -> Value {
    let mut root = original.as_object().cloned().unwrap_or_default();
    flatten_root(&mut root, original);
    simplify_object(&mut root, format);
    root.into()
}

/// Makes the root a plain object that names the properties of all its alternatives.
fn flatten_root(root: &mut Schema, original: &Value) {
    let mut merged = Merged { original, properties: Map::new(), required: Vec::new(), budget: 256 };
    merged.add(original, true);
    let was_flat = !UNIONS.iter().chain(&["$ref"]).any(|it| root.contains_key(*it));
    for keyword in UNIONS.iter().chain(&["$ref", "enum", "const", "not"]) {
        root.shift_remove(*keyword);
    }
    root.insert("type".into(), "object".into());
    if !was_flat && !merged.required.is_empty() {
        root.insert("required".into(), merged.required.into());
    }
    root.insert("properties".into(), merged.properties.into());
}

struct Merged<'a> {
    original: &'a Value,
    properties: Schema,
    required: Vec<Value>,
    /// The budget limits how many subschemas are visited, so that circular references end.
    budget: u32,
}

impl Merged<'_> {
    fn add(&mut self, schema: &Value, always_applies: bool) {
        let Some(budget) = self.budget.checked_sub(1) else { return };
        self.budget = budget;
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            match self.properties.get_mut(name) {
                None => drop(self.properties.insert(name.clone(), property.clone())),
                Some(known) if known == property || always_applies => {}
                Some(known) => add_alternative(known, property),
            }
        }
        for name in schema["required"].as_array().into_iter().flatten() {
            if always_applies && !self.required.contains(name) {
                self.required.push(name.clone());
            }
        }
        if let Some(target) = schema["$ref"].as_str().and_then(|it| self.original.pointer(it.strip_prefix('#')?)) {
            self.add(target, always_applies);
        }
        for union in UNIONS {
            for branch in schema[union].as_array().into_iter().flatten() {
                self.add(branch, always_applies && union == "allOf");
            }
        }
    }
}

fn add_alternative(known: &mut Value, other: &Value) {
    match known.get_mut("anyOf").and_then(Value::as_array_mut) {
        Some(alternatives) if alternatives.contains(other) => {}
        Some(alternatives) => alternatives.push(other.clone()),
        None => *known = json!({"anyOf": [known.take(), other]}),
    }
}

fn simplify_object(schema: &mut Schema, format: Format) {
    schema.retain(|keyword, value| match keyword.as_str() {
        "$schema" => false,
        // Older drafts and OpenAPI write these keywords as booleans, which draft 2020-12 refuses.
        "exclusiveMinimum" | "exclusiveMaximum" | "required" => !value.is_boolean(),
        // The root's `allOf`, `anyOf` and `oneOf` have been removed, so a reference into them would be broken.
        "$ref" => !UNIONS.iter().any(|union| value.as_str().is_some_and(|it| it.starts_with(&format!("#/{union}/")))),
        "minItems" | "maxItems" if format == Format::Gemini => value.as_u64() <= Some(GEMINI_LARGEST_BOUND),
        _ => true,
    });
    if let Some(tuple) = schema.get_mut("items").filter(|it| it.is_array()).map(Value::take) {
        schema.insert("prefixItems".into(), tuple);
    }
    let is_array = schema
        .get("type")
        .is_some_and(|it| it == "array" || it.as_array().is_some_and(|all| all.contains(&"array".into())));
    if is_array && !schema.get("items").is_some_and(Value::is_object) {
        schema.insert("items".into(), json!({}));
    }
    for (keyword, value) in schema.iter_mut() {
        let keyword = keyword.as_str();
        match value {
            Value::Object(named) if NAMED_SCHEMAS.contains(&keyword) => simplify_each(named.values_mut(), format),
            Value::Array(list) if SCHEMA_LISTS.contains(&keyword) => simplify_each(list.iter_mut(), format),
            Value::Object(single) if SINGLE_SCHEMAS.contains(&keyword) => simplify_object(single, format),
            _ => {}
        }
    }
    if format == Format::Anthropic {
        describe_refused_properties(schema);
    }
}

fn simplify_each<'a>(schemas: impl Iterator<Item = &'a mut Value>, format: Format) {
    for schema in schemas {
        match schema {
            Value::Object(object) => simplify_object(object, format),
            // Some servers do not accept `true` and `false` as schemas.
            _ => *schema = json!({}),
        }
    }
}

/// Moves properties such as `filter[id]` into the description. Anthropic refuses such a name in a schema but allows it
/// in a call, so the model can use the real name.
fn describe_refused_properties(schema: &mut Schema) {
    let is_accepted = |name: &str| {
        (1..=64).contains(&name.len()) && name.chars().all(|it| it.is_ascii_alphanumeric() || "_.-".contains(it))
    };
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    if properties.keys().all(|it| is_accepted(it)) {
        return;
    }
    let (accepted, refused): (Schema, Schema) =
        std::mem::take(properties).into_iter().partition(|it| is_accepted(&it.0));
    *properties = accepted;

    let mut words = String::from("Also takes these properties, under exactly these names:");
    let mut required = schema.get_mut("required").and_then(Value::as_array_mut);
    for (name, property) in refused {
        let name = Value::from(name);
        let place = required.as_mut().and_then(|all| Some(all.remove(all.iter().position(|it| *it == name)?)));
        words += &format!("\n{name} ({}): {property}", if place.is_some() { "required" } else { "optional" });
    }
    if let Some(before) = schema.get("description").and_then(Value::as_str) {
        words = format!("{before}\n{words}");
    }
    schema.insert("description".into(), words.into());
    schema.insert("additionalProperties".into(), true.into());
}
