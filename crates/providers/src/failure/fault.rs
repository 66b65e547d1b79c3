use std::time::Duration;

use countersign_types::{Error, ErrorCode, shorten, with_causes};

use super::{Complaint, Failure, Retry, diagnosis, spoken};
use crate::{Endpoint, limits};

/// This says what went wrong with a request, before it is turned into a message for the user.
#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
pub enum Fault {
    /// The request could not be built, so nothing was sent.
    Setup(Error),
    Unreachable(String),
    BrokeOff(String),
    Silent(Duration),
    TooSlow(Duration),
    /// The reply passed the limit that this string names.
    TooLarge(String),
    /// The response, which this holds, is not in the expected format at all.
    NotUnderstood(String),
    Complaint(Box<Complaint>),
    /// The provider found a call malformed and did not deliver it. We turn this into a reply, so that the model can be
    /// told.
    RefusedCall {
        message: String,
        text: String,
    },
}

impl Fault {
    pub fn too_many_calls() -> Self {
        Self::TooLarge(format!("{} tool calls", limits::CALLS_PER_REPLY))
    }

    /// Fails if a reply that already has `parts` parts may not have another.
    pub fn check_room(parts: usize) -> Result<(), Self> {
        match parts {
            ..limits::PARTS_PER_REPLY => Ok(()),
            _ => Err(Self::TooLarge(format!("{} parts", limits::PARTS_PER_REPLY))),
        }
    }

    /// Returns whether the connection failed, without the provider reporting an error.
    pub fn is_in_transit(&self) -> bool {
        matches!(self, Self::BrokeOff(_) | Self::Silent(_) | Self::TooSlow(_))
    }

    pub fn explain(self, endpoint: &Endpoint) -> Failure {
        use ErrorCode::{BrokenReply, Provider, Unreachable};
        let name = &endpoint.name;
        let (code, retry, message) = match self {
            Self::Setup(error) => return Failure { error, retry: Retry::Never },
            Self::Complaint(complaint) => return diagnosis::explain(&complaint, endpoint),
            Self::Unreachable(cause) => {
                let address = endpoint.base_url.origin().ascii_serialization();
                let check = if endpoint.is_loopback() { "that its server is running" } else { "your network" };
                (
                    Unreachable,
                    Retry::Soon,
                    format!("Cannot reach {name} at {address}. Check {check}, and the address. ({cause})"),
                )
            }
            Self::BrokeOff(cause) => (BrokenReply, Retry::Soon, format!("The reply from {name} broke off: {cause}.")),
            Self::Silent(time) => (
                BrokenReply,
                Retry::Soon,
                format!("{name} sent nothing for {}. A slow model needs a higher idle_timeout_seconds.", spoken(time)),
            ),
            Self::TooSlow(time) => (
                BrokenReply,
                Retry::Never,
                format!(
                    "{name} had not finished after {}. Ask for less at once, or raise reply_timeout_seconds.",
                    spoken(time)
                ),
            ),
            Self::TooLarge(limit) => (
                BrokenReply,
                Retry::Never,
                format!("The reply from {name} passed the limit of {limit}. Try again, or set max_output_tokens."),
            ),
            Self::NotUnderstood(answer) => (
                Provider,
                Retry::Never,
                format!(
                    "{name} did not answer as a model server does. Check its address and format. It sent: \"{}\"",
                    shorten(answer.trim(), 200)
                ),
            ),
            Self::RefusedCall { message, .. } => {
                (Provider, Retry::Never, format!("{name} refused a call: \"{message}\""))
            }
        };
        Failure { error: code.because(message), retry }
    }
}

impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        let error = error.without_url();
        let cause = with_causes(&error);
        if error.is_builder() {
            Self::Setup(ErrorCode::Config.because(format!("The provider's address cannot be used. ({cause})")))
        } else if error.is_connect() {
            Self::Unreachable(cause)
        } else {
            Self::BrokeOff(format!("the connection was lost ({cause})"))
        }
    }
}

impl From<Complaint> for Fault {
    fn from(complaint: Complaint) -> Self {
        // Groq has a code for a malformed call. With llama.cpp and Ollama we can only match the message.
        let words = complaint.message.to_lowercase();
        let is_unparsed = ["failed to parse tool call", "error parsing tool call"].iter().any(|it| words.contains(it));
        if is_unparsed || complaint.has_code("tool_use_failed") {
            return Self::RefusedCall { message: complaint.message, text: complaint.failed_generation };
        }
        Self::Complaint(Box::new(complaint))
    }
}
