//! The folds of the long sessions and turns that were read last, so that reading one again costs only what is new.

use std::sync::Mutex;

use countersign_store::Tx;
use countersign_types::{Millis, Record, Result, Seq, SessionId, TurnNumber};

use crate::fold::Turns;
use crate::lock;

const MOST_KEPT: usize = 4;
/// Fewer are folded again in about a millisecond.
const FEWEST_EVENTS: usize = 200;

/// A session, and its one turn that is followed, if not all are.
pub type Scope = (SessionId, Option<TurnNumber>);

/// A fold, and how far into the log it reaches.
#[derive(Default)]
pub struct Folded {
    pub turns: Turns,
    pub head: Seq,
    head_at: Millis,
    events: usize,
    /// As the store counted them when it began.
    pub losses: u64,
}

impl Folded {
    pub fn apply(&mut self, record: Record) {
        (self.head, self.head_at, self.events) = (record.seq, record.at, self.events + 1);
        self.turns.apply(record);
    }

    /// Deleting a session or restoring a backup takes events away.
    pub fn is_still_in(&self, tx: &Tx, session: &SessionId) -> Result<bool> {
        Ok(tx.event(session, self.head)?.is_some_and(|it| it.at == self.head_at))
    }
}

/// Oldest first. Whoever reads a fold takes it out, and puts it back.
#[derive(Default)]
pub struct KeptFolds(Mutex<Vec<(Scope, Folded)>>);

impl KeptFolds {
    pub fn take(&self, scope: &Scope) -> Option<Folded> {
        lock(&self.0).extract_if(.., |(kept, _)| kept == scope).next().map(|(_, folded)| folded)
    }

    pub fn keep(&self, scope: Scope, folded: Folded) {
        if folded.events >= FEWEST_EVENTS {
            let mut kept = lock(&self.0);
            kept.retain(|(other, _)| *other != scope);
            kept.push((scope, folded));
            let surplus = kept.len().saturating_sub(MOST_KEPT);
            kept.drain(..surplus);
        }
    }

    pub fn forget(&self, session: &SessionId) {
        lock(&self.0).retain(|((kept, _), _)| kept != session);
    }
}
