//! Tests that any history can be rendered in any format.

use std::collections::HashSet;

use countersign_types::{Format, Message, ToolChoice, is_legal_tool_name};
use serde_json::{Value, json};

use crate::fixtures::*;

fn messages(body: &Value) -> &Vec<Value> {
    ["messages", "input", "contents"].iter().find_map(|it| body[it].as_array()).unwrap()
}

/// Returns every value under one of `keys`, at any depth.
fn found<'a>(value: &'a Value, keys: &[&str]) -> Vec<&'a Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(|it| found(it, keys)).collect(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, it)| if keys.contains(&key.as_str()) { vec![it] } else { found(it, keys) })
            .collect(),
        _ => Vec::new(),
    }
}

#[test]
fn odd_calls_get_legal_names_whole_arguments_and_unique_ids() {
    let deep = format!("{}1{}", r#"{"a":"#.repeat(60), "}".repeat(60));
    let calls = [
        call("", "", ""),
        call("same", "9 lives<|x|>", "{\"loan\": "),
        call("same", &"n".repeat(999), "[1]"),
        call("fn.renew:0", "réserver", &deep),
        call(&"x".repeat(41), "renew", "null"),
    ];
    let reply = said("", calls);
    for format in FORMATS {
        let body = Fixture::new(format).body(&[ASK, foreign(&reply), foreign(&reply)]);
        let history = Value::from(messages(&body).clone());
        let names = found(&history, &["name"]);
        assert!(names.len() >= 10 && names.iter().all(|it| is_legal_tool_name(it.as_str().unwrap())), "{names:?}");
        let arguments = found(&history, &["arguments", "input", "args"]);
        assert!(arguments.len() == 10 && arguments.iter().all(|it| *it == "{}" || **it == json!({})), "{arguments:?}");

        let ids = found(&history, &["id", "call_id", "tool_call_id", "tool_use_id"]);
        let distinct = HashSet::<&str>::from_iter(ids.iter().map(|it| it.as_str().unwrap()));
        assert_eq!((ids.len(), distinct.len()), if format == Format::Gemini { (0, 0) } else { (20, 10) });
        assert!(distinct.iter().all(|it| it.len() <= 9 && it.chars().all(|it| it.is_ascii_alphanumeric())));
    }
}

#[test]
fn the_user_speaks_first_last_and_between_replies_and_nobody_says_nothing() {
    let (hello, blank) = (said("Hello.", []), said(" \n", []));
    let history =
        [foreign(&hello), Message::User("A"), foreign(&blank), Message::User(""), foreign(&hello), foreign(&hello)];
    for format in FORMATS {
        let body = Fixture { instructions: "", ..Fixture::new(format) }.body(&history);
        let texts = messages(&body).iter().map(|it| found(it, &["text"]).pop().unwrap_or(&it["content"]));
        let expected = ["Continue.", "Hello.", "A\n\n(empty)", "Hello.", "Continue.", "Hello.", "Continue."];
        assert_eq!(Vec::from_iter(texts), expected);
        assert!(messages(&body).iter().step_by(2).all(|it| it["role"] == "user"));
    }
}

#[test]
fn each_request_begins_with_the_one_before() {
    let (step, answer) = (said("", [call("", "renew", "{}"), call("a", "renew", "{")]), said("Done.", []));
    let history = [ASK, own(&step), own(&step), own(&answer), ASK];
    for format in FORMATS {
        let bodies = [1, 2, 3, 5].map(|length| Fixture::new(format).request(&history[..length]).body);
        for pair in bodies.windows(2) {
            assert!(pair[1].starts_with(pair[0].strip_suffix("]}").unwrap()), "{pair:#?}");
        }
    }
}

#[test]
fn only_the_first_reply_is_made_to_call() {
    let step = said("", [call("a", "renew", "{}")]);
    let forced = [
        json!("required"),
        json!("required"),
        json!({"type": "any"}),
        json!({"functionCallingConfig": {"mode": "ANY"}}),
    ];
    for (format, forced) in FORMATS.into_iter().zip(forced) {
        let mut desk = Fixture::new(format);
        desk.options.tool_choice = Some(ToolChoice::Required);
        assert_eq!(found(&desk.body(&[ASK]), &["tool_choice", "toolConfig"]), [&forced]);
        assert!(found(&desk.body(&[ASK, own(&step)]), &["tool_choice", "toolConfig"]).is_empty());
        desk.tools.clear();
        assert!(found(&desk.body(&[ASK]), &["tool_choice", "toolConfig", "tools"]).is_empty());
    }
}
