//! Stores each request to a model as a delta against the previous one. Whole copies would make the database grow with
//! the square of a conversation's length.

use countersign_types::{ErrorCode, Result, Seq, common_start, sha256};
use serde::{Deserialize, Serialize};

use crate::{Tx, json_column, to_json};

/// This is the payload of a `request_sent` event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredRequest {
    pub url: Option<String>,
    pub headers: Vec<(String, String)>,
    pub sha256: String,
    pub delta: RequestDelta,
}

impl StoredRequest {
    pub fn to_payload(&self) -> String {
        to_json(self)
    }
}

/// A delta describes a body by how many bytes it keeps from each end of the previous body, and the text between them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RequestDelta {
    /// This is the sequence number of the run's previous request.
    pub base: Option<Seq>,
    pub keep_start: usize,
    pub keep_end: usize,
    pub middle: String,
}

impl RequestDelta {
    pub fn between(previous: Option<(Seq, &str)>, body: &str) -> Self {
        let old = previous.map_or("", |it| it.1);
        let keep_start = common_start(old, body);
        let ends = old[keep_start..].bytes().rev().zip(body[keep_start..].bytes().rev());
        let end = body.ceil_char_boundary(body.len() - ends.take_while(|(a, b)| a == b).count());
        Self {
            base: previous.map(|it| it.0),
            keep_start,
            keep_end: body.len() - end,
            middle: body[keep_start..end].into(),
        }
    }

    /// Turns the previous body into this one. Returns `None` if the delta does not fit `body`.
    pub fn apply(&self, body: &mut String) -> Option<()> {
        let replaced = self.keep_start..body.len().checked_sub(self.keep_end)?;
        body.get(replaced.clone())?;
        body.replace_range(replaced, &self.middle);
        Some(())
    }
}

impl Tx<'_> {
    /// Rebuilds a request's whole body, and checks it against the hash that was taken when it was sent.
    pub fn request(&self, seq: Seq) -> Result<(StoredRequest, String)> {
        let damaged = || ErrorCode::Storage.because(format!("The stored copy of request {seq} is damaged."));
        let read = |seq| {
            self.row("SELECT data FROM payloads WHERE seq = ?", [seq], |row| json_column::<StoredRequest>(row, 0))?
                .filter(|it| it.delta.base.is_none_or(|base| base < seq))
                .ok_or_else(damaged)
        };
        let request = read(seq)?;
        let mut chain = vec![request.delta.clone()];
        while let Some(base) = chain.last().and_then(|it| it.base) {
            chain.push(read(base)?.delta);
        }
        let mut body = String::new();
        chain.iter().rev().try_for_each(|delta| delta.apply(&mut body)).ok_or_else(damaged)?;
        if sha256(&body) == request.sha256 { Ok((request, body)) } else { Err(damaged()) }
    }
}
