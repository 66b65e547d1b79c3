use countersign_providers::Retry;
use countersign_types::{CallError, Effort, Format, Message, ProviderRun, Reply, StopReason, Usage};
use serde_json::{Value, json};

use crate::fixtures::*;
use crate::server::Answer;

fn desk() -> Fixture {
    Fixture::new(Format::Anthropic)
}

/// Builds a stream. Each block is given as its start followed by its deltas.
fn stream(blocks: impl IntoIterator<Item = Vec<Value>>, reason: &str) -> String {
    let mut all = Vec::new();
    for (index, block) in blocks.into_iter().enumerate() {
        all.push(json!({"type": "content_block_start", "index": index, "content_block": block[0]}));
        all.extend(block[1..].iter().map(|it| json!({"type": "content_block_delta", "index": index, "delta": it})));
    }
    events(all)
        + &events([json!({"type": "message_delta", "delta": {"stop_reason": reason}}), json!({"type": "message_stop"})])
}

fn thinking(signature: &str) -> Vec<Value> {
    vec![json!({"type": "thinking", "thinking": ""}), json!({"type": "signature_delta", "signature": signature})]
}

fn tool_use(id: &str) -> Vec<Value> {
    vec![json!({"type": "tool_use", "id": id, "name": "renew", "input": {}})]
}

async fn thoughtful_call(desk: &Fixture, history: &[Message<'_>], signature: &str) -> Reply {
    let answer = Answer::ok(stream([thinking(signature), tool_use(signature)], "tool_use"));
    desk.play(history, answer).await.exchange.result.unwrap()
}

fn signatures(desk: &Fixture, history: &[Message]) -> Vec<String> {
    let body = desk.body(history);
    let blocks = body["messages"].as_array().unwrap().iter().flat_map(|it| it["content"].as_array().unwrap());
    blocks.filter_map(|it| it["signature"].as_str().map(Into::into)).collect()
}

#[tokio::test]
async fn blocks_go_back_in_place_except_those_that_would_be_refused() {
    let hidden = json!({"type": "redacted_thinking", "data": "xyz"});
    let blank = vec![json!({"type": "text", "text": "\n"})];
    let reply = desk()
        .reply(stream([thinking("sig"), thinking(""), blank, vec![hidden.clone()], tool_use("t1")], "tool_use"))
        .await;
    let seen = &desk().play(&[ASK, own(&reply), Message::User("Thanks.")], Answer::ok("")).await.seen[0];
    let cache = json!({"type": "ephemeral"});
    let expected = json!({
        "model": "m1", "stream": true, "max_tokens": 32000, "cache_control": cache,
        "system": [{"type": "text", "text": "Run the desk.", "cache_control": cache}],
        "tools": [{"name": "renew", "description": "Renews a loan.", "input_schema": schema()}],
        "messages": [
            {"role": "user", "content": [{"type": "text", "text": "Renew my book."}]},
            {"role": "assistant", "content": [{"type": "thinking", "thinking": "", "signature": "sig"}, hidden, tool_use("t1")[0]]},
            {"role": "user", "content": [
                {"type": "tool_result", "tool_use_id": "t1", "content": "Due in May."},
                {"type": "text", "text": "Thanks."},
            ]},
        ],
    });
    assert_eq!((&*seen.target, seen.json()), ("/v1/messages", expected));
    assert_eq!([&seen.headers["x-api-key"], &seen.headers["anthropic-version"]], [KEY, "2023-06-01"]);
    assert_eq!(desk().body(&[ASK, foreign(&reply)])["messages"][2]["content"][0]["is_error"], true);
}

#[tokio::test]
async fn thinking_goes_back_only_behind_the_prefix_that_it_was_made_for() {
    let first = thoughtful_call(&desk(), &[ASK], "one").await;
    let second = thoughtful_call(&desk(), &[ASK, own(&first)], "two").await;
    let history = [ASK, own(&first), own(&second)];
    let mut tuned = desk();
    tuned.options.max_output_tokens = Some(5000);
    assert_eq!(signatures(&tuned, &history), ["one", "two"]);

    let edited = Fixture { instructions: "Run the other desk.", ..desk() };
    assert!(signatures(&edited, &history).is_empty());
    assert!(signatures(&Fixture { tools: Vec::new(), ..desk() }, &history).is_empty());
    assert!(signatures(&desk(), &[Message::User("A summary."), own(&second)]).is_empty());

    let third = thoughtful_call(&edited, &history, "three").await;
    assert_eq!(signatures(&edited, &[ASK, own(&first), own(&second), own(&third)]), ["three"]);
}

#[tokio::test]
async fn effort_becomes_the_thinking_that_the_model_knows() {
    let mut desk = Fixture { model: "claude-sonnet-5-5", ..desk() };
    desk.options.reasoning_effort = Some(Effort::Medium);
    let body = desk.body(&[ASK]);
    assert_eq!(body["thinking"], json!({"type": "adaptive", "display": "summarized"}));
    assert_eq!(body["output_config"], json!({"effort": "medium"}));

    desk.model = "claude-haiku-4-5";
    desk.options.max_output_tokens = Some(4000);
    let reply = thoughtful_call(&desk, &[ASK], "sig").await;
    let budget = json!({"type": "enabled", "budget_tokens": 3000});
    assert_eq!(desk.body(&[ASK, own(&reply)])["thinking"], budget);
    assert_eq!(desk.body(&[ASK, foreign(&reply)]).get("thinking"), None);
    assert_eq!(desk.body(&[ASK, foreign(&reply), ASK])["thinking"], budget);
    desk.options.max_output_tokens = Some(1000);
    assert_eq!(desk.body(&[ASK]).get("thinking"), None);
}

#[tokio::test]
async fn a_paused_search_is_sent_back_to_go_on_or_dropped_if_the_user_speaks() {
    let mut desk = desk();
    desk.options.web_search = true;
    let search = vec![
        json!({"type": "server_tool_use", "id": "s1", "name": "web_search", "input": {}}),
        json!({"type": "input_json_delta", "partial_json": "{\"query\": \"hours\"}"}),
    ];
    let paused = desk.reply(stream([thinking("sig"), search], "pause_turn")).await;
    assert_eq!((&paused.stop, &*paused.provider_runs[0].input, paused.calls.len()), (&StopReason::Paused, "hours", 0));

    let found = json!({"type": "web_search_tool_result", "tool_use_id": "s1", "content": [{"title": "Hours", "url": "https://library.test"}]});
    let answer = stream([vec![found.clone()], vec![json!({"type": "text", "text": "Nine."})]], "end_turn");
    let played = desk.play(&[ASK, own(&paused)], Answer::ok(answer)).await;
    let sent = played.seen[0].json();
    assert_eq!(
        (sent["messages"].get(2), &sent["messages"][1]["content"][1]["input"]),
        (None, &json!({"query": "hours"}))
    );
    let rest = played.exchange.result.unwrap();
    let run =
        ProviderRun { tool: "web_search".into(), input: String::new(), output: "Hours https://library.test".into() };
    assert_eq!(rest.provider_runs, [run]);

    assert_eq!(desk.body(&[ASK, own(&paused), own(&rest), ASK])["messages"][1]["content"][2], found);
    assert_eq!(desk.body(&[ASK, own(&paused), ASK])["messages"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn later_counts_replace_earlier_ones_and_the_cache_is_part_of_the_input() {
    let first = json!({"input_tokens": 5, "cache_read_input_tokens": 100, "cache_creation_input_tokens": 20, "output_tokens": 1});
    let last = json!({"input_tokens": 7, "cache_read_input_tokens": null, "output_tokens": 30});
    let counts = events([
        json!({"type": "message_start", "message": {"usage": first}}),
        json!({"type": "message_delta", "usage": last}),
    ]);
    let expected =
        Usage { input_tokens: 127, output_tokens: 30, cached_tokens: 100, cache_write_tokens: 20, ..Usage::default() };
    assert_eq!(desk().reply(counts + &stream([], "end_turn")).await.usage, Some(expected));
}

#[tokio::test]
async fn no_call_of_a_reply_that_stopped_early_may_run() {
    for (reason, stop) in [
        ("max_tokens", StopReason::Length),
        ("model_context_window_exceeded", StopReason::Length),
        ("refusal", StopReason::Refusal),
        ("tired", StopReason::Other { reason: "tired".into() }),
    ] {
        let reply = desk().reply(stream([tool_use("t1")], reason)).await;
        assert_eq!((reply.stop, &reply.calls[0].error), (stop, &Some(CallError::CutOff)));
    }
    assert_eq!(
        desk().failure(Answer::ok(stream([tool_use("t1")], "schema_enforcement_failed"))).await.retry,
        Retry::Soon
    );
}

#[test]
fn a_base_url_may_already_end_in_the_version() {
    let mut desk = desk();
    desk.endpoint.base_url = "http://localhost:8080/v1/".parse().unwrap();
    assert_eq!(desk.request(&[ASK]).url, "http://localhost:8080/v1/messages");
}

#[tokio::test]
async fn words_are_parted_by_a_search_and_not_by_a_citation() {
    let text = |text: &str| vec![json!({"type": "text", "text": text})];
    let search = vec![json!({"type": "server_tool_use", "id": "s1", "name": "web_search", "input": {}})];
    let reply =
        desk().reply(stream([text("Let me look."), search, text("It opens "), text("at nine.")], "end_turn")).await;
    assert_eq!(reply.text, "Let me look.\n\nIt opens at nine.");
}
