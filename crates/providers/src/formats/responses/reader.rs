use countersign_types::StopReason;
use serde_json::json;
use serde_json::value::RawValue;

use super::item::{self, Item};
use crate::error::{ApiError, RequestError};
use crate::formats::{ReplyBuilder, StreamReader, StreamState, openai_usage};
use crate::json::Fields;

#[derive(Default)]
pub struct ResponsesReader {
    progress: StreamState,
    items: Vec<Item>,
}

impl StreamReader for ResponsesReader {
    fn read(&mut self, event: &Fields, builder: &mut ReplyBuilder) -> Result<(), RequestError> {
        let index = event.get("output_index");
        match event.text("type").strip_prefix("response.").unwrap_or_default() {
            "output_item.added" => {
                builder.end_paragraph();
                self.add(index, event.raw("item").unwrap_or_default())?;
            }
            "output_item.done" => {
                let json = event.raw("item").unwrap_or_default();
                let place = match self.find(index, json) {
                    Some(place) => place,
                    None => self.add(index, json)?,
                };
                self.complete(place, json, builder);
            }
            "output_text.delta" => builder.push_text(&self.stream("message", event)?),
            "refusal.delta" => {
                builder.push_text(&self.stream("message", event)?);
                builder.reply.stop = StopReason::Refusal;
            }
            "reasoning_summary_part.added" if !builder.reply.reasoning.is_empty() => builder.push_reasoning("\n\n"),
            "reasoning_summary_text.delta" | "reasoning_text.delta" => {
                builder.push_reasoning(&self.stream("reasoning", event)?)
            }
            "function_call_arguments.delta" => self.stream("function_call", event).map(|_| builder.note_call())?,
            status @ ("completed" | "incomplete" | "failed") => self.end(status, &event.object("response"), builder)?,
            "" if event.text("object") == "response" => self.end(&event.text("status"), event, builder)?,
            _ => {}
        }
        Ok(())
    }

    fn progress(&self) -> StreamState {
        self.progress
    }

    fn finish(self: Box<Self>, builder: &mut ReplyBuilder) -> Result<(), RequestError> {
        item::gather(&self.items, &mut builder.reply);
        Ok(())
    }
}

impl ResponsesReader {
    fn add(&mut self, index: Option<u64>, json: &str) -> Result<usize, RequestError> {
        RequestError::check_part_limit(self.items.len())?;
        let fields = Fields::parse(json).unwrap_or_default();
        self.items.push(Item {
            index,
            ids: ids(&fields),
            kind: fields.text("type").into(),
            json: json.into(),
            ..Item::default()
        });
        Ok(self.items.len() - 1)
    }

    /// Finds the item that an event is about. It tries several ways, because llama.cpp gives no index, and some proxies
    /// give an item a new id in every event.
    fn find(&self, index: Option<u64>, json: &str) -> Option<usize> {
        let fields = Fields::parse(json)?;
        let (kind, ids) = (fields.text("type"), ids(&fields));
        let alike = || self.items.iter().enumerate().filter(|(_, it)| it.kind == kind);
        let by_index = alike().rfind(|(_, it)| index.is_some() && it.index == index);
        let by_id = || alike().rfind(|(_, it)| it.index.is_none() && it.ids.iter().any(|id| ids.contains(id)));
        let unfinished = || alike().find(|(_, it)| it.index.is_none() && !it.is_done);
        by_index.or_else(by_id).or_else(unfinished).map(|(place, _)| place)
    }

    /// Appends a delta to its item, and returns the delta's text.
    fn stream(&mut self, kind: &str, event: &Fields) -> Result<String, RequestError> {
        let (index, id, delta) = (event.get("output_index"), event.text("item_id"), event.text("delta"));
        let alike = || self.items.iter().enumerate().filter(|(_, it)| it.kind == kind && !it.is_done);
        let named = alike()
            .rfind(|(_, it)| if index.is_some() { it.index == index } else { it.ids.iter().any(|it| *it == id) });
        let place = match named.or_else(|| alike().rfind(|(_, it)| index.is_none() || it.index.is_none())) {
            Some((place, _)) => place,
            None => self.add(index, &json!({"type": kind, "id": id}).to_string())?,
        };
        self.items[place].streamed.push_str(&delta);
        Ok(delta.into())
    }

    fn complete(&mut self, place: usize, json: &str, builder: &mut ReplyBuilder) {
        let (item, fields) = (&mut self.items[place], Fields::parse(json).unwrap_or_default());
        item.json = json.into();
        item.is_done = true;
        if item.streamed.is_empty() && item.kind == "message" {
            item.streamed = item::message_text(&fields);
            builder.push_text(&item.streamed);
        } else if item.streamed.is_empty() && item.kind == "reasoning" {
            item.streamed = item::reasoning_text(&fields);
            builder.push_reasoning(&item.streamed);
        }
    }

    /// Adds what the stream left out from the final output list. We cannot rely on that list alone, since some proxies
    /// empty or renumber it.
    fn fill_in(&mut self, output: Vec<&RawValue>, builder: &mut ReplyBuilder) -> Result<(), RequestError> {
        let streamed = self.items.len();
        for (index, json) in (0..).zip(output.into_iter().map(RawValue::get)) {
            let kind = Fields::parse(json).unwrap_or_default().text("type");
            let place = match self.items[..streamed].iter().any(|it| it.kind == kind) {
                true => self.find(Some(index), json),
                false => Some(self.add(Some(index), json)?),
            };
            if let Some(place) = place.filter(|it| !self.items[*it].is_done) {
                self.complete(place, json, builder);
            }
        }
        Ok(())
    }

    fn end(&mut self, status: &str, response: &Fields, builder: &mut ReplyBuilder) -> Result<(), RequestError> {
        if status == "failed" && !ApiError::is_in(response) {
            return Err(ApiError::from_stop("server_error", status).into());
        } else if ApiError::is_in(response) {
            return Err(ApiError::from_fields(response).into());
        }
        self.fill_in(response.get("output").unwrap_or_default(), builder)?;
        builder.reply.usage = openai_usage::read(&response.object("usage"), "input_tokens", "output_tokens");
        let reason = response.object("incomplete_details").text("reason");
        match (status, &*reason) {
            (_, "max_output_tokens" | "max_tokens") => builder.reply.stop = StopReason::Length,
            (_, "content_filter") => builder.reply.stop = StopReason::Filtered { reason: reason.into() },
            ("completed", "") => {}
            (_, "") => builder.reply.stop = StopReason::Other { reason: status.into() },
            _ => builder.reply.stop = StopReason::Other { reason: reason.into() },
        }
        self.progress = StreamState::Ended;
        Ok(())
    }
}

fn ids(item: &Fields) -> Vec<String> {
    ["id", "call_id"].iter().map(|it| item.text(it).into_owned()).filter(|it| !it.is_empty()).collect()
}
