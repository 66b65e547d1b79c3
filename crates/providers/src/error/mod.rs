//! Explains to a person why a request failed, and decides whether a retry may succeed.

mod api_error;
mod diagnosis;
mod request_error;

use std::time::Duration;

pub(crate) use api_error::ApiError;
use countersign_types::{Error, ErrorCode};
pub(crate) use request_error::RequestError;

use crate::limits;

const FIRST_WAIT: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq)]
pub struct SendError {
    pub error: Error,
    pub retry: Retry,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Retry {
    Never,
    Soon,
    /// The provider asked for this wait.
    After(Duration),
}

impl SendError {
    /// Returns how long to wait before retrying, or `None` to give up. `failures_so_far` includes this failure.
    pub fn wait_before_retry(&self, failures_so_far: u32) -> Option<Duration> {
        let retries = match self.error.code {
            ErrorCode::Quota => 1,
            // We retry only twice, so that the user quickly learns that the server is not running.
            ErrorCode::Unreachable => 2,
            _ => limits::RETRIES,
        };
        if failures_so_far > retries {
            return None;
        }
        let backoff = FIRST_WAIT * (1 << failures_so_far.saturating_sub(1));
        let backoff = backoff.mul_f64(1.0 - fastrand::f64() / 4.0);
        match self.retry {
            Retry::Never => None,
            Retry::Soon => Some(backoff),
            Retry::After(asked) => (asked <= limits::RETRY_WAIT).then(|| asked + backoff / 4),
        }
    }

    /// Returns the number of tokens that an overflow error names, which is the model's context window or the account's
    /// limit.
    pub fn stated_context_window(&self) -> Option<u64> {
        const LEAD_INS: [&str; 5] =
            ["maximum context length is ", "maximum prompt length is ", " tokens > ", "tokens allowed (", ": Limit "];
        let message = &self.error.message;
        let (_, rest) = LEAD_INS.iter().find_map(|it| message.split_once(it))?;
        let digits: String = rest.chars().filter(|it| *it != ',').take_while(char::is_ascii_digit).collect();
        digits.parse().ok().filter(|_| self.error.code == ErrorCode::ContextOverflow)
    }
}

/// Formats a duration in whole seconds, minutes or hours.
fn format_duration(time: Duration) -> String {
    let (count, unit) = match time.as_secs_f64().ceil() as u64 {
        seconds @ ..=120 => (seconds, "second"),
        seconds @ ..=7200 => (seconds.div_ceil(60), "minute"),
        seconds => (seconds.div_ceil(3600), "hour"),
    };
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}
