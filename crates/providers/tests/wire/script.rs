//! Builds the stream of one reply in each format.

use countersign_types::Format;
use serde_json::{Value, json};

use crate::fixtures::events;

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub reasoning: Vec<String>,
    pub text: Vec<String>,
    /// Each item is the arguments of one call to `renew`, as a JSON object.
    pub calls: Vec<String>,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

impl Script {
    pub fn saying(text: &str) -> Self {
        Self { text: vec![text.into()], ..Self::default() }
    }

    pub fn calling(arguments: &str) -> Self {
        Self { calls: vec![arguments.into()], ..Self::saying("One moment.") }
    }

    /// Returns the stream in this format. The reply is complete only with its last event.
    pub fn stream(&self, format: Format) -> String {
        match format {
            Format::OpenaiChat => self.chat(),
            Format::OpenaiResponses => self.responses(),
            Format::Anthropic => self.anthropic(),
            Format::Gemini => self.gemini(),
        }
    }

    fn chat(&self) -> String {
        let mut deltas = Vec::from_iter(self.reasoning.iter().map(|it| json!({"reasoning": it})));
        deltas.extend(self.text.iter().map(|it| json!({"content": it})));
        for (index, arguments) in self.calls.iter().enumerate() {
            deltas.push(
                json!({"tool_calls": [{"index": index, "id": format!("c{index}"), "function": {"name": "renew"}}]}),
            );
            deltas.extend(
                halves(arguments).map(|it| json!({"tool_calls": [{"index": index, "function": {"arguments": it}}]})),
            );
        }
        let usage = json!({"prompt_tokens": self.input_tokens, "completion_tokens": self.output_tokens});
        let last = json!({"choices": [{"finish_reason": "stop"}], "usage": usage});
        events(deltas.into_iter().map(|it| json!({"choices": [{"delta": it}]})).chain([last]))
    }

    fn responses(&self) -> String {
        let delta = |kind: &str, index: usize, piece: &str| json!({"type": format!("response.{kind}.delta"), "output_index": index, "delta": piece});
        let mut all = Vec::from_iter(self.reasoning.iter().map(|it| delta("reasoning_text", 0, it)));
        all.extend(self.text.iter().map(|it| delta("output_text", 1, it)));
        for (index, arguments) in (2..).zip(&self.calls) {
            let item = |stage: &str, arguments: &str| {
                let item = json!({"type": "function_call", "call_id": format!("c{index}"), "name": "renew", "arguments": arguments});
                json!({"type": format!("response.output_item.{stage}"), "output_index": index, "item": item})
            };
            all.push(item("added", ""));
            all.extend(halves(arguments).map(|it| delta("function_call_arguments", index, it)));
            all.push(item("done", arguments));
        }
        all.push(json!({"type": "response.completed", "response": {"output": [], "usage": self.usage()}}));
        events(all)
    }

    fn anthropic(&self) -> String {
        let start =
            |index: usize, block: Value| json!({"type": "content_block_start", "index": index, "content_block": block});
        let delta = |index: usize, delta: Value| json!({"type": "content_block_delta", "index": index, "delta": delta});
        let mut all = vec![start(0, json!({"type": "thinking"})), start(1, json!({"type": "text"}))];
        all.extend(self.reasoning.iter().map(|it| delta(0, json!({"type": "thinking_delta", "thinking": it}))));
        all.extend(self.text.iter().map(|it| delta(1, json!({"type": "text_delta", "text": it}))));
        for (index, arguments) in (2..).zip(&self.calls) {
            all.push(start(
                index,
                json!({"type": "tool_use", "id": format!("c{index}"), "name": "renew", "input": {}}),
            ));
            all.extend(
                halves(arguments).map(|it| delta(index, json!({"type": "input_json_delta", "partial_json": it}))),
            );
        }
        all.push(json!({"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": self.usage()}));
        all.push(json!({"type": "message_stop"}));
        events(all)
    }

    fn gemini(&self) -> String {
        let mut parts =
            Vec::from_iter(self.reasoning.iter().map(|it| json!({"text": it, "thought": true}).to_string()));
        parts.extend(self.text.iter().map(|it| json!({"text": it}).to_string()));
        parts.extend(self.calls.iter().map(|it| format!(r#"{{"functionCall": {{"name": "renew", "args": {it}}}}}"#)));
        let chunk = |part| format!("data: {{\"candidates\": [{{\"content\": {{\"parts\": [{part}]}}}}]}}\n\n");
        let usage = json!({"promptTokenCount": self.input_tokens, "candidatesTokenCount": self.output_tokens});
        let last = json!({"candidates": [{"finishReason": "STOP"}], "usageMetadata": usage});
        parts.iter().map(chunk).collect::<String>() + &events([last])
    }

    fn usage(&self) -> Value {
        json!({"input_tokens": self.input_tokens, "output_tokens": self.output_tokens})
    }
}

fn halves(text: &str) -> impl Iterator<Item = &str> {
    <[&str; 2]>::from(text.split_at(text.floor_char_boundary(text.len() / 2))).into_iter()
}
