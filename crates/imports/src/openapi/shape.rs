//! Works out what kind of value a converted schema describes, following `$ref` and `allOf`.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::definitions::Definitions;
use crate::syntax::{entries, items, scalar_text};

const MAX_PARTS: usize = 64;
/// Any other keyword constrains the object as a whole, which would be lost if we split it into its fields.
const PLAIN_KEYWORDS: [&str; 10] = [
    "$ref",
    "allOf",
    "type",
    "properties",
    "required",
    "additionalProperties",
    "description",
    "default",
    "deprecated",
    "format",
];

#[derive(Clone, Copy, PartialEq)]
pub enum SchemaKind {
    Scalar,
    List,
    /// The value is a list of lists or of objects.
    NestedList,
    Object,
}

#[derive(Default)]
pub struct Fields {
    pub properties: Map<String, Value>,
    pub required: HashSet<String>,
    /// This is the schema of any fields that are allowed without being named.
    pub others: Option<Value>,
    is_closed: bool,
}

impl Definitions<'_> {
    /// Returns the kind of value. If the schema has alternatives, the first that is a list or an object decides.
    pub fn kind(&mut self, schema: &Value) -> SchemaKind {
        self.kind_within(schema, &mut { MAX_PARTS })
    }

    fn kind_within(&mut self, schema: &Value, parts_left: &mut usize) -> SchemaKind {
        let Some(left) = parts_left.checked_sub(1) else { return SchemaKind::Scalar };
        *parts_left = left;
        if has_type(schema, "array") {
            let is_flat = self.kind_within(&schema["items"], parts_left) == SchemaKind::Scalar;
            return if is_flat { SchemaKind::List } else { SchemaKind::NestedList };
        }
        if has_type(schema, "object") || schema.get("properties").is_some() {
            return SchemaKind::Object;
        }
        let referred = schema["$ref"].as_str().and_then(|it| self.get(it).ok());
        let listed = ["allOf", "anyOf", "oneOf"].into_iter().flat_map(|it| items(&schema[it]));
        let mut kinds = referred.iter().map(|it| &it.schema).chain(listed).map(|it| self.kind_within(it, parts_left));
        kinds.find(|it| *it != SchemaKind::Scalar).unwrap_or(SchemaKind::Scalar)
    }

    /// Splits an object's schema into its fields. Returns `None` if the fields alone would lose part of the schema.
    pub fn fields(&mut self, schema: &Value) -> Result<Option<Fields>, String> {
        let mut fields = Fields::default();
        let is_plain = self.gather(schema, &mut fields, &mut HashSet::new())?;
        if !is_plain || (fields.properties.is_empty() && !fields.is_closed) {
            return Ok(None);
        }
        let mut unnamed: Vec<_> =
            fields.required.iter().filter(|it| !fields.properties.contains_key(*it)).cloned().collect();
        unnamed.sort();
        fields.properties.extend(unnamed.into_iter().map(|name| (name, json!({}))));
        fields.others = fields.others.filter(|_| !fields.is_closed);
        Ok(Some(fields))
    }

    fn gather(&mut self, schema: &Value, fields: &mut Fields, seen: &mut HashSet<String>) -> Result<bool, String> {
        let is_object = schema.get("type").is_none() || has_type(schema, "object");
        if !is_object
            || seen.len() > MAX_PARTS
            || entries(schema).any(|(key, _)| !PLAIN_KEYWORDS.contains(&key.as_str()))
        {
            return Ok(false);
        }
        let referred =
            schema["$ref"].as_str().filter(|it| seen.insert((*it).into())).map(|it| self.get(it)).transpose()?;
        self.bytes_made += referred.as_ref().map_or(0, |it| it.bytes);
        for part in referred.iter().map(|it| &it.schema).chain(items(&schema["allOf"])) {
            if !self.gather(part, fields, seen)? {
                return Ok(false);
            }
        }
        for (name, added) in entries(&schema["properties"]) {
            let known = fields.properties.entry(name).or_insert(json!({}));
            if *known == json!({}) {
                *known = added.clone();
            } else if known != added && *added != json!({}) {
                *known = json!({"allOf": [known, added]});
            }
        }
        fields.required.extend(items(&schema["required"]).iter().filter_map(scalar_text));
        match schema.get("additionalProperties") {
            Some(Value::Bool(false)) => fields.is_closed = true,
            Some(others) => fields.others = Some(others.clone()),
            None => {}
        }
        Ok(true)
    }
}

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || items(&schema["type"]).iter().any(|it| it == name)
}
