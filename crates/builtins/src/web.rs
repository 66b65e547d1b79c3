//! What the tools that speak HTTP share.

use std::time::Duration;

use countersign_documents::too_large;
use countersign_types::with_causes;
use reqwest::{Client, ClientBuilder, Response};

use crate::limits::on_own_thread;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Built off the async threads, since that loads the system's certificates.
pub async fn client(configure: impl FnOnce(ClientBuilder) -> ClientBuilder + Send + 'static) -> Result<Client, String> {
    on_own_thread(|| {
        let builder = Client::builder().user_agent(concat!("countersign/", env!("CARGO_PKG_VERSION")));
        configure(builder.connect_timeout(CONNECT_TIMEOUT)).build().map_err(describe)
    })
    .await
}

/// `limit` counts the bytes after decompression.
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

/// Without the URL, which may hold a key.
pub fn describe(error: reqwest::Error) -> String {
    format!("The request failed: {}.", with_causes(&error.without_url()))
}
