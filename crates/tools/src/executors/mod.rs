pub mod command;
pub mod function;
pub mod http;
pub mod program;
pub mod setting;
pub mod vault;

use async_trait::async_trait;
use countersign_types::{CallId, Image, ToolKind};
use serde_json::Value;
use tokio::time::Instant;

use crate::Valid;

/// Runs one kind of tool. It must never send a call a second time by itself.
#[async_trait]
pub trait Executor: Send + Sync {
    fn kind(&self) -> ToolKind;

    /// Where calls go, for a person to read.
    fn target(&self) -> String;

    /// All else that shapes a run, without secrets. An approval lapses when it changes.
    fn setup(&self) -> String {
        String::new()
    }

    /// Whether a call that gets no clear answer is sure to have changed nothing.
    fn only_reads(&self) -> bool {
        false
    }

    /// Why no call could be sent now, such as a secret that has no value. It sends none.
    async fn check_ready(&self) -> Result<(), String> {
        Ok(())
    }

    /// Dropping the future must end the run, as far as that is possible.
    async fn run(&self, call: &Invocation<'_>) -> Answer;
}

/// A cleared call, lent to its executor. Only [`crate::execute`] can make one.
#[non_exhaustive]
pub struct Invocation<'a> {
    /// The same when a person sends the call again.
    pub id: &'a CallId,
    /// Always an object.
    pub arguments: &'a Value,
    pub gated: bool,
    /// When the call times out. A run that ends at this moment is still heard.
    pub deadline: Instant,
}

impl<'a> Invocation<'a> {
    pub(crate) fn new(call: &'a Valid, gated: bool) -> Self {
        Self { id: &call.id, arguments: &call.arguments, gated, deadline: Instant::now() + call.tool.timeout }
    }

    /// For what comes before a call is sent. If that takes too long, nothing has happened, and the outcome is not unknown.
    pub(crate) async fn prepare<T>(&self, work: impl Future<Output = Result<T, String>>) -> Result<T, String> {
        let too_slow = |_| Err("Getting ready took longer than the tool's timeout, as with a locked keychain.".into());
        tokio::time::timeout_at(self.deadline, work).await.unwrap_or_else(too_slow)
    }
}

/// The 4xx statuses that prove nothing: a timeout, a conflict and a closed request also come after the work has begun.
pub(crate) const MAY_FOLLOW_WORK: [u16; 3] = [408, 409, 499];

/// What an executor saw. Whether the call is gated decides what that means.
#[derive(Debug, PartialEq)]
pub enum Answer {
    Result(String),
    /// A result with pictures.
    Pictured(String, Vec<Image>),
    /// It reported success, and its result cannot be had.
    Unreadable(String),
    /// It could not start, or its request was turned away. Nothing has happened.
    Failure(String),
    /// It reported an error, which it may have met after its work was done.
    Error(String),
    /// No clear answer came, so it may have done its work.
    Unclear(String),
}

/// A value as a URL, a form or a log carries it.
pub(crate) fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        // `5.0` meets a schema's "integer", and is no id to a server.
        Value::Number(number) => crate::values::plain_number(number),
        other => other.to_string(),
    }
}
