use countersign_types::{StopReason, Usage};
use serde_json::json;

use super::block::Block;
use crate::error::{ApiError, RequestError};
use crate::formats::{ReplyBuilder, StreamReader, StreamState};
use crate::json::Fields;

#[derive(Default)]
pub struct AnthropicReader {
    prefix_hash: String,
    progress: StreamState,
    blocks: Vec<Block>,
    /// Anthropic's own input count leaves out cached tokens, so we keep it here and add those.
    uncached_tokens: u64,
}

impl AnthropicReader {
    pub fn new(prefix_hash: &str) -> Self {
        Self { prefix_hash: prefix_hash.into(), ..Self::default() }
    }

    fn start(&mut self, index: Option<u64>, block: &Fields, builder: &mut ReplyBuilder) -> Result<(), RequestError> {
        RequestError::check_part_limit(self.blocks.len())?;
        if block.text("type") == "tool_use" {
            builder.note_call();
        }
        self.blocks.push(Block::start(index, block, builder));
        Ok(())
    }

    fn read_message(&mut self, message: &Fields, builder: &mut ReplyBuilder) -> Result<(), RequestError> {
        self.read_usage(&message.object("usage"), builder);
        (0..)
            .zip(message.objects("content"))
            .try_for_each(|(index, block)| self.start(Some(index), &block, builder))?;
        read_stop(message, builder)
    }

    /// Reads token counts. They are running totals, so each replaces the one before.
    fn read_usage(&mut self, counts: &Fields, builder: &mut ReplyBuilder) {
        if !counts.has("input_tokens") && !counts.has("output_tokens") {
            return;
        }
        let before = builder.reply.usage.unwrap_or_default();
        self.uncached_tokens = counts.get("input_tokens").unwrap_or(self.uncached_tokens);
        let cached_tokens = counts.get("cache_read_input_tokens").unwrap_or(before.cached_tokens);
        let cache_write_tokens = counts.get("cache_creation_input_tokens").unwrap_or(before.cache_write_tokens);
        builder.reply.usage = Some(Usage {
            input_tokens: self.uncached_tokens.saturating_add(cached_tokens).saturating_add(cache_write_tokens),
            output_tokens: counts.get("output_tokens").unwrap_or(before.output_tokens),
            cached_tokens,
            cache_write_tokens,
            reasoning_tokens: counts
                .object("output_tokens_details")
                .get("thinking_tokens")
                .unwrap_or(before.reasoning_tokens),
            reported_usd: None,
        });
    }
}

impl StreamReader for AnthropicReader {
    fn read(&mut self, event: &Fields, builder: &mut ReplyBuilder) -> Result<(), RequestError> {
        let index = event.get("index");
        match &*event.text("type") {
            "message_start" => self.read_message(&event.object("message"), builder)?,
            "content_block_start" => self.start(index, &event.object("content_block"), builder)?,
            "content_block_delta" => match self.blocks.iter_mut().rfind(|it| index.is_none() || it.index == index) {
                Some(block) => block.add(&event.object("delta"), builder),
                None => return Err(RequestError::Interrupted("a part of it was missing".into())),
            },
            "message_delta" => {
                self.read_usage(&event.object("usage"), builder);
                read_stop(&event.object("delta"), builder)?;
            }
            "message_stop" => self.progress = StreamState::Ended,
            "message" => {
                self.read_message(event, builder)?;
                self.progress = StreamState::Ended;
            }
            _ => {}
        }
        Ok(())
    }

    fn progress(&self) -> StreamState {
        self.progress
    }

    fn finish(self: Box<Self>, builder: &mut ReplyBuilder) -> Result<(), RequestError> {
        let reply = &mut builder.reply;
        reply.calls = self.blocks.iter().filter_map(Block::call).collect();
        reply.provider_runs = self.blocks.iter().filter_map(|it| it.provider_run(&self.blocks)).collect();
        let echo: Vec<_> = self.blocks.into_iter().filter_map(Block::into_stored).collect();
        let is_plain = echo.iter().all(|it| it["type"] == "text" || it["type"] == "tool_use");
        let is_resumable = reply.stop == StopReason::Paused && !echo.is_empty();
        reply.state = (!is_plain || is_resumable).then(|| json!({"prefix": self.prefix_hash, "blocks": echo}));
        Ok(())
    }
}

fn read_stop(fields: &Fields, builder: &mut ReplyBuilder) -> Result<(), RequestError> {
    let reason = fields.text("stop_reason");
    builder.reply.stop = match &*reason {
        "" => return Ok(()),
        "end_turn" | "tool_use" | "stop_sequence" => StopReason::Finished,
        "max_tokens" | "model_context_window_exceeded" => StopReason::Length,
        "refusal" => StopReason::Refusal,
        "pause_turn" => StopReason::Paused,
        "schema_enforcement_failed" => return Err(ApiError::from_stop("api_error", &reason).into()),
        _ => StopReason::Other { reason: reason.into() },
    };
    Ok(())
}
