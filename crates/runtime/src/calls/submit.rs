//! Puts a call in the log that no model asked for.

use countersign_fold::Turn;
use countersign_store::Durability;
use countersign_types::{
    CallError, Caller, ErrorCode, Event, Result, SessionId, ToolCall, TurnNumber, call_as_message,
};

use super::recover::{Reader, lock_session};
use crate::clock::now;
use crate::journal::{Journal, Writer};
use crate::locks::SessionLock;
use crate::turns::{create_session, open_turn};

/// Records `call`, which is due from then on. Returns the journal, and the lock with which to drive the session.
///
/// The call joins the last turn if that has submitted calls that are still open, so several can wait at once.
/// Otherwise it opens a turn, as a message does. A session that does not exist yet is started.
pub async fn submit(
    reader: &Reader,
    caller: Caller,
    session: &SessionId,
    agent: &str,
    mut call: ToolCall,
) -> Result<(Journal, SessionLock)> {
    let database = &reader.database;
    // The journal will remove the secret from the arguments, and the call must not run with what is left.
    if database.redactor().finds_any(&call.arguments) {
        call.error = Some(CallError::ContainsSecret);
    }
    let mut lock = reader.locks.claim(session)?;
    let message = call_as_message(&call.name, &call.arguments);

    // Joining a turn cancels nothing, so it need not wait for whoever is running that turn's other calls.
    if !lock.is_held() {
        let mut journal = Journal::of_session(database, &lock.session);
        let join = |writer: &mut Writer| {
            let can_join = can_join(writer);
            if can_join {
                append_submitted(writer, agent, caller.clone(), call.clone())?;
            }
            Ok(can_join)
        };
        if journal.write(Durability::Crash, join)? {
            return Ok((journal, lock));
        }
    }
    let mut journal = lock_session(database, &mut lock).await?;
    journal.write(Durability::Crash, |writer| {
        if writer.turn().is_none() {
            create_session(writer, agent, &message)?;
        }
        append_submitted(writer, agent, caller, call).map(drop)
    })?;
    Ok((journal, lock))
}

/// Appends a submitted call to the open turn if it can join that, and otherwise to a new turn. Returns the turn.
pub fn append_submitted(writer: &mut Writer, agent: &str, caller: Caller, call: ToolCall) -> Result<TurnNumber> {
    let event = Event::CallSubmitted { call, agent: agent.into(), caller };
    if writer.turn().is_some_and(would_cancel_a_waiting_call) {
        let why = "An earlier call of this chat has failed while another waits. Decide the one that waits first.";
        return Err(ErrorCode::Conflict.because(why));
    }
    let Some(number) = writer.turn().filter(|_| can_join(writer)).map(|turn| turn.number) else {
        return open_turn(writer, agent, event);
    };
    writer.tx.touch_session(writer.session(), agent, now())?;
    writer.append(event, None)?;
    Ok(number)
}

fn can_join(writer: &Writer) -> bool {
    writer.turn().is_some_and(|turn| turn.is_submitted() && turn.is_open() && !turn.is_halted())
}

/// A failed turn cannot be joined, and opening the next one would cancel the submitted calls that still wait in it.
fn would_cancel_a_waiting_call(turn: &Turn) -> bool {
    turn.is_submitted() && turn.error().is_some() && turn.open_calls().any(|call| call.question().is_some())
}
