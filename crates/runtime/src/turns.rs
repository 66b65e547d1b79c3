//! Opens sessions and turns.

use countersign_fold::Turn;
use countersign_types::{Event, PLAYGROUND, Result, RunId, Script, StopCause, TurnNumber, one_line};

use crate::clock::now;
use crate::journal::Writer;

const MAX_FIRST_TITLE_BYTES: usize = 80;

/// The title that a session gets from its first message.
pub fn title_from(writer: &Writer, message: &str) -> String {
    // Secrets are removed before the text is cut, since the cut could leave half a secret that nothing would find.
    one_line(&writer.redactor.text(message), MAX_FIRST_TITLE_BYTES)
}

pub fn create_session(writer: &Writer, agent: &str, first_message: &str) -> Result<()> {
    let title = if agent == PLAYGROUND { "Playground".into() } else { title_from(writer, first_message) };
    writer.tx.create_session(writer.session(), &title, agent, now())
}

/// Opens a turn with a user's message.
pub fn begin_turn(writer: &mut Writer, agent: &str, text: String, script: Option<Script>) -> Result<TurnNumber> {
    open_turn(writer, agent, Event::UserMessage { text, agent: agent.into(), script })
}

/// Cancels what the last turn left open, and appends `opening` as the first event of a new turn.
pub(crate) fn open_turn(writer: &mut Writer, agent: &str, opening: Event) -> Result<TurnNumber> {
    if writer.turn().is_some_and(Turn::is_open) {
        writer.append(Event::Stopped { cause: StopCause::NewMessage }, None)?;
    }
    let (run, number) = match writer.turn() {
        Some(last) => (last.root().id.clone(), last.number + 1),
        None => {
            let run = RunId::random();
            let started = Event::RunStarted { agent: agent.into(), parent: None, task: None };
            writer.append_to(run.clone(), 1, started, None)?;
            (run, 1)
        }
    };
    writer.tx.touch_session(writer.session(), agent, now())?;
    writer.append_to(run, number, opening, None)?;
    Ok(number)
}
