use countersign_types::Format;
use serde_json::{Value, json};

use crate::fixtures::*;

fn softened(format: Format, schema: Value) -> Value {
    let mut desk = Fixture::new(format);
    desk.tools[0].parameters = schema;
    let tool = &desk.body(&[ASK])["tools"][0];
    match format {
        Format::OpenaiChat => &tool["function"]["parameters"],
        Format::OpenaiResponses => &tool["parameters"],
        Format::Anthropic => &tool["input_schema"],
        Format::Gemini => &tool["functionDeclarations"][0]["parametersJsonSchema"],
    }
    .clone()
}

#[test]
fn every_format_gets_a_plain_object() {
    let object = |properties: Value| json!({"type": "object", "properties": properties});
    let (text, number) = (json!({"type": "string"}), json!({"type": "number"}));
    let cases = [
        (json!(true), object(json!({}))),
        (json!({"$schema": "x", "not": {}, "enum": [{}], "$ref": "#"}), object(json!({}))),
        (
            json!({"properties": {"$schema": text, "tags": {"type": ["array", "null"]}, "any": true}}),
            object(json!({"$schema": text, "tags": {"type": ["array", "null"], "items": {}}, "any": {}})),
        ),
        (
            json!({"properties": {"pair": {"type": "array", "items": [text]}, "n": {"minimum": 0, "exclusiveMinimum": true}}}),
            object(json!({"pair": {"type": "array", "items": {}, "prefixItems": [text]}, "n": {"minimum": 0}})),
        ),
        (
            json!({"oneOf": [{"properties": {"id": text}, "required": ["id"]}, {"properties": {"id": number, "n": number}}]}),
            object(json!({"id": {"anyOf": [text, number]}, "n": number})),
        ),
        (
            json!({"allOf": [{"$ref": "#/$defs/a"}], "$defs": {"a": {"properties": {"id": text}, "required": ["id"]}}}),
            json!({
                "type": "object", "properties": {"id": text}, "required": ["id"],
                "$defs": {"a": {"properties": {"id": text}, "required": ["id"]}},
            }),
        ),
    ];
    for (schema, expected) in cases {
        for format in [Format::OpenaiChat, Format::OpenaiResponses, Format::Gemini] {
            assert_eq!(softened(format, schema.clone()), expected);
        }
    }
}

#[test]
fn anthropic_is_told_in_words_of_names_that_it_refuses() {
    let schema = json!({
        "properties": {"page": {}, "filter[id]": {"type": "string"}, "$top": {}},
        "required": ["page", "filter[id]"], "additionalProperties": false,
    });
    let words = "Also takes these properties, under exactly these names:\n\
        \"filter[id]\" (required): {\"type\":\"string\"}\n\"$top\" (optional): {}";
    assert_eq!(
        softened(Format::Anthropic, schema),
        json!({"type": "object", "properties": {"page": {}}, "required": ["page"], "additionalProperties": true, "description": words})
    );
}

#[test]
fn gemini_is_spared_large_bounds() {
    let schema = json!({"properties": {"list": {"minItems": 1, "maxItems": 500}}});
    assert_eq!(softened(Format::Gemini, schema.clone())["properties"]["list"], json!({"minItems": 1}));
    assert_eq!(softened(Format::Anthropic, schema)["properties"]["list"]["maxItems"], 500);
}
