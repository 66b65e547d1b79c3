//! Validates by JSON Schema, with one extra rule: an argument that the schema does not name is refused.

mod explain;
mod lint;
mod outline;
mod unnamed;

use std::sync::OnceLock;

use countersign_types::{SchemaError, sha256};
use jsonschema::{ValidationOptions, Validator, ValidatorMap};
pub use lint::find_keyword_error;
pub(crate) use outline::SchemaInfo;
use serde_json::Value;

/// More errors would not help a model, and each one costs tokens.
const MAX_ERRORS: usize = 50;

pub struct Schema {
    json: Value,
    hash: String,
    validator: Validator,
    /// This holds a validator for each subschema. It is built on first use, since only schemas with alternatives need
    /// it.
    parts: OnceLock<Option<ValidatorMap>>,
}

impl Schema {
    /// Compiles the schema of a tool's arguments, which must describe an object.
    pub fn new(json: Value) -> Result<Self, String> {
        if !json.is_object() || json.get("type").is_some_and(|it| it != "object") {
            return Err(r#"it must describe an object, as in {"type": "object", "properties": {…}}"#.into());
        }
        Self::of_any_value(json)
    }

    /// Compiles a schema for any JSON value. No `$ref` is fetched, since the library is built without that feature.
    pub fn of_any_value(json: Value) -> Result<Self, String> {
        let validator = options().build(&json).map_err(|error| match error.instance_path().as_str() {
            "" => error.to_string(),
            place => format!("at {place}, {error}"),
        })?;
        // The hash ignores the order of keys, because some MCP servers change that order at each start.
        let mut sorted = json.clone();
        sorted.sort_all_objects();
        Ok(Self { hash: sha256(&sorted.to_string()), json, validator, parts: OnceLock::new() })
    }

    pub fn json(&self) -> &Value {
        &self.json
    }

    pub fn hash(&self) -> &str {
        &self.hash
    }

    /// Validates by JSON Schema's standard rules only, so arguments that the schema does not name are allowed.
    pub fn standard_errors(&self, arguments: &Value) -> Vec<SchemaError> {
        let errors = self.validator.iter_errors(arguments).take(MAX_ERRORS);
        errors.flat_map(|error| explain::faults(&error, &self.json)).collect()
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

    pub fn faults(&self, arguments: &Value) -> Vec<SchemaError> {
        let mut faults = self.standard_errors(arguments);
        for fault in unnamed::faults(self, arguments).into_iter().take(MAX_ERRORS) {
            if !faults.iter().any(|known| known.pointer == fault.pointer) {
                faults.push(fault);
            }
        }
        faults.truncate(MAX_ERRORS);
        faults
    }

    /// Returns whether `value` matches the subschema at `pointer`.
    fn part_accepts(&self, pointer: &str, value: &Value) -> bool {
        let parts = self.parts.get_or_init(|| options().build_map(&self.json).ok());
        parts.as_ref().and_then(|it| it.get(&format!("#{pointer}"))).is_some_and(|it| it.is_valid(value))
    }
}

fn options() -> ValidationOptions<'static> {
    jsonschema::options().should_validate_formats(false)
}

/// Returns `pointer` with `key` escaped and appended.
pub fn pointer_below(pointer: &str, key: &str) -> String {
    format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"))
}

fn not_named(pointer: &str, key: &str) -> SchemaError {
    SchemaError { pointer: pointer_below(pointer, key), message: "is not a parameter here; leave it out".into() }
}
