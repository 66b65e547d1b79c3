use countersign_types::{Cue, Event, Result, RunId, StopCause, TurnNumber};

use crate::journal::Writer;
use crate::now;

/// What a turn begins with.
pub struct Opening {
    pub text: String,
    pub agent: String,
    pub cue: Option<Cue>,
}

/// Appends a user's message, and cancels what the turn before it left open.
pub fn begin_turn(log: &mut Writer, Opening { text, agent, cue }: Opening) -> Result<TurnNumber> {
    let (run, number) = match log.turn().map(|last| (last.root().id.clone(), last.number, last.is_open())) {
        Some((run, last, is_open)) => {
            if is_open {
                log.append(Event::Stopped { cause: StopCause::NewMessage }, None)?;
            }
            (run, last + 1)
        }
        None => {
            let run = RunId::random();
            log.append_to(run.clone(), 1, Event::RunStarted { agent: agent.clone(), parent: None, task: None }, None)?;
            (run, 1)
        }
    };
    log.tx.touch_session(log.session(), &agent, now())?;
    log.append_to(run, number, Event::UserMessage { text, agent, cue }, None)?;
    Ok(number)
}
