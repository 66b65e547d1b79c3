//! Turns an MCP result into text for a model, and pictures.

use base64::prelude::{BASE64_STANDARD, Engine};
use countersign_types::Image;
use serde_json::Value;

use crate::Answer;

/// SVG is not among them: it is a document, and can do more than a picture.
const PICTURES: &[&str] = &["image/png", "image/jpeg", "image/gif", "image/webp"];
const MAX_IMAGES: usize = 16;

/// `result` is the wire's own JSON, so that a kind of content that we do not know is still named.
pub fn answer(result: &Value) -> Answer {
    let (blocks, mut images) = (result["content"].as_array().map_or(&[][..], Vec::as_slice), vec![]);
    let mut parts: Vec<_> = blocks.iter().map(|block| describe(block, &mut images)).collect();
    let structured = &result["structuredContent"];
    if !structured.is_null() && !is_repeated(structured, &parts) {
        parts.push(structured.to_string());
    }
    match parts.join("\n") {
        // The official SDKs check a tool's output after it has run, and report a misfit in this way too.
        text if result["isError"] == true => Answer::Error(text),
        text if images.is_empty() => Answer::Result(text),
        text => Answer::Pictured(text, images),
    }
}

fn describe(block: &Value, images: &mut Vec<Image>) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let (kind, mime, resource) = (text(&block["type"]), text(&block["mimeType"]), &block["resource"]);
    match kind.as_str() {
        "text" => text(&block["text"]),
        "image"
            if PICTURES.contains(&mime.as_str())
                && images.len() < MAX_IMAGES
                && BASE64_STANDARD.decode(text(&block["data"])).is_ok() =>
        {
            images.push(Image { mime: mime.clone(), base64: text(&block["data"]) });
            format!("[Picture {}, {mime}]", images.len())
        }
        "resource" if resource["text"].is_string() => {
            format!("[{}]\n{}", text(&resource["uri"]), text(&resource["text"]))
        }
        "resource" => format!("[{}, which is not text]", text(&resource["uri"])),
        "resource_link" => format!("[Link to {}: {}]", text(&block["name"]), text(&block["uri"])),
        _ => format!("[Content that cannot be shown: {kind} {mime}]"),
    }
}

/// Servers send most structured results as text too, some inside a wrapper with one key.
fn is_repeated(structured: &Value, parts: &[String]) -> bool {
    let wrapped = structured.as_object().filter(|it| it.len() == 1).and_then(|it| it.values().next());
    let is_told = |value: &Value| {
        parts.iter().any(|part| {
            value.as_str() == Some(part) || serde_json::from_str::<Value>(part).is_ok_and(|it| it == *value)
        })
    };
    let is_blocks = |value: &Value| {
        value.as_array().is_some_and(|items| {
            items.len() == parts.len() && items.iter().all(|it| it["data"].is_string() || is_told(it))
        })
    };
    is_told(structured) || wrapped.is_some_and(|it| !parts.is_empty() && (is_told(it) || is_blocks(it)))
}
