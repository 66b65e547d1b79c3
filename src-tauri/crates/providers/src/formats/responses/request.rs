use countersign_types::{Effort, ToolSpec, sha256};
use serde_json::{Value, json};

use super::item::assistant_message;
use crate::formats::{Object, Rendered, spelled};
use crate::history::{self, Call, Entry, GO_ON, IdRule, Step};
use crate::json::text_in;
use crate::quirks::Quirks;
use crate::{Endpoint, Prompt, answer, schema};

pub fn render(endpoint: &Endpoint, prompt: &Prompt) -> Rendered {
    let options = prompt.options;
    let thinks = options.reasoning_effort.is_some_and(|it| it != Effort::None);
    let reasoning =
        Object::new().with("effort", spelled(options.reasoning_effort)).with("summary", thinks.then_some("auto"));
    let search = options.web_search.then(|| Object::new().with("type", "web_search"));
    let cache_key = Quirks::of(endpoint).prompt_cache_key.then(|| sha256(prompt.instructions)[..32].to_owned());
    let body = Object::new()
        .with("model", prompt.model)
        .with("stream", true)
        .with("store", false)
        .with("max_output_tokens", options.max_output_tokens)
        .with("temperature", options.temperature)
        .with("reasoning", reasoning.unless_empty())
        // Older servers need asking, and refuse the question for a model that does not reason.
        .with("include", thinks.then(|| json!(["reasoning.encrypted_content"])))
        .with("text", Object::new().with("format", answer::format(endpoint, prompt)).unless_empty())
        .with("prompt_cache_key", cache_key)
        .with("instructions", prompt.instructions())
        .with("tools", prompt.tools.iter().map(|it| tool(it, endpoint)).chain(search).collect::<Value>())
        .with("input", input(prompt))
        .with("tool_choice", spelled(prompt.tool_choice()));
    let url = endpoint.url(&["responses"]);
    Rendered { url, body, output_limit: options.max_output_tokens, prefix_hash: String::new() }
}

fn tool(spec: &ToolSpec, endpoint: &Endpoint) -> Object {
    Object::new()
        .with("type", "function")
        .with("name", &*spec.name)
        .with("description", &*spec.description)
        .with("parameters", schema::soften(&spec.parameters, endpoint.format))
        // Left out, it counts as true, and the model fills in every optional argument.
        .with("strict", false)
}

fn input(prompt: &Prompt) -> Vec<Value> {
    let user =
        |text: &str| json!({"type": "message", "role": "user", "content": [{"type": "input_text", "text": text}]});
    let mut items = Vec::new();
    for entry in history::fit(prompt.history, IdRule::Common) {
        match entry {
            Entry::User(text) => items.push(user(&text)),
            Entry::GoOn => items.push(user(GO_ON)),
            Entry::Step(step) => add_step(&step, &mut items),
        }
    }
    items
}

fn add_step(step: &Step, items: &mut Vec<Value>) {
    let mut calls = step.calls.iter().map(call);
    match step.kept("items") {
        Some(kept) => items.extend(kept.into_iter().filter_map(|item| match text_in(item, "type") {
            "function_call" => calls.next(),
            _ => Some(item.clone().into()),
        })),
        None => items.extend(step.text().map(|it| assistant_message(it).into())),
    }
    items.extend(calls);
    let result = |it: &Call| json!({"type": "function_call_output", "call_id": it.id, "output": output(it)});
    items.extend(step.calls.iter().map(result));
}

fn output(call: &Call) -> Value {
    if call.result.images.is_empty() {
        return call.result.text.into();
    }
    let images = call
        .result
        .images
        .iter()
        .map(|it| json!({"type": "input_image", "image_url": it.data_url(), "detail": "auto"}));
    [json!({"type": "input_text", "text": call.result.text})].into_iter().chain(images).collect()
}

fn call(call: &Call) -> Value {
    json!({"type": "function_call", "call_id": call.id, "name": call.name, "arguments": call.arguments})
}
