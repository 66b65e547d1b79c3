//! Handles one item of a response's output.

use countersign_types::{CallError, ProviderRun, Reply, StopReason, ToolCall};
use serde_json::{Map, Value, json};

use crate::formats::{Object, source_line};
use crate::json::Fields;

#[derive(Default)]
pub struct Item {
    pub index: Option<u64>,
    /// These are the item's own id and its call's id. An event may refer to the item by either.
    pub ids: Vec<String>,
    pub kind: String,
    /// This is the text, reasoning or arguments that arrived as deltas.
    pub streamed: String,
    /// This is the most recent full JSON of the item.
    pub json: String,
    pub is_done: bool,
}

pub fn assistant_message(text: &str) -> Object<'static> {
    let content = json!([{"type": "output_text", "text": text, "annotations": []}]);
    Object::new().with("type", "message").with("role", "assistant").with("content", content)
}

pub fn message_text(message: &Fields) -> String {
    message.objects("content").iter().flat_map(|it| [it.text("text"), it.text("refusal")]).collect()
}

pub fn reasoning_text(reasoning: &Fields) -> String {
    let parts = ["summary", "content"].into_iter().flat_map(|it| reasoning.objects(it));
    parts.map(|it| it.text("text")).collect::<Vec<_>>().join("\n\n")
}

/// Adds the items' calls, the provider's own tool runs and the stored state to the reply.
pub fn gather(items: &[Item], reply: &mut Reply) {
    let mut echo: Vec<Value> = Vec::new();
    let mut sources = Vec::new();
    let mut has_reasoning = false;
    for item in items {
        let fields = Fields::parse(&item.json).unwrap_or_default();
        match item.kind.as_str() {
            "function_call" => {
                reply.calls.push(call(item, &fields));
                echo.push(json!({"type": "function_call"}));
            }
            "message" => {
                let parts = fields.objects("content");
                if parts.iter().any(|it| it.text("type") == "refusal") {
                    reply.stop = StopReason::Refusal;
                }
                let cited = parts.iter().flat_map(|it| it.objects("annotations")).filter(|it| it.has("url"));
                sources.extend(cited.map(|it| source_line(&it.text("title"), &it.text("url"))));
                if !item.streamed.trim().is_empty() {
                    echo.push(assistant_message(&item.streamed).with("phase", fields.get::<String>("phase")).into());
                }
            }
            // We drop reasoning that has no encrypted content. The server would look it up in its storage, which we
            // turn off.
            "reasoning" if !item.is_done || fields.text("encrypted_content").is_empty() => {}
            "reasoning" => {
                has_reasoning = true;
                echo.push(reasoning(&fields).into());
            }
            _ if item.is_done => {
                reply.provider_runs.extend(provider_run(&item.kind, &fields));
                let mut kept = fields.to_map();
                // The server refuses an item's id unless the reasoning that led to the item is sent too.
                kept.retain(|name, _| has_reasoning || name != "id");
                echo.push(kept.into());
            }
            _ => {}
        }
    }
    if let Some(search) = reply.provider_runs.iter_mut().rfind(|it| it.tool == "web_search" && it.output.is_empty()) {
        search.output = sources.join("\n");
    }
    // The server refuses reasoning that is not followed by the item that it led to.
    while echo.pop_if(|it| it["type"] == "reasoning").is_some() {}
    let is_plain = |it: &Value| it["type"] == "function_call" || it["type"] == "message" && it["phase"].is_null();
    reply.state = (!echo.iter().all(is_plain)).then(|| json!({"items": echo}));
}

fn call(item: &Item, fields: &Fields) -> ToolCall {
    let whole = fields.text_or_json("arguments");
    let is_whole = !whole.is_empty() && (item.is_done || item.streamed.is_empty());
    let arguments = if is_whole { whole.into() } else { item.streamed.clone() };
    ToolCall {
        wire_id: fields.text("call_id").into(),
        error: (!item.is_done || fields.text("status") == "incomplete").then_some(CallError::CutOff),
        ..ToolCall::new(fields.text("name"), arguments)
    }
}

fn reasoning(fields: &Fields) -> Map<String, Value> {
    let mut kept = fields.to_map();
    kept.shift_remove("status");
    kept.entry("summary").or_insert(json!([]));
    kept
}

fn provider_run(kind: &str, fields: &Fields) -> Option<ProviderRun> {
    let tool = kind.strip_suffix("_call")?;
    let action = fields.object("action");
    let asked = [
        (&action, "query"),
        (&action, "queries"),
        (&action, "url"),
        (fields, "queries"),
        (fields, "code"),
        (fields, "arguments"),
    ];
    let input = asked.iter().map(|(from, name)| from.text_or_json(name)).find(|it| !it.is_empty()).unwrap_or_default();
    let mut output: Vec<_> =
        action.objects("sources").iter().map(|it| source_line(&it.text("title"), &it.text("url"))).collect();
    output.extend(
        ["output", "outputs", "error"].iter().filter(|it| fields.has(it)).map(|it| fields.text_or_json(it).into()),
    );
    Some(ProviderRun { tool: tool.into(), input: input.into(), output: output.join("\n") })
}
