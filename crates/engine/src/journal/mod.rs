//! A session's log and its fold, kept in step. Each event is written here, and nowhere else.

mod copy;
mod derived;
mod kept;

use std::sync::Arc;

use countersign_store::{Durability, Tx};
use countersign_types::{CallId, ErrorCode, Event, Record, Result, RunId, Seq, SessionId, TurnNumber};

pub use kept::KeptFolds;

use crate::context::Context;
use crate::fold::{Call, Turn, Turns};
use crate::now;
use crate::secrets::Redactor;
use kept::Folded;

pub struct Journal {
    context: Arc<Context>,
    pub session: SessionId,
    /// The one turn that is followed, if not all are.
    only: Option<TurnNumber>,
    folded: Folded,
}

impl Drop for Journal {
    fn drop(&mut self) {
        // A panic may have come between folding an event and committing it.
        if !std::thread::panicking() {
            self.context.folds.keep((self.session.clone(), self.only), std::mem::take(&mut self.folded));
        }
    }
}

impl Journal {
    pub fn of_session(context: &Arc<Context>, session: &SessionId) -> Self {
        Self { context: context.clone(), session: session.clone(), only: None, folded: Folded::default() }
    }

    pub fn of_turn(context: &Arc<Context>, session: &SessionId, turn: TurnNumber) -> Self {
        Self { context: context.clone(), session: session.clone(), only: Some(turn), folded: Folded::default() }
    }

    /// As of the last read or write.
    pub fn turns(&self) -> &Turns {
        &self.folded.turns
    }

    /// Folds in what others have appended.
    pub fn refresh(&mut self) -> Result<()> {
        self.context.clone().store.read(|tx| self.catch_up(tx))
    }

    pub fn read_in(mut self, tx: &Tx) -> Result<Self> {
        self.catch_up(tx).map(|()| self)
    }

    /// One conditional write: `work` sees the log as it is now, and nobody else can append until it returns.
    pub fn write<T>(&mut self, durability: Durability, work: impl FnOnce(&mut Writer) -> Result<T>) -> Result<T> {
        let (context, mut committed_head) = (self.context.clone(), None);
        let result = context.write(durability, |tx| {
            self.catch_up(tx)?;
            committed_head = Some(self.folded.head);
            work(&mut Writer { tx, redactor: context.secrets.redactor(), journal: self })
        });
        if result.is_err() && committed_head.is_some_and(|head| head != self.folded.head) {
            // The fold holds events that were rolled back.
            self.folded = Folded::default();
        }
        result
    }

    fn catch_up(&mut self, tx: &Tx) -> Result<()> {
        if self.folded.head == 0
            && let Some(kept) = self.context.folds.take(&(self.session.clone(), self.only))
            && kept.is_still_in(tx, &self.session)?
        {
            self.folded = kept;
        }
        if self.folded.losses != tx.losses {
            self.folded = Folded::default();
            self.folded.losses = tx.losses;
        }
        tx.each_event(&self.session, self.only, self.folded.head, |record| self.folded.apply(record))
    }
}

pub struct Writer<'a> {
    pub tx: &'a Tx<'a>,
    pub redactor: Arc<Redactor>,
    journal: &'a mut Journal,
}

impl Writer<'_> {
    pub fn session(&self) -> &SessionId {
        &self.journal.session
    }

    pub fn turns(&self) -> &[Turn] {
        self.journal.turns()
    }

    /// The newest turn that is followed.
    pub fn turn(&self) -> Option<&Turn> {
        self.turns().last()
    }

    pub fn call(&self, id: &CallId) -> Option<&Call> {
        self.turn()?.call(id)
    }

    /// Appends to the newest turn that is followed: in the run of the event's call, or else in the first.
    pub fn append(&mut self, event: Event, payload: Option<&str>) -> Result<Seq> {
        let turn = self.newest()?;
        let run = event.call().and_then(|id| turn.find(id)).map_or(turn.root(), |it| it.run);
        self.append_to(run.id.clone(), turn.number, event, payload)
    }

    pub fn append_in(&mut self, run: &RunId, event: Event, payload: Option<&str>) -> Result<Seq> {
        self.append_to(run.clone(), self.newest()?.number, event, payload)
    }

    pub fn append_to(&mut self, run: RunId, turn: TurnNumber, event: Event, payload: Option<&str>) -> Result<Seq> {
        let (event, payload) = (self.redactor.data(event)?, payload.map(|it| self.redactor.text(it)));
        let record = self.tx.append(self.session(), run, turn, now(), event, payload.as_deref())?;
        crate::logs::log_event(self.session(), &record);
        let (seq, at, event) = (record.seq, record.at, record.event.clone());
        self.fold(record);
        let folded = self.journal.turns().get(turn);
        folded.map_or(Ok(()), |turn| derived::write(self.tx, self.session(), turn, (seq, at), &event)).map(|()| seq)
    }

    fn newest(&self) -> Result<&Turn> {
        self.turn().ok_or_else(|| ErrorCode::NotFound.because(format!("There is no session {}.", self.session())))
    }

    fn fold(&mut self, record: Record) {
        self.journal.folded.apply(record);
    }
}
