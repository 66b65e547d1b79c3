//! Holds the HTTP helpers that the built-in tools share.

use std::time::Duration;

use countersign_documents::too_large;
use countersign_types::with_causes;
use reqwest::{Client, ClientBuilder, Response};

use crate::limits::on_own_thread;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Builds a client on its own thread, because loading the system's certificates would block the async runtime.
pub async fn client(configure: impl FnOnce(ClientBuilder) -> ClientBuilder + Send + 'static) -> Result<Client, String> {
    on_own_thread(|| {
        let builder = Client::builder().user_agent(concat!("countersign/", env!("CARGO_PKG_VERSION")));
        configure(builder.connect_timeout(CONNECT_TIMEOUT)).build().map_err(describe)
    })
    .await
}

/// Reads a response's body. `limit` counts the bytes after decompression.
pub async fn body(mut response: Response, limit: usize) -> Result<Vec<u8>, String> {
    let mut bytes = vec![];
    while let Some(chunk) = response.chunk().await.map_err(describe)? {
        if bytes.len() + chunk.len() > limit {
            return Err(too_large(limit));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

/// Describes an error without its URL, because the URL may hold a key.
pub fn describe(error: reqwest::Error) -> String {
    format!("The request failed: {}.", with_causes(&error.without_url()))
}
