//! The folds of the long sessions and turns that were read last, so that reading one again costs only what is new.

use countersign_fold::Session;
use countersign_store::Tx;
use countersign_types::{Millis, Record, Result, Seq, SessionId, TurnNumber};
use parking_lot::Mutex;

const MOST_KEPT: usize = 4;
/// A fold of fewer events is not worth keeping, since making it again takes about a millisecond.
const FEWEST_EVENTS: usize = 200;

/// What a fold covers: one turn of a session, or with `None` all of its turns.
pub type Scope = (SessionId, Option<TurnNumber>);

/// A fold, and how far into the log it reaches.
#[derive(Default)]
pub struct Folded {
    pub turns: Session,
    pub head: Seq,
    head_at: Millis,
    events: usize,
}

impl Folded {
    pub fn apply(&mut self, record: Record) {
        (self.head, self.head_at, self.events) = (record.seq, record.at, self.events + 1);
        self.turns.apply(record);
    }

    /// Whether the log still has the last event that was folded. Deleting a session or restoring a backup removes events.
    pub fn is_still_in(&self, tx: &Tx, session: &SessionId) -> Result<bool> {
        Ok(tx.event(session, self.head)?.is_some_and(|it| it.at == self.head_at))
    }
}

/// The cached folds, oldest first. A reader takes a fold out, and puts it back when it has finished.
#[derive(Default)]
pub struct FoldCache(Mutex<Vec<(Scope, Folded)>>);

impl FoldCache {
    pub fn take(&self, scope: &Scope) -> Option<Folded> {
        self.0.lock().extract_if(.., |(kept, _)| kept == scope).next().map(|(_, folded)| folded)
    }

    pub fn keep(&self, scope: Scope, folded: Folded) {
        if folded.events >= FEWEST_EVENTS {
            let mut kept = self.0.lock();
            kept.retain(|(other, _)| *other != scope);
            kept.push((scope, folded));
            let surplus = kept.len().saturating_sub(MOST_KEPT);
            kept.drain(..surplus);
        }
    }

    pub fn forget(&self, session: &SessionId) {
        self.0.lock().retain(|((kept, _), _)| kept != session);
    }
}
