//! Puts a call in the log that no model asked for.

use countersign_fold::Turn;
use countersign_store::Durability;
use countersign_types::{CallError, Caller, Event, Result, SessionId, ToolCall, call_as_message};

use super::recover::{Reader, lock_session};
use crate::clock::now;
use crate::journal::{Journal, Writer};
use crate::locks::SessionLock;
use crate::turns::{create_session, open_turn};

/// Records `call`, which is due from then on. Returns the journal, and the lock with which to drive the session.
///
/// The call joins the last turn if that has submitted calls of the same agent that are still open, so several can wait
/// at once. Otherwise it opens a turn, as a message does. A session that does not exist yet is started.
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
    let event = Event::CallSubmitted { call, agent: agent.into(), caller };

    // Joining a turn cancels nothing, so it need not wait for whoever is running that turn's other calls.
    if !lock.is_held() {
        let mut journal = Journal::of_session(database, &lock.session);
        if journal.write(Durability::Crash, |writer| join_open_turn(writer, agent, &event))? {
            return Ok((journal, lock));
        }
    }
    let mut journal = lock_session(database, &mut lock).await?;
    journal.write(Durability::Crash, |writer| {
        if writer.turn().is_none() {
            create_session(writer, agent, &message)?;
        }
        if !join_open_turn(writer, agent, &event)? {
            open_turn(writer, agent, event)?;
        }
        Ok(())
    })?;
    Ok((journal, lock))
}

/// Appends a submitted call to the open turn, if it can join that. Returns whether it did.
fn join_open_turn(writer: &mut Writer, agent: &str, event: &Event) -> Result<bool> {
    let can_join = |turn: &Turn| turn.is_submitted() && turn.agent == agent && turn.is_open() && !turn.is_halted();
    if !writer.turn().is_some_and(can_join) {
        return Ok(false);
    }
    writer.tx.touch_session(writer.session(), agent, now())?;
    writer.append(event.clone(), None)?;
    Ok(true)
}
