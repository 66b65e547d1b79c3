//! State as a pure function of events. It has no clock, disk or network, so each prefix of a log is a crash.

mod call;
mod passages;
mod run;
mod step;
mod thread;
mod transitions;
mod turn;

#[cfg(test)]
mod tests;

pub use call::{Call, Mark, Stage};
pub use passages::passages;
pub use run::{Run, Summary, Tries};
pub use step::{Step, StepEnd};
pub use thread::{Pictures, Thread};
pub use turn::{Asked, Turn, Work};

use countersign_types::{Event, Record, TurnNumber};

/// Turns of one session, oldest first: all of them, or only those that were read.
#[derive(Default)]
pub struct Turns(Vec<Turn>);

impl Turns {
    pub fn apply(&mut self, record: Record) {
        if let Event::UserMessage { text, agent, cue } = record.event {
            self.0.push(Turn::new(record.turn, record.at, cue, Run::new(record.run, None, agent, text, record.seq)));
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
