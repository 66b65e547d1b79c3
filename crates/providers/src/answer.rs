//! Asks a provider to enforce the schema of an answer, where it can. The runtime validates the answer in any case.

use countersign_types::Format;
use serde_json::{Value, json};

use crate::{Endpoint, Prompt, schema};

/// Returns the value for the wire format's structured-output field, or `None` if the provider cannot be asked.
pub fn format(endpoint: &Endpoint, prompt: &Prompt) -> Option<Value> {
    let schema =
        schema::simplify(prompt.answer.filter(|it| it["type"] == "object" && is_plain_root(it))?, endpoint.format);
    let quirks = endpoint.quirks();
    // Many servers refuse a response format together with tools, and some accept it but can then call no tool.
    let takes_both = quirks.answer_format_with_tools && !prompt.model.contains("gemini-2");
    if (!prompt.tools.is_empty() || prompt.options.web_search) && !takes_both {
        return None;
    }
    let is_closed = all_objects(&schema, &|it| it["additionalProperties"] == false);
    let requires_all =
        |it: &Value| it["properties"].as_object().map(|it| it.len()) == it["required"].as_array().map(Vec::len);
    let strict = is_closed && all_objects(&schema, &requires_all);
    match endpoint.format {
        Format::OpenaiChat if !quirks.answer_schema => Some(json!({"type": "json_object"})),
        Format::OpenaiChat => {
            Some(json!({"type": "json_schema", "json_schema": {"name": "answer", "schema": schema, "strict": strict}}))
        }
        Format::OpenaiResponses => {
            Some(json!({"type": "json_schema", "name": "answer", "schema": schema, "strict": strict}))
        }
        Format::Anthropic => is_closed.then(|| json!({"type": "json_schema", "schema": schema})),
        Format::Gemini => Some(schema),
    }
}

/// Returns whether the root can be sent. With no properties the model could answer only `{}`, and alternatives would be
/// flattened into a different schema.
fn is_plain_root(schema: &Value) -> bool {
    schema["properties"].as_object().is_some_and(|it| !it.is_empty())
        && ["anyOf", "oneOf", "allOf", "$ref"].iter().all(|it| schema.get(it).is_none())
}

fn all_objects(schema: &Value, holds: &dyn Fn(&Value) -> bool) -> bool {
    let is_object = |kind: &Value| kind == "object" || kind.as_array().is_some_and(|it| it.contains(&"object".into()));
    match schema {
        Value::Object(keywords) => {
            (!is_object(&schema["type"]) || holds(schema)) && keywords.values().all(|it| all_objects(it, holds))
        }
        Value::Array(items) => items.iter().all(|it| all_objects(it, holds)),
        _ => true,
    }
}
