//! Assembles one content block of a streamed reply.

use countersign_types::{ProviderRun, ToolCall};
use serde_json::{Map, Value, json};

use crate::formats::{ReplyBuilder, source_line};
use crate::json::{Fields, append, text_in};

pub struct Block {
    pub index: Option<u64>,
    fields: Map<String, Value>,
    /// This is the input that the block started with. If input is streamed afterwards, this was only a placeholder.
    first_input: String,
    streamed_input: String,
}

impl Block {
    pub fn start(index: Option<u64>, block: &Fields, builder: &mut ReplyBuilder) -> Self {
        match &*block.text("type") {
            "text" => builder.push_text(&block.text("text")),
            "thinking" => {
                builder.push_reasoning(if builder.reply.reasoning.is_empty() { "" } else { "\n\n" });
                builder.push_reasoning(&block.text("thinking"));
            }
            _ => builder.end_paragraph(),
        }
        Self {
            index,
            fields: block.to_map(),
            first_input: block.text_or_json("input").into(),
            streamed_input: String::new(),
        }
    }

    pub fn add(&mut self, delta: &Fields, builder: &mut ReplyBuilder) {
        match &*delta.text("type") {
            "text_delta" => {
                let text = delta.text("text");
                append(&mut self.fields, "text", &text);
                builder.push_text(&text);
            }
            "thinking_delta" => {
                let thinking = delta.text("thinking");
                append(&mut self.fields, "thinking", &thinking);
                builder.push_reasoning(&thinking);
            }
            "signature_delta" => append(&mut self.fields, "signature", &delta.text("signature")),
            "input_json_delta" => self.streamed_input.push_str(&delta.text("partial_json")),
            "citations_delta" => {
                if let Value::Array(citations) = self.fields.entry("citations").or_insert(json!([])) {
                    citations.extend(delta.get("citation"));
                }
            }
            _ => {}
        }
    }

    fn field(&self, name: &str) -> &str {
        text_in(&self.fields, name)
    }

    fn input(&self) -> &str {
        if self.streamed_input.is_empty() { &self.first_input } else { &self.streamed_input }
    }

    pub fn call(&self) -> Option<ToolCall> {
        (self.field("type") == "tool_use")
            .then(|| ToolCall { wire_id: self.field("id").into(), ..ToolCall::new(self.field("name"), self.input()) })
    }

    pub fn provider_run(&self, all: &[Block]) -> Option<ProviderRun> {
        if self.field("type").ends_with("_tool_use") {
            let result = all.iter().find(|it| it.field("tool_use_id") == self.field("id"));
            let query = Fields::parse(self.input()).and_then(|it| it.get::<String>("query"));
            let input = query.unwrap_or_else(|| self.input().into());
            return Some(ProviderRun {
                tool: self.field("name").into(),
                input,
                output: result.map(Self::output).unwrap_or_default(),
            });
        }
        // This block may be the result of a provider's tool that was called in the previous reply.
        let tool = self.field("type").strip_suffix("_tool_result")?;
        let is_alone = !all.iter().any(|it| it.field("id") == self.field("tool_use_id"));
        is_alone.then(|| ProviderRun { tool: tool.into(), input: String::new(), output: self.output() })
    }

    fn output(&self) -> String {
        let line = |found: &Value| match (found["url"].as_str(), found["text"].as_str().or(found.as_str())) {
            (Some(url), _) => source_line(found["title"].as_str().unwrap_or_default(), url),
            (None, Some(text)) => text.into(),
            (None, None) => found.to_string(),
        };
        match self.fields.get("content") {
            Some(Value::Array(found)) => found.iter().map(line).collect::<Vec<_>>().join("\n"),
            other => other.map(line).unwrap_or_default(),
        }
    }

    /// Returns the block to send back in later requests, or `None` if Anthropic would refuse it.
    pub fn into_stored(mut self) -> Option<Value> {
        match self.field("type") {
            "" => return None,
            "tool_use" => return Some(json!({"type": "tool_use"})),
            "text" if self.field("text").trim().is_empty() => return None,
            "thinking" if self.field("signature").is_empty() => return None,
            "thinking" => append(&mut self.fields, "thinking", ""),
            _ if !self.streamed_input.is_empty() => {
                let input: Map<_, _> = serde_json::from_str(&self.streamed_input).ok()?;
                self.fields.insert("input".into(), input.into());
            }
            _ => {}
        }
        self.fields.retain(|name, value| name != "citations" || *value != json!([]));
        Some(self.fields.into())
    }
}
