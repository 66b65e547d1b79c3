//! State as a pure function of events. It has no clock, disk or network, so each prefix of a log is a crash.

mod call;
mod history;
mod passages;
mod turn;

#[cfg(test)]
mod tests;

pub use call::{Call, Mark, Stage};
pub use history::{Pictures, history};
pub use passages::passages;
pub use turn::{Checkpoint, Next, Step, StepEnd, Turn};

use countersign_types::{Event, Record, TurnNumber};

/// The summary that holds now.
pub fn checkpoint(turns: &[Turn]) -> Option<&Checkpoint> {
    turns.iter().rev().find_map(|turn| turn.checkpoints.last())
}

/// Turns of one session, oldest first: all of them, or only those that were read.
#[derive(Default)]
pub struct Turns(Vec<Turn>);

impl Turns {
    pub fn apply(&mut self, record: Record) {
        if let Event::UserMessage { text, agent, cue } = record.event {
            self.0.push(Turn::new(record.turn, record.seq, record.run, record.at, text, agent, cue));
        } else if let Some(turn) = self.0.iter_mut().rfind(|turn| turn.number == record.turn) {
            turn.apply(record);
        }
    }

    pub fn get(&self, number: TurnNumber) -> Option<&Turn> {
        self.0.iter().rfind(|turn| turn.number == number)
    }
}

impl std::ops::Deref for Turns {
    type Target = [Turn];

    fn deref(&self) -> &[Turn] {
        &self.0
    }
}

impl FromIterator<Record> for Turns {
    fn from_iter<I: IntoIterator<Item = Record>>(records: I) -> Self {
        let mut turns = Self::default();
        records.into_iter().for_each(|record| turns.apply(record));
        turns
    }
}
