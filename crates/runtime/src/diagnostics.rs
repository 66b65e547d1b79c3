//! Lines for the diagnostic log. They name sessions, calls and kinds of error, and hold no text of a conversation.

use countersign_types::{Ending, Error, ErrorCode, Event, Record, SessionId};

/// Notes that `what` has failed. Most messages can quote a conversation or the config, and are left out.
pub fn log_failure(what: &str, Error { code, message }: &Error) {
    match code {
        ErrorCode::Storage | ErrorCode::DiskFull | ErrorCode::Keychain | ErrorCode::Unreachable => {
            tracing::info!(?code, "{what} failed: {message}")
        }
        _ => tracing::info!(?code, "{what} failed"),
    }
}

/// Logs an event. A step that goes well writes nothing at the default level.
pub(crate) fn log_event(session: &SessionId, record: &Record) {
    tracing::debug!(%session, seq = record.seq, "appended");
    match &record.event {
        Event::RequestFailed { request, error, status, .. } => {
            let status = status.map(|it| format!(" (HTTP {it})")).unwrap_or_default();
            log_failure(&format!("request {request} of session {session}{status}"), error);
        }
        Event::Failed { error } => log_failure(&format!("turn {} of session {session}", record.turn), error),
        Event::ExecutionFinished { call, ending: Ending::Unknown, .. } => {
            tracing::info!(%session, %call, "the outcome of a call is unknown");
        }
        _ => {}
    }
}
