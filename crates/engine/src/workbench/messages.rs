//! Starting, holding, stopping and resuming turns.

use std::time::Duration;

use countersign_store::Durability;
use countersign_types::view::{Draft, PLAYGROUND, Status};
use countersign_types::{Cue, ErrorCode, Event, Result, SessionId, StopCause, TurnNumber, one_line};

use super::{Started, Workbench};
use crate::config::{Agent, Config, Remote};
use crate::desk::{plays_scenes, scene};
use crate::driver::{Opening, Seat, begin_turn, export_spans, recover_orphans};
use crate::journal::{Journal, Writer};
use crate::now;

pub const MAX_MESSAGE_BYTES: usize = 4 << 20;
const MAX_HELD_MESSAGES: usize = 100;

pub(super) const FIRST_TITLE_BYTES: usize = 80;

/// An unlocked keychain answers well within this. A locked one must not keep a message from being stored.
const KEY_LOOKUP: Duration = Duration::from_secs(2);

impl Workbench {
    /// Waits for whoever drives the session, stores the message, and starts the agent on it.
    pub async fn send(&self, draft: Draft) -> Result<Started> {
        let config = self.context.config()?;
        let existing = draft.session.as_ref().map(|id| self.context.store.read(|tx| tx.session(id))).transpose()?;
        let agent = choose_agent(
            &config,
            draft.agent.as_deref().or(existing.as_ref().map(|it| it.agent.as_str())),
            draft.cue.as_ref(),
        )?;
        let session = draft.session.unwrap_or_else(SessionId::random);
        let attached = self.attach(&session, &config, agent, &draft.attachments)?;
        let text = if attached.names.is_empty() {
            draft.text
        } else {
            format!("{}\n\nAttached: {}", draft.text.trim_end(), attached.names.join(", ")).trim_start().into()
        };
        let text = opening_words(text, draft.cue.as_ref(), agent)?;
        self.context.named_secrets.learn_all().await;
        if draft.cue.is_none() {
            self.learn_key(agent).await;
        }
        if matches!(&draft.cue, Some(Cue::Call { arguments, .. }) if self.context.secrets.redactor().finds_any(arguments))
        {
            return Err(ErrorCode::Usage.because("The arguments hold a secret key, which no tool may be given."));
        }
        if let Some(Cue::Scene { id }) = &draft.cue {
            self.context.shop.reset(scene(id)?.orders)?;
        }
        let opening = Opening { text, agent: agent.name.clone(), cue: draft.cue };
        let started = self.start_turn(&session, |log| {
            if existing.is_none() {
                let words = if opening.agent == PLAYGROUND { "Playground" } else { &opening.text };
                let title = one_line(&log.redactor.text(words), FIRST_TITLE_BYTES);
                log.tx.create_session(log.session(), &title, &opening.agent, now())?;
            }
            begin_turn(log, opening)
        });
        started.await.inspect(|_| attached.keep())
    }

    /// Holds a message until the session's turn is done. After any other ending it stays held.
    pub fn queue(&self, session: &SessionId, text: &str) -> Result<Started> {
        check_message(text)?;
        let text = self.context.secrets.redactor().text(text).into_owned();
        let turn = self.context.write(Durability::Crash, |tx| {
            tx.session(session)?;
            if tx.queue(session)?.len() >= MAX_HELD_MESSAGES {
                return Err(ErrorCode::Usage.because(format!("{MAX_HELD_MESSAGES} messages are already held.")));
            }
            tx.enqueue(session, &text)?;
            tx.last_turn(session)
        })?;
        // The driver may have left a moment ago, without seeing it.
        let task = Seat::take(&self.context, session)?.drive_when_done(Journal::of_session(&self.context, session));
        Ok(Started { session: session.clone(), turn, task: Some(task) })
    }

    pub fn take_back(&self, session: &SessionId, id: i64) -> Result<String> {
        self.context.write(Durability::Crash, |tx| tx.dequeue(session, id))
    }

    /// Sends a held message now, and stops the turn that it was waiting for.
    pub async fn send_queued(&self, session: &SessionId, id: i64) -> Result<Started> {
        let is_held = self.context.store.read(|tx| tx.queue(session))?.iter().any(|it| it.id == id);
        if is_held && self.context.drivers.is_driven(&self.context.home, session) {
            self.stop(session)?;
        }
        self.start_turn(session, |log| {
            let (text, agent) = (log.tx.dequeue(session, id)?, log.tx.session(session)?.agent);
            begin_turn(log, Opening { text, agent, cue: None })
        })
        .await
    }

    /// Cancels what has not started. A gated call that is running is still heard out.
    pub fn stop(&self, session: &SessionId) -> Result<()> {
        let stopped =
            Journal::of_turn(&self.context, session, self.last_turn(session)?).write(Durability::PowerCut, |log| {
                let is_open = log.turn().is_some_and(|turn| turn.is_open() && !turn.is_stopped());
                is_open.then(|| log.append(Event::Stopped { cause: StopCause::Stop }, None)).transpose()
            })?;
        // A driver would send them when it ends.
        if let Some(seq) = stopped.filter(|_| !self.context.drivers.is_driven(&self.context.home, session)) {
            export_spans(&self.context, session, seq - 1);
        }
        Ok(())
    }

    /// Goes on after a crash, a failure or a Stop.
    pub async fn resume(&self, session: &SessionId) -> Result<Started> {
        let turn = self.last_turn(session)?;
        self.start_turn(session, |log| {
            let Some(last) = log.turn() else { return Ok(turn) };
            let number = last.number;
            if last.is_halted() && !matches!(last.rest(), Some(Status::Done | Status::Waiting)) {
                log.append(Event::Resumed, None)?;
            }
            Ok(number)
        })
        .await
    }

    /// So that the key is known, and removed, if a text that is about to be stored holds it.
    pub(super) async fn learn_key(&self, agent: &Agent) {
        if let Some(provider) = &agent.provider {
            let _ = tokio::time::timeout(KEY_LOOKUP, self.context.keys.endpoint(provider)).await;
        }
    }

    /// Takes the session's lock, has `write` make work due, and drives it.
    pub(super) async fn start_turn(
        &self,
        session: &SessionId,
        write: impl FnOnce(&mut Writer) -> Result<TurnNumber>,
    ) -> Result<Started> {
        let mut seat = Seat::take(&self.context, session)?;
        seat.wait_for_lock().await?;
        let mut journal = Journal::of_session(&self.context, session);
        recover_orphans(&mut journal)?;
        let turn = journal.write(Durability::Crash, write)?;
        Ok(Started { session: session.clone(), turn, task: Some(seat.drive(journal)) })
    }
}

fn choose_agent<'a>(config: &'a Config, name: Option<&str>, cue: Option<&Cue>) -> Result<&'a Agent> {
    let fits = |agent: &Agent| match cue {
        Some(Cue::Scene { .. }) => plays_scenes(agent),
        Some(Cue::Call { tool, .. }) => {
            agent.tools.get(tool).is_some()
                || Remote::parse(tool, |server| agent.remotes.iter().any(|it| it.server == server)).is_some()
        }
        None => true,
    };
    let (fitting, others): (Vec<_>, _) = config.agents.values().partition(|agent| fits(agent));
    let is_known = |tool: &str| {
        config.tools.contains_key(tool) || Remote::parse(tool, |it| config.servers.contains_key(it)).is_some()
    };
    let is_nobodys = fitting.is_empty() && matches!(cue, Some(Cue::Call { tool, .. }) if is_known(tool));
    let name = name.or(is_nobodys.then_some(PLAYGROUND));
    let names: Vec<_> =
        if fitting.is_empty() { others } else { fitting }.iter().map(|agent| agent.name.as_str()).collect();
    let name = match (name, names.as_slice()) {
        (Some(name), _) | (None, &[name]) => name,
        (None, []) => return Err(ErrorCode::Usage.because("No agent is set up. Add one to config.toml.")),
        (None, _) => {
            return Err(
                ErrorCode::Usage.because(format!("Name an agent with --agent. There are: {}.", names.join(", ")))
            );
        }
    };
    config.agent(name).map(|it| &**it)
}

fn opening_words(text: String, cue: Option<&Cue>, agent: &Agent) -> Result<String> {
    let text = match cue {
        Some(Cue::Scene { .. }) if !plays_scenes(agent) => {
            return Err(ErrorCode::Usage
                .because(format!("Scenes need the refund desk's own tools, which {} lacks.", agent.name)));
        }
        Some(Cue::Scene { id }) => scene(id)?.message.into(),
        Some(Cue::Call { tool, .. }) if tool.trim().is_empty() => {
            return Err(ErrorCode::Usage.because("Name a tool to call."));
        }
        Some(Cue::Call { tool, arguments }) => format!("Call {tool} {arguments}"),
        None => text,
    };
    check_message(&text).map(|()| text)
}

pub(super) fn check_message(text: &str) -> Result<()> {
    if text.trim().is_empty() {
        Err(ErrorCode::Usage.because("The message is empty."))
    } else if text.len() > MAX_MESSAGE_BYTES {
        Err(ErrorCode::Usage.because(format!("The message is over the limit of {} MiB.", MAX_MESSAGE_BYTES >> 20)))
    } else {
        Ok(())
    }
}
