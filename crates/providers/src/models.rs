//! Lists an endpoint's models.

use std::collections::HashSet;

use countersign_types::{ErrorCode, Format, ModelInfo, Result};

use crate::error::{ApiError, RequestError};
use crate::json::{Fields, objects};
use crate::{Client, Endpoint, Preset, limits};

/// Most lists do not say what a model is for, so we leave out models with one of these words in their name.
const NOT_FOR_CHAT: [&str; 20] = [
    "embed",
    "embedding",
    "embeddings",
    "rerank",
    "reranker",
    "whisper",
    "tts",
    "transcribe",
    "orpheus",
    "audio",
    "realtime",
    "image",
    "imagine",
    "dall",
    "sora",
    "moderation",
    "guard",
    "ocr",
    "davinci",
    "babbage",
];
/// These families of open models call tools well. The best comes first.
const OPEN_FAVOURITES: [&str; 5] = ["gpt-oss", "qwen", "mistral", "llama3", "llama-3"];
const WINDOW_FIELDS: [&str; 6] =
    ["context_window", "context_length", "max_context_length", "max_model_len", "max_input_tokens", "inputTokenLimit"];

/// Suggests a model that is good at calling tools, or else the first in the list.
pub fn suggested_model<'a>(preset: Option<&Preset>, models: &'a [ModelInfo]) -> Option<&'a ModelInfo> {
    let mut suggested_models = preset.map_or(&[][..], |it| it.suggested_models).iter().chain(&OPEN_FAVOURITES);
    let best = suggested_models.find_map(|favourite| {
        let exact = models.iter().find(|it| it.id == *favourite);
        exact.or_else(|| models.iter().find(|it| it.id.to_lowercase().contains(favourite)))
    });
    best.or(models.first())
}

async fn list(client: &Client, endpoint: &Endpoint) -> Result<Vec<ModelInfo>, RequestError> {
    let mut models = Vec::new();
    let mut cursor = None;
    for _ in 0..limits::MODEL_PAGES {
        let page = client.get(endpoint, &page_url(endpoint, cursor.as_deref())).await?;
        let next = read_page(&page, &mut models)?;
        if next.is_none() || next == cursor {
            break;
        }
        cursor = next;
    }
    let mut seen = HashSet::new();
    models.retain(|it| seen.insert(it.id.clone()));

    // We use the preset's path in any format, because it belongs to the server and not to a format.
    if let Some(path) = endpoint.preset.and_then(|it| it.quirks.key_check) {
        match client.get(endpoint, endpoint.url(path).as_str()).await {
            Ok(answer) => learn_context_window(&answer, &mut models),
            // A gateway in front of the server may not forward this path, so only a refused key counts as a failure.
            Err(RequestError::ApiError(api_error)) if !matches!(api_error.status, Some(401 | 403)) => {}
            Err(request_error) => return Err(request_error),
        }
    }
    Ok(models)
}

fn page_url(endpoint: &Endpoint, cursor: Option<&str>) -> String {
    let (version, size_field, cursor_field) = match endpoint.format {
        Format::OpenaiChat | Format::OpenaiResponses if cursor.is_none() => return endpoint.url(&["models"]).into(),
        Format::OpenaiChat | Format::OpenaiResponses => (&["models"][..], "limit", "after"),
        Format::Anthropic => (&["v1", "models"][..], "limit", "after_id"),
        Format::Gemini => (&["v1beta", "models"][..], "pageSize", "pageToken"),
    };
    let mut url = endpoint.url(version);
    url.query_pairs_mut().append_pair(size_field, "1000").extend_pairs(cursor.map(|it| (cursor_field, it)));
    url.into()
}

/// Adds one page's models to `models`, and returns the cursor of the next page.
fn read_page(text: &str, models: &mut Vec<ModelInfo>) -> Result<Option<String>, RequestError> {
    let page = Fields::parse(text).unwrap_or_default();
    if ApiError::is_in(&page) {
        return Err(ApiError::from_text(text).into());
    }
    let entries = match page.raw("data").or(page.raw("models")) {
        Some(list) => objects(list),
        None if text.trim_start().starts_with('[') => objects(text),
        // Ollama answers with `"data": null` when it has no models.
        None if page.text("object") == "list" || text.trim() == "{}" => Vec::new(),
        None => return Err(RequestError::UnexpectedFormat(text.into())),
    };
    models.extend(entries.iter().filter_map(chat_model));
    let cursor = page.text(if page.get("has_more") == Some(true) { "last_id" } else { "nextPageToken" });
    Ok((!cursor.is_empty()).then(|| cursor.into()))
}

fn chat_model(entry: &Fields) -> Option<ModelInfo> {
    let name = entry.text(if entry.has("id") { "id" } else { "name" });
    let id = if entry.has("id") { &name } else { name.trim_start_matches("models/") };
    let lacks = |fields: &Fields, list, wanted| fields.get::<Vec<&str>>(list).is_some_and(|it| !it.contains(&wanted));
    let is_other = id.is_empty()
        || id.to_lowercase().split(|it: char| !it.is_ascii_alphabetic()).any(|word| NOT_FOR_CHAT.contains(&word))
        || lacks(entry, "supportedGenerationMethods", "generateContent")
        || lacks(&entry.object("architecture"), "output_modalities", "text")
        || entry.object("capabilities").get("completion_chat") == Some(false)
        || entry.get("active") == Some(false);
    let context_window = WINDOW_FIELDS.iter().find_map(|it| entry.get(it).filter(|window| *window > 0));
    (!is_other).then(|| ModelInfo { id: id.into(), context_window })
}

/// Reads the context window that llama.cpp was started with, which may be far smaller than the model's own.
fn learn_context_window(properties: &str, models: &mut [ModelInfo]) {
    let settings = Fields::parse(properties).unwrap_or_default().object("default_generation_settings");
    if let ([only], window @ 1..) = (models, settings.count("n_ctx")) {
        only.context_window = Some(window);
    }
}

impl Client {
    /// Lists the endpoint's chat models. Success also shows that the endpoint accepts the key.
    pub async fn models(&self, endpoint: &Endpoint) -> Result<Vec<ModelInfo>> {
        list(self, endpoint).await.map_err(|request_error| match request_error {
            RequestError::ApiError(api_error) if api_error.status == Some(404) => {
                let (name, url) = (&endpoint.name, page_url(endpoint, None));
                let url = url.split('?').next().unwrap_or_default();
                ErrorCode::Provider.because(format!(
                    "{name} has no list of models at {url}. Check the format and the address, which often ends in /v1."
                ))
            }
            request_error => request_error.explain(endpoint).error,
        })
    }
}
