use countersign_providers::{Client, can_search_web, preset, presets, suggested_model};
use countersign_types::{ErrorCode, Format, ModelInfo, Result};
use serde_json::json;

use crate::fixtures::*;
use crate::server::{Answer, Server};

/// Returns the listed models, and the paths that were requested.
async fn list(desk: Fixture, script: impl IntoIterator<Item = Answer>) -> (Result<Vec<ModelInfo>>, Vec<String>) {
    let server = Server::start(script).await;
    let models = Client::new().unwrap().models(&desk.endpoint_at(&server)).await;
    (models, server.seen().into_iter().map(|it| it.target).collect())
}

fn model(id: &str, context_window: Option<u64>) -> ModelInfo {
    ModelInfo { id: id.into(), context_window }
}

#[tokio::test]
async fn every_page_is_read() {
    let pages = [
        json!({"data": [{"id": "a", "max_input_tokens": 9}], "has_more": true, "last_id": "a"}),
        json!({"data": [{"id": "b"}]}),
    ];
    let (models, paths) = list(Fixture::new(Format::Anthropic), pages.map(Answer::ok)).await;
    assert_eq!(models.unwrap(), [model("a", Some(9)), model("b", None)]);
    assert_eq!(paths, ["/v1/models?limit=1000", "/v1/models?limit=1000&after_id=a"]);

    let entry =
        |name: &str, method: &str| json!({"name": name, "inputTokenLimit": 9, "supportedGenerationMethods": [method]});
    let pages = [
        json!({"models": [entry("models/a", "predict")], "nextPageToken": "x&y"}),
        json!({"models": [entry("models/b", "generateContent")]}),
    ];
    let (models, paths) = list(Fixture::new(Format::Gemini), pages.map(Answer::ok)).await;
    assert_eq!(models.unwrap(), [model("b", Some(9))]);
    assert_eq!(paths[1], "/v1beta/models?pageSize=1000&pageToken=x%26y");
}

#[tokio::test]
async fn a_list_without_end_is_cut() {
    let pages =
        (0..60).map(|it| Answer::ok(json!({"data": [{"id": "a"}], "has_more": true, "last_id": it.to_string()})));
    let (models, paths) = list(Fixture::new(Format::Anthropic), pages).await;
    assert_eq!((models.unwrap().len(), paths.len()), (1, 50));
}

#[tokio::test]
async fn models_that_do_not_chat_are_left_out() {
    let page = json!({"data": [
        {"id": "whisper-large"}, {"id": "text-embedding-3"}, {"id": "x", "capabilities": {"completion_chat": false}},
        {"id": "watts-7b", "context_window": 8192},
    ]});
    assert_eq!(list(Fixture::of_preset("groq"), [Answer::ok(page)]).await.0.unwrap(), [model("watts-7b", Some(8192))]);
}

#[tokio::test]
async fn a_public_list_does_not_vouch_for_the_key() {
    let page = || Answer::ok(json!({"data": [{"id": "a"}]}));
    for (id, path) in [("openrouter", "/api/v1/key"), ("llama-cpp", "/props")] {
        let (models, paths) = list(Fixture::of_preset(id), [page(), Answer::status(401, "")]).await;
        assert_eq!((models.unwrap_err().code, &*paths[1]), (ErrorCode::WrongKey, path));
    }
    let properties = Answer::ok(json!({"default_generation_settings": {"n_ctx": 2048}}));
    let mut desk = Fixture::of_preset("llama-cpp");
    desk.endpoint.format = Format::Anthropic;
    assert_eq!(list(desk, [page(), properties]).await.0.unwrap(), [model("a", Some(2048))]);
}

#[tokio::test]
async fn a_wrong_address_is_an_error_and_no_models_is_not() {
    for body in ["<html></html>", r#"{"error": "Unexpected endpoint"}"#] {
        assert_eq!(
            list(Fixture::of_preset("lm-studio"), [Answer::ok(body)]).await.0.unwrap_err().code,
            ErrorCode::Provider
        );
    }
    let empty = Answer::ok(json!({"object": "list", "data": null}));
    assert_eq!(list(Fixture::of_preset("ollama"), [empty]).await.0, Ok(Vec::new()));
}

#[test]
fn the_suggestion_is_a_favourite_or_else_the_first() {
    let models = ["odd", "openai/gpt-oss-120b-x", "openai/gpt-oss-120b"].map(|it| model(it, None));
    assert_eq!(suggested_model(preset("groq"), &models), models.last());
    assert_eq!(suggested_model(None, &models[..1]), models.first());
    assert_eq!(suggested_model(None, &[]), None);
}

#[test]
fn web_search_is_offered_where_it_exists() {
    let searching = presets().iter().filter(|it| can_search_web(it.format, Some(it))).map(|it| it.id);
    assert_eq!(Vec::from_iter(searching), ["openai", "anthropic", "gemini", "openrouter"]);
    assert!(!can_search_web(Format::Anthropic, preset("llama-cpp")));
}
