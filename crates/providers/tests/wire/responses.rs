use countersign_types::{CallError, Effort, Format, ProviderRun, StopReason};
use serde_json::{Value, json};

use crate::fixtures::*;
use crate::server::Answer;

fn desk() -> Fixture {
    Fixture::new(Format::OpenaiResponses)
}

fn done(items: impl IntoIterator<Item = Value>) -> String {
    events(
        (0..)
            .zip(items)
            .map(|(index, item)| json!({"type": "response.output_item.done", "output_index": index, "item": item})),
    )
}

fn completed(output: Value) -> String {
    events([json!({"type": "response.completed", "response": {"output": output}})])
}

fn function_call(id: &str, arguments: &str) -> Value {
    json!({"type": "function_call", "id": format!("fc_{id}"), "call_id": id, "name": "renew", "arguments": arguments})
}

fn message(part: Value) -> Value {
    json!({"type": "message", "id": "msg_1", "phase": "commentary", "content": [part]})
}

#[tokio::test]
async fn items_go_back_in_order_with_reasoning_and_without_ids() {
    let reasoning =
        json!({"type": "reasoning", "id": "rs_1", "summary": [{"text": "Hm."}], "encrypted_content": "whole"});
    let begun = json!({"type": "response.output_item.added", "output_index": 0, "item": {"type": "reasoning", "encrypted_content": "wh"}});
    let unsealed = json!({"type": "reasoning", "id": "rs_2", "summary": []});
    let items = [
        reasoning.clone(),
        message(json!({"text": "Looking."})),
        unsealed,
        function_call("c1", "{}"),
        reasoning.clone(),
    ];
    let reply = desk().reply(events([begun]) + &done(items) + &completed(json!([]))).await;
    assert_eq!(reply.text, "Looking.");

    let seen = &desk().play(&[ASK, own(&reply)], Answer::ok("")).await.seen[0];
    let content = json!([{"type": "output_text", "text": "Looking.", "annotations": []}]);
    let expected = json!({
        "model": "m1", "stream": true, "store": false, "instructions": "Run the desk.",
        "tools": [{"type": "function", "name": "renew", "description": "Renews a loan.", "parameters": schema(), "strict": false}],
        "input": [
            {"type": "message", "role": "user", "content": [{"type": "input_text", "text": "Renew my book."}]},
            reasoning,
            {"type": "message", "role": "assistant", "content": content, "phase": "commentary"},
            {"type": "function_call", "call_id": "c1", "name": "renew", "arguments": "{}"},
            {"type": "function_call_output", "call_id": "c1", "output": "Due in May."},
        ],
    });
    assert_eq!((&*seen.target, seen.json()), ("/v1/responses", expected));
    assert!(!desk().request(&[ASK, foreign(&reply)]).body.contains("rs_1"));
}

#[tokio::test]
async fn the_final_list_fills_gaps_and_doubles_nothing() {
    let (a, b) = (function_call("a", "{}"), function_call("b", "{ }"));
    let unnumbered = |stage: &str, item: &Value| json!({"type": format!("response.output_item.{stage}"), "item": item});
    let streams = [
        String::new(),
        done([message(json!({"text": "Hi"}))]),
        done([function_call("renamed", "{}"), b.clone()]),
        events([
            unnumbered("added", &function_call("a", "")),
            unnumbered("added", &function_call("b", "")),
            unnumbered("done", &b),
        ]),
    ];
    for stream in streams {
        let reply = desk().reply(stream.clone() + &completed(json!([a, b]))).await;
        assert_eq!(asked(&reply), [("renew", "{}"), ("renew", "{ }")], "{stream}");
        assert!(reply.calls.iter().all(|it| it.error.is_none()));
    }
}

#[tokio::test]
async fn a_call_that_never_finished_is_cut_off() {
    let added = json!({"type": "response.output_item.added", "item": function_call("a", "")});
    let piece = json!({"type": "response.function_call_arguments.delta", "item_id": "fc_a", "delta": "{}"});
    let reply = desk().reply(events([added, piece]) + &completed(json!([]))).await;
    assert_eq!((asked(&reply), &reply.calls[0].error), (vec![("renew", "{}")], &Some(CallError::CutOff)));
}

#[tokio::test]
async fn early_stops_and_refusals_are_named() {
    for (reason, stop) in [
        ("max_output_tokens", StopReason::Length),
        ("content_filter", StopReason::Filtered { reason: "content_filter".into() }),
        ("", StopReason::Other { reason: "incomplete".into() }),
    ] {
        let end = json!({"type": "response.incomplete", "response": {"incomplete_details": {"reason": reason}}});
        let reply = desk().reply(done([function_call("a", "{}")]) + &events([end])).await;
        assert_eq!((reply.stop, &reply.calls[0].error), (stop, &Some(CallError::CutOff)));
    }
    let reply = desk().reply(completed(json!([message(json!({"type": "refusal", "refusal": "No."}))]))).await;
    assert_eq!((&*reply.text, reply.stop), ("No.", StopReason::Refusal));
}

#[tokio::test]
async fn a_search_is_shown_and_echoed_but_is_no_call() {
    let mut desk = Fixture::of_preset("openai");
    desk.options.web_search = true;
    desk.options.reasoning_effort = Some(Effort::High);
    let search = json!({"type": "web_search_call", "id": "ws_1", "action": {"query": "hours"}});
    let answer = message(json!({"text": "Nine.", "annotations": [{"title": "Hours", "url": "https://library.test"}]}));
    let reply = desk.reply(done([search, answer]) + &completed(json!([]))).await;
    let run =
        ProviderRun { tool: "web_search".into(), input: "hours".into(), output: "Hours https://library.test".into() };
    assert_eq!((&reply.provider_runs, reply.calls.len()), (&vec![run], 0));

    let body = desk.body(&[ASK, own(&reply), ASK]);
    assert_eq!(body["input"][1], json!({"type": "web_search_call", "action": {"query": "hours"}}));
    assert_eq!(body["tools"][1], json!({"type": "web_search"}));
    assert_eq!(body["reasoning"], json!({"effort": "high", "summary": "auto"}));
    assert_eq!(body["prompt_cache_key"].as_str().unwrap(), desk.body(&[ASK])["prompt_cache_key"]);
}
