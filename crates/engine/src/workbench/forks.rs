//! Edits a message by starting a new session from the turns before it.

use countersign_store::file_error;
use countersign_types::{ErrorCode, Event, Result, SessionId, TurnNumber, one_line};

use super::files::Attached;
use super::messages::{FIRST_TITLE_BYTES, check_message};
use super::{Started, Workbench};
use crate::driver::{Opening, begin_turn};
use crate::now;

const SUFFIX: &str = " (fork)";

impl Workbench {
    /// Starts a session with copies of the turns before `turn`, and `text` in place of that turn's message.
    ///
    /// No copied call runs or waits, and no tool that was allowed for the original is allowed for the fork.
    pub async fn fork(&self, original: &SessionId, turn: TurnNumber, text: &str) -> Result<Started> {
        check_message(text)?;
        let (title, events) = self.read(|tx| Ok((tx.session(original)?.title, tx.events_of_turn(original, turn)?)))?;
        let agent = events.into_iter().find_map(|record| match record.event {
            Event::UserMessage { agent, .. } => Some(agent),
            _ => None,
        });
        let agent = agent.ok_or_else(|| ErrorCode::NotFound.because(format!("That session has no message {turn}.")))?;
        self.learn_key(self.context.config()?.agent(&agent)?).await;

        let (fork, title) = (SessionId::random(), format!("{}{SUFFIX}", title.trim_end_matches(SUFFIX)));
        let mut attached = Attached::to(self.context.home.attachments(&fork));
        let started = self.start_turn(&fork, |log| {
            // The original's title is the start of the very message that is being replaced.
            let title = if turn == 1 { one_line(&log.redactor.text(text), FIRST_TITLE_BYTES) + SUFFIX } else { title };
            log.tx.session(original)?;
            log.tx.create_session(&fork, &title, &agent, now())?;
            log.tx.mark_as_fork(&fork, original)?;
            log.copy_turns(original, turn)?;
            let messages: Vec<_> = log.turns().iter().map(|it| it.message()).chain([text]).collect();
            self.copy_attachments(original, &mut attached, &messages)?;
            begin_turn(log, Opening { text: text.into(), agent, cue: None })
        });
        started.await.inspect(|_| attached.keep())
    }

    /// Only the files that one of `messages` names.
    fn copy_attachments(&self, original: &SessionId, to: &mut Attached, messages: &[&str]) -> Result<()> {
        let from = self.context.home.attachments(original);
        let names = std::fs::read_dir(&from).into_iter().flatten().flatten().map(|file| file.file_name());
        for name in names.filter(|name| messages.iter().any(|it| it.contains(&*name.to_string_lossy()))) {
            let path = from.join(&name);
            to.add(&name.to_string_lossy(), &std::fs::read(&path).map_err(|it| file_error(&path, it))?)?;
        }
        Ok(())
    }
}
