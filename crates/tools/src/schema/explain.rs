//! Turns the validator's errors into sentences that name the parameter, what it should be, and what it was.

use countersign_types::{SchemaError, shorten};
use jsonschema::ValidationError;
use jsonschema::error::{TypeKind, ValidationErrorKind as Kind};
use serde_json::Value;

pub fn errors(error: &ValidationError, schema: &Value) -> Vec<SchemaError> {
    let pointer = error.instance_path().as_str();
    match error.kind() {
        Kind::Required { property } => {
            let name = property.as_str().unwrap_or_default();
            let kind = declared_type(error, schema, name).map_or_else(String::new, |it| format!(" ({})", a(it)));
            vec![SchemaError {
                pointer: pointer_below(pointer, name),
                message: format!("is required{kind}, but is missing"),
            }]
        }
        Kind::AdditionalProperties { unexpected } | Kind::UnevaluatedProperties { unexpected } => {
            unexpected.iter().map(|key| not_named(pointer, key)).collect()
        }
        Kind::AnyOf { context } | Kind::OneOfNotValid { context } => alternatives(error, context, schema),
        _ => vec![schema_error(error, requirement(error))],
    }
}

fn schema_error(error: &ValidationError, requirement: Option<String>) -> SchemaError {
    let value = error.instance();
    let was = match **value {
        Value::String(_) => format!("the string {value}"),
        Value::Number(_) => format!("the number {value}"),
        _ => value.to_string(),
    };
    let was = shorten(&was, 200);
    let message = match requirement {
        Some(requirement) => format!("must be {}, but is {was}", shorten(&requirement, 1000)),
        None => format!("{}, but is {was}", shorten(&error.masked_with("this").to_string(), 1000)),
    };
    SchemaError { pointer: error.instance_path().to_string(), message }
}

/// Returns the words that complete "must be …" for this error.
fn requirement(error: &ValidationError) -> Option<String> {
    Some(match error.kind() {
        Kind::Type { kind: TypeKind::Single(kind) } => a(&kind.to_string()),
        Kind::Type { kind: TypeKind::Multiple(kinds) } => {
            kinds.iter().map(|kind| a(&kind.to_string())).collect::<Vec<_>>().join(" or ")
        }
        Kind::Enum { options } => format!("one of {options}"),
        Kind::Constant { expected_value } => expected_value.to_string(),
        Kind::Minimum { limit } => format!("at least {limit}"),
        Kind::Maximum { limit } => format!("at most {limit}"),
        Kind::ExclusiveMinimum { limit } => format!("greater than {limit}"),
        Kind::ExclusiveMaximum { limit } => format!("less than {limit}"),
        Kind::MultipleOf { multiple_of } => format!("a multiple of {multiple_of}"),
        Kind::MinLength { limit } => format!("at least {limit} characters long"),
        Kind::MaxLength { limit } => format!("at most {limit} characters long"),
        Kind::MinItems { limit } => format!("a list of at least {limit}"),
        Kind::MaxItems { limit } => format!("a list of at most {limit}"),
        Kind::MinProperties { limit } => format!("an object with at least {limit} keys"),
        Kind::MaxProperties { limit } => format!("an object with at most {limit} keys"),
        Kind::UniqueItems => "a list without repeats".into(),
        Kind::Pattern { pattern } => format!("a string that matches {pattern}"),
        Kind::Not { schema } => format!("anything that does not meet {schema}"),
        Kind::OneOfMultipleValid { .. } => "in exactly one of the allowed forms".into(),
        Kind::FalseSchema => "left out".into(),
        _ => return None,
    })
}

/// Explains a value that fits none of its alternatives. If an alternative fails only in its fields or items, this
/// reports the errors of the closest such one. Otherwise it lists what each alternative requires.
fn alternatives(error: &ValidationError, branches: &[Vec<ValidationError>], schema: &Value) -> Vec<SchemaError> {
    let simple = |branch: &Vec<ValidationError>| {
        branch.iter().find(|it| it.instance_path() == error.instance_path()).and_then(requirement)
    };
    match branches.iter().filter(|branch| simple(branch).is_none()).min_by_key(|branch| branch.len()) {
        Some(nearest) => nearest.iter().flat_map(|it| errors(it, schema)).collect(),
        None => vec![schema_error(error, Some(branches.iter().filter_map(simple).collect::<Vec<_>>().join(", or ")))],
    }
}

fn declared_type<'a>(required: &ValidationError, schema: &'a Value, name: &str) -> Option<&'a str> {
    let object = schema.pointer(required.schema_path().as_str().strip_suffix("/required")?)?;
    object.get("properties")?.get(name)?.get("type")?.as_str()
}

fn a(kind: &str) -> String {
    match kind {
        "null" => kind.into(),
        "array" | "integer" | "object" => format!("an {kind}"),
        _ => format!("a {kind}"),
    }
}

/// Returns `pointer` with `key` escaped and appended.
pub fn pointer_below(pointer: &str, key: &str) -> String {
    format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"))
}

pub fn not_named(pointer: &str, key: &str) -> SchemaError {
    SchemaError { pointer: pointer_below(pointer, key), message: "is not a parameter here; leave it out".into() }
}
