//! Limits that the tools keep themselves.
//!
//! For one that changes nothing, a timeout or a crash is a plain failure, and must not end as an unknown outcome.

use std::time::Duration;

use countersign_documents::MAX_TEXT_BYTES;
use countersign_tools::{MAX_RESULT_BYTES, Tool};

/// Between a tool's own time limit and the timeout that would make its outcome unknown.
const MARGIN: Duration = Duration::from_secs(5);
/// Parsers recurse as deep as a document is nested.
const STACK_BYTES: usize = 32 << 20;

/// `tool`, for a function that ends by itself within `limit`.
pub fn outlasting(limit: Duration, tool: Tool) -> Tool {
    Tool { timeout: limit + MARGIN, ..tool }
}

pub async fn within<T>(limit: Duration, work: impl Future<Output = Result<T, String>>) -> Result<T, String> {
    let ended = tokio::time::timeout(limit, work).await;
    ended.unwrap_or_else(|_| Err(format!("It took longer than {} s, and was given up.", limit.as_secs())))
}

/// Not on the runtime's pool of blocking threads, which the app would wait for when it quits.
pub async fn on_own_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, String> + Send + 'static,
) -> Result<T, String> {
    let (sender, receiver) = tokio::sync::oneshot::channel();
    let thread = std::thread::Builder::new().name("reader".into()).stack_size(STACK_BYTES);
    thread.spawn(move || drop(sender.send(work()))).map_err(|error| format!("It could not be read: {error}."))?;
    receiver.await.unwrap_or_else(|_| Err("It is damaged, and cannot be read.".into()))
}

/// The start of a long text is of more use than a failure.
pub fn fitted(mut text: String) -> String {
    if text.len() > MAX_TEXT_BYTES {
        text.truncate(text.floor_char_boundary(MAX_TEXT_BYTES));
        text += &format!("\n\n[The rest is left out: a result holds at most {} MiB.]", MAX_RESULT_BYTES >> 20);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn silence_and_a_crash_are_failures() {
        assert!(within::<()>(Duration::ZERO, std::future::pending()).await.unwrap_err().contains("given up"));
        assert!(on_own_thread::<()>(|| panic!("a parser's bug")).await.unwrap_err().contains("damaged"));
    }

    #[test]
    fn a_long_text_is_cut_to_fit_a_result() {
        let text = fitted("é".repeat(MAX_RESULT_BYTES));
        assert!(text.len() < MAX_RESULT_BYTES && text.ends_with("at most 8 MiB.]"));
    }
}
