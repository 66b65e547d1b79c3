use countersign_types::Format;
use serde_json::{Value, json};

use crate::fixtures::{ASK, Fixture, schema};

fn closed() -> Value {
    json!({"type": "object", "additionalProperties": false, "required": ["due"], "properties": {"due": {"type": "string"}}})
}

fn without_tools(desk: Fixture, answer: Value) -> Fixture {
    Fixture { tools: vec![], answer: Some(answer), ..desk }
}

#[test]
fn a_schema_goes_where_each_format_takes_one() {
    let places = [
        (Format::OpenaiChat, "/response_format/json_schema/schema"),
        (Format::OpenaiResponses, "/text/format/schema"),
        (Format::Anthropic, "/output_config/format/schema"),
        (Format::Gemini, "/generationConfig/responseJsonSchema"),
    ];
    for (format, pointer) in places {
        assert_eq!(without_tools(Fixture::new(format), closed()).body(&[ASK]).pointer(pointer), Some(&closed()));
    }
    assert_eq!(
        without_tools(Fixture::of_preset("deepseek"), closed()).body(&[ASK])["response_format"],
        json!({"type": "json_object"})
    );
}

#[test]
fn only_a_schema_that_allows_it_is_strict_or_is_sent_at_all() {
    let strict =
        |answer| without_tools(Fixture::of_preset("openai"), answer).body(&[ASK])["text"]["format"]["strict"].clone();
    assert_eq!(
        [closed(), schema(), json!({"type": "object"}), json!({"type": "array"})].map(strict),
        [json!(true), json!(false), json!(null), json!(null)]
    );
    assert!(!without_tools(Fixture::of_preset("anthropic"), schema()).request(&[ASK]).has_answer_format);
}

#[test]
fn beside_tools_it_goes_only_to_those_that_take_both() {
    let cases = [
        ("openai", "any", true),
        ("anthropic", "any", true),
        ("gemini", "gemini-3.8-flash", true),
        ("gemini", "gemini-2.5-flash", false),
        ("groq", "any", false),
        ("llama-cpp", "any", false),
    ];
    for (preset, model, is_sent) in cases {
        let desk = Fixture { model, answer: Some(closed()), ..Fixture::of_preset(preset) };
        assert_eq!(desk.request(&[ASK]).has_answer_format, is_sent, "{preset} {model}");
    }
}
