//! Reads a response within limits of time and size, and keeps the bytes that arrived.

use std::borrow::Cow;
use std::time::Duration;

use reqwest::Response;
use tokio::time::{Instant, timeout};

use crate::error::RequestError;

#[derive(Clone, Copy)]
pub struct Timeouts {
    idle: Duration,
    total: Duration,
    started: Instant,
}

impl Timeouts {
    pub fn starting_now(idle: Duration, total: Duration) -> Self {
        Self { idle, total, started: Instant::now() }
    }

    pub async fn wait_for<T>(self, work: impl Future<Output = T>) -> Result<T, RequestError> {
        let left = self.total.saturating_sub(self.started.elapsed());
        // `timeout` never interrupts work that is always ready, so we check the total time ourselves.
        if left.is_zero() {
            return Err(RequestError::ReplyTimeout(self.total));
        }
        let request_error = if left < self.idle {
            RequestError::ReplyTimeout(self.total)
        } else {
            RequestError::IdleTimeout(self.idle)
        };
        timeout(left.min(self.idle), work).await.map_err(|_| request_error)
    }
}

pub struct Body {
    response: Response,
    timeouts: Timeouts,
    bytes: Vec<u8>,
}

impl Body {
    pub fn new(response: Response, timeouts: Timeouts) -> Self {
        Self { response, timeouts, bytes: Vec::new() }
    }

    pub fn response(&self) -> &Response {
        &self.response
    }

    /// Returns the next bytes, or `None` when the body has ended normally.
    pub async fn next(&mut self, limit: usize) -> Result<Option<Vec<u8>>, RequestError> {
        let Some(chunk) = self.timeouts.wait_for(self.response.chunk()).await?? else { return Ok(None) };
        let room = limit.saturating_sub(self.bytes.len());
        self.bytes.extend_from_slice(&chunk[..chunk.len().min(room)]);
        if chunk.len() > room {
            return Err(RequestError::TooLarge(format!("{} MiB", limit >> 20)));
        }
        Ok(Some(chunk.into()))
    }

    pub async fn read_to_end(&mut self, limit: usize) -> Result<(), RequestError> {
        while self.next(limit).await?.is_some() {}
        Ok(())
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// Returns the text so far. A reply ends just before its HTTP body does, so with `keep_connection` a background
    /// task reads that end, which lets the next request reuse the connection.
    pub fn into_text(self, keep_connection: bool) -> String {
        let text = self.text().into_owned();
        let mut response = self.response;
        if keep_connection {
            tokio::spawn(async move { drop(timeout(Duration::from_secs(1), response.chunk()).await) });
        }
        text
    }
}
