//! Ends the calls whose process died while they ran. A gated one gets an unknown outcome, and a free one fails.

use std::sync::Arc;

use countersign_fold::{Call, Turn};
use countersign_store::{Durability, Tx};
use countersign_types::{CallId, Ending, Event, Result};

use crate::journal::{Database, Journal};
use crate::locks::{SessionLock, SessionLocks};

/// Reads the log as it stands once the calls of dead processes are ended, so that nothing shows them as running.
#[derive(Clone)]
pub struct Reader {
    pub database: Database,
    pub locks: Arc<SessionLocks>,
}

impl Reader {
    pub fn read<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        self.recover_all();
        self.database.read(work)
    }

    /// Reads the turn that has this call.
    pub(super) fn journal_of(&self, call: &CallId) -> Result<Journal> {
        self.read(|tx| {
            let row = tx.call(call)?;
            Journal::of_turn(&self.database, &row.session, row.turn).read_in(tx)
        })
    }

    pub(super) fn recover_all(&self) {
        // The log must stay readable while it cannot be written, so an error here is only noted.
        if let Err(error) = self.try_recover_all() {
            tracing::warn!("An interrupted call could not be marked. {error}");
        }
    }

    fn try_recover_all(&self) -> Result<()> {
        for session in self.database.read(|tx| tx.sessions_with_running_calls())? {
            if !self.locks.is_driven(&session)
                && let Some(_lock) = self.locks.try_lock(&session)?
            {
                let turn = self.database.read(|tx| tx.last_turn(&session))?;
                recover_session(&mut Journal::of_turn(&self.database, &session, turn))?;
            }
        }
        Ok(())
    }
}

/// Waits for a session's lock, and returns its journal with the calls of any earlier holder ended.
pub async fn lock_session(database: &Database, lock: &mut SessionLock) -> Result<Journal> {
    lock.wait().await?;
    let mut journal = Journal::of_session(database, &lock.session);
    recover_session(&mut journal)?;
    Ok(journal)
}

/// Ends the calls that the log has as running.
///
/// The caller must hold the session's lock and run none of its calls. That proves that no process is running them.
pub fn recover_session(journal: &mut Journal) -> Result<()> {
    journal.refresh()?;
    if !journal.turns().last().is_some_and(|turn| turn.open_calls().any(Call::is_running)) {
        return Ok(());
    }
    journal.write(Durability::Crash, |writer| {
        let running = writer.turn().into_iter().flat_map(Turn::open_calls).filter(|call| call.is_running());
        let endings: Vec<_> = running.map(interrupted).collect();
        endings.into_iter().try_for_each(|event| writer.append(event, None).map(drop))
    })
}

fn interrupted(call: &Call) -> Event {
    Event::ExecutionFinished {
        call: call.id.clone(),
        ending: if call.is_gated { Ending::Unknown } else { Ending::Failed },
        result: "Countersign ended before the answer came.".into(),
        is_cut: false,
        images: 0,
        may_have_acted: false,
    }
}
