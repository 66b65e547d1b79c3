//! Works out from a schema alone which types and fields a value may have. Every alternative in the schema counts.

use serde_json::{Map, Value};

use super::Schema;
use super::unnamed::{Applied, Part, applied, for_index, for_key, keys, requires};

const TYPES: [&str; 5] = ["string", "number", "boolean", "array", "object"];

#[derive(Clone)]
pub struct SchemaInfo<'a> {
    schema: &'a Schema,
    parts: Vec<Part<'a>>,
    names_any: bool,
}

impl Schema {
    pub(crate) fn outline(&self) -> SchemaInfo<'_> {
        SchemaInfo::at(self, vec![String::new()])
    }

    /// Returns whether a valid call could have an argument of this name. In doubt it says yes, since the config uses it
    /// to find misspellings.
    pub fn may_take(&self, name: &str) -> bool {
        self.outline().field(name).is_some()
    }

    /// Returns the names of the required arguments.
    pub fn required(&self) -> Vec<String> {
        let outline = self.outline();
        outline.names().filter(|name| outline.requires(name)).map(String::from).collect()
    }
}

impl<'a> SchemaInfo<'a> {
    fn at(schema: &'a Schema, pointers: Vec<String>) -> Self {
        let Applied { parts, names_any } = applied(schema, pointers, None);
        Self { schema, parts, names_any }
    }

    /// Returns the outline of a field, or `None` if no valid value has such a field.
    pub fn field(&self, name: &str) -> Option<Self> {
        let mut pointers = for_key(&self.parts, name);
        let is_closed = self.names_any || !pointers.is_empty();
        pointers.retain(|it| self.schema.json.pointer(it) != Some(&Value::Bool(false)));
        let types = self.types();
        let may_be_object = types.is_empty() || types.contains(&"object");
        let is_allowed = !is_closed || !pointers.is_empty() || self.requires(name);
        (may_be_object && is_allowed).then(|| Self::at(self.schema, pointers))
    }

    pub fn item(&self) -> Self {
        let is_tuple =
            |(_, part): &Part| part.contains_key("prefixItems") || part.get("items").is_some_and(Value::is_array);
        let pointers = self.parts.iter().filter(|it| !is_tuple(it)).filter_map(|part| for_index(part, 0));
        Self::at(self.schema, pointers.collect())
    }

    /// Returns the names of the fields that the schema declares.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a, '_> {
        self.parts.iter().flat_map(|(_, part)| keys(part, "properties")).map(String::as_str)
    }

    pub fn requires(&self, name: &str) -> bool {
        self.parts.iter().any(|(_, part)| requires(part, name))
    }

    /// Returns the allowed JSON types, without `null` and with "integer" as "number". It is empty if the schema names
    /// none.
    pub fn types(&self) -> Vec<&'static str> {
        let stated = self.parts.iter().filter_map(|(_, part)| part.get("type"));
        let stated = stated.flat_map(|it| it.as_array().map_or(std::slice::from_ref(it), Vec::as_slice));
        let stated: Vec<_> =
            stated.filter_map(Value::as_str).map(|it| if it == "integer" { "number" } else { it }).collect();
        TYPES.into_iter().filter(|it| stated.contains(it)).collect()
    }

    /// Returns false only if the schema lists the allowed values, and `text` is not among them.
    pub fn may_be(&self, text: &str) -> bool {
        let parts = || self.parts.iter().map(|(_, part)| *part);
        let listed: Vec<_> = parts().filter_map(|it| it.get("enum")?.as_array()).flatten().collect();
        let has_alternatives = parts().any(|part| ["anyOf", "oneOf", "if"].iter().any(|it| part.contains_key(*it)));
        let only_leads_on =
            |part: &Map<String, Value>| ["$ref", "anyOf", "oneOf"].iter().any(|it| part.contains_key(*it));
        let is_closed = |part: &Map<String, Value>| {
            part.contains_key("enum") || only_leads_on(part) || part.get("type").is_some_and(|it| it == "null")
        };
        listed.is_empty() || listed.iter().any(|it| *it == text) || (has_alternatives && !parts().all(is_closed))
    }
}
