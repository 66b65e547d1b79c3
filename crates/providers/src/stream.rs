//! Feeds server-sent events to a format's reader.

use std::io::Cursor;

use futures::stream::{self, BoxStream, StreamExt, TryStreamExt};
use sse_stream::SseByteStream;

use crate::body::Body;
use crate::failure::{Complaint, Fault};
use crate::formats::{Draft, Progress, Reader};
use crate::json::Fields;
use crate::limits;

pub async fn read(body: &mut Body, mut reader: Box<dyn Reader>, draft: &mut Draft<'_>) -> Result<(), Fault> {
    let mut events_seen = false;
    match read_events(body, &mut *reader, draft, &mut events_seen).await {
        Ok(()) if reader.progress() == Progress::Ended => {}
        Ok(()) => read_bare_json(&body.text(), &mut *reader, draft, events_seen)?,
        Err(fault) if reader.progress() == Progress::OnlyUsageLeft && fault.is_in_transit() => {}
        Err(fault) => return Err(fault),
    }
    if reader.progress() == Progress::Unfinished {
        return Err(Fault::BrokeOff("it ended before the model had finished".into()));
    }
    reader.finish(draft)
}

async fn read_events(
    body: &mut Body,
    reader: &mut dyn Reader,
    draft: &mut Draft<'_>,
    events_seen: &mut bool,
) -> Result<(), Fault> {
    let mut events = SseByteStream::new(chunks(body));
    while let Some(event) = events.next().await {
        let event = event.map_err(|error| match error {
            sse_stream::Error::Body(cause) => {
                cause.downcast().map_or_else(|other| Fault::BrokeOff(other.to_string()), |fault| *fault)
            }
            other => Fault::BrokeOff(other.to_string()),
        })?;
        let data = event.data.as_deref().unwrap_or_default().trim();
        *events_seen |= !data.is_empty();
        if event.event.as_deref() == Some("error") {
            return Err(Complaint::from_text(data).into());
        }
        read_event(data, reader, draft)?;
        if reader.progress() == Progress::Ended {
            break;
        }
    }
    Ok(())
}

fn chunks(body: &mut Body) -> BoxStream<'_, Result<Cursor<Vec<u8>>, Fault>> {
    let chunks =
        stream::try_unfold(
            body,
            |body| async move { Ok(body.next(limits::REPLY_BYTES).await?.map(|chunk| (chunk, body))) },
        );
    // We add a blank line, because the parser would drop a last event that lacks one.
    chunks.chain(stream::iter([Ok(b"\n\n".to_vec())])).map_ok(Cursor::new).boxed()
}

fn read_event(data: &str, reader: &mut dyn Reader, draft: &mut Draft) -> Result<(), Fault> {
    if data == "[DONE]" {
        reader.done_marker();
    } else if Complaint::is_listed_in(data) {
        return Err(Complaint::from_text(data).into());
    } else if data.starts_with('{') {
        // We must not skip a broken event. That could drop a piece of a call, and leave the rest looking complete.
        let event = Fields::parse(data).ok_or_else(|| Fault::BrokeOff("a part of it was not valid JSON".into()))?;
        if Complaint::is_in(&event) {
            return Err(Complaint::from_text(data).into());
        }
        reader.read(&event, draft)?;
    }
    Ok(())
}

/// Reads JSON that is outside any event. Some servers send an error that way, and some ignore `stream` and answer in
/// one piece.
fn read_bare_json(body: &str, reader: &mut dyn Reader, draft: &mut Draft, events_seen: bool) -> Result<(), Fault> {
    let is_framing = |line: &str| ["data:", "event:", "id:", "retry:", ":"].iter().any(|it| line.starts_with(it));
    let bare: String = body.lines().filter(|line| !is_framing(line)).collect();
    let bare = bare.trim();
    if Complaint::is_listed_in(bare) || Fields::parse(bare).is_some_and(|it| Complaint::is_in(&it)) {
        return Err(Complaint::from_text(bare).into());
    }
    if !events_seen && !bare.is_empty() {
        if let Some(whole) = Fields::parse(bare) {
            reader.read(&whole, draft)?;
        }
        if reader.progress() == Progress::Unfinished {
            return Err(Fault::NotUnderstood(bare.into()));
        }
    }
    Ok(())
}
