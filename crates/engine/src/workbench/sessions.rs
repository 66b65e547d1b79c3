//! Listing, renaming, exporting and deleting sessions.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::Mutex;

use countersign_store::{Durability, Tx, file_error};
use countersign_types::view::{self, Exported, ListedSession, Remains, SessionFormat, Status};
use countersign_types::{ErrorCode, Result, Seq, SessionId, TurnNumber, one_line};
use serde_json::json;

use super::Workbench;
use crate::driver::Seat;
use crate::erase::erase;
use crate::fold::{Stage, Turn, Turns};
use crate::journal::Journal;
use crate::secrets::Redactor;
use crate::{lock, markdown};

const MAX_TITLE_BYTES: usize = 200;

/// How each session's last turn had come to rest as of an event, so that a list folds only what has changed.
pub(super) type Endings = Mutex<HashMap<SessionId, (Seq, Option<Status>)>>;

impl Workbench {
    /// As `sessions`, with whether each has broken off.
    pub fn session_list(&self, limit: Option<u32>) -> Result<Vec<ListedSession>> {
        let mut list = vec![];
        for session in self.sessions(limit)? {
            list.push(ListedSession { is_unfinished: self.is_unfinished(&session.id)?, session });
        }
        Ok(list)
    }

    fn is_unfinished(&self, session: &SessionId) -> Result<bool> {
        let is_driven = || self.context.drivers.is_driven(&self.context.home, session);
        let head = self.context.store.read(|tx| tx.head(session))?;
        let known = lock(&self.endings).get(session).copied();
        let rest = match known {
            Some((seen, rest)) if seen == head => rest,
            _ if is_driven() => return Ok(false),
            _ => {
                let mut journal =
                    Journal::of_turn(&self.context, session, self.context.store.read(|tx| tx.last_turn(session))?);
                journal.refresh()?;
                let rest = journal.turns().last().map_or(Some(Status::Done), Turn::rest);
                lock(&self.endings).insert(session.clone(), (head, rest));
                rest
            }
        };
        Ok(match rest {
            Some(status) => matches!(status, Status::Failed | Status::StepLimit),
            // Work is due, and without a driver its process has ended.
            None => !is_driven(),
        })
    }

    pub fn rename(&self, session: &SessionId, title: &str) -> Result<()> {
        let title = one_line(&self.context.secrets.redactor().text(title), MAX_TITLE_BYTES);
        if title.is_empty() {
            return Err(ErrorCode::Usage.because("A title cannot be empty."));
        }
        self.context.write(Durability::Crash, |tx| tx.rename_session(session, &title))
    }

    /// JSON has each event, with each result whole. Markdown has the results as the model was told them.
    pub async fn export_session(&self, session: &SessionId, format: SessionFormat) -> Result<String> {
        let redactor = self.redactor_for_sharing().await;
        if format == SessionFormat::Markdown {
            return Ok(redactor.text(&markdown::session(&self.page(session, view::Turns::All)?)).into());
        }
        let about = self.read(|tx| tx.session(session))?;
        let file = json!({
            "session": session, "title": about.title, "agent": about.agent, "forked_from": about.forked_from,
            "events": self.events(session)?,
        });
        Ok(format!("{:#}\n", redactor.data(file)?))
    }

    /// A chat may hold what has become a secret since. It can be shared whatever the state of the config.
    pub(super) async fn redactor_for_sharing(&self) -> Arc<Redactor> {
        self.context.learn_secrets().await;
        self.context.secrets.redactor()
    }

    pub async fn save_session(&self, session: &SessionId, format: SessionFormat) -> Result<Exported> {
        let (text, title) = (self.export_session(session, format).await?, self.read(|tx| tx.session(session))?.title);
        let words = title.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        let stem = ["chat"].into_iter().chain(words.take(6)).collect::<Vec<_>>().join("-").to_lowercase();
        let (suffix, turns) = (if format == SessionFormat::Json { ".json" } else { ".md" }, self.last_turn(session)?);
        self.save_download(&stem[..stem.floor_char_boundary(80)], suffix, |file, failed| {
            file.write_all(text.as_bytes()).map(|()| turns.into()).map_err(failed)
        })
    }

    /// What [`Self::delete`] would leave.
    pub fn what_stays(&self, session: &SessionId) -> Result<Remains> {
        self.read(|tx| {
            tx.session(session)?;
            let (audit_entries, memories) = (tx.count_audit_entries(session)?, tx.count_memories_from(session)?);
            Ok(Remains { audit_entries, memories, forks: tx.forks(session)? })
        })
    }

    /// Stops the session and removes it, from the database file too.
    ///
    /// It is refused while a gated call runs or has an unknown outcome, since nobody would then be asked about that call.
    pub async fn delete(&self, session: &SessionId) -> Result<()> {
        self.read(|tx| tx.session(session).and_then(|_| check_deletable(tx, session)))?;
        let mut seat = Seat::take(&self.context, session)?;
        // This also puts the end of each waiting call in the audit log.
        self.stop(session)?;
        seat.wait_for_lock().await?;
        self.context
            .write(Durability::PowerCut, |tx| check_deletable(tx, session).and_then(|()| tx.delete_session(session)))?;
        self.context.folds.forget(session);
        self.context.home.remove_lock(session);
        let attachments = self.context.home.attachments(session);
        if attachments.exists() {
            std::fs::remove_dir_all(&attachments).map_err(|it| file_error(&attachments, it))?;
        }
        erase(&self.context, "The chat is removed")
    }

    /// Fails if there is no such session, so that its id is safe to use as a file's name afterwards.
    pub(super) fn last_turn(&self, session: &SessionId) -> Result<TurnNumber> {
        self.context.store.read(|tx| tx.session(session).and_then(|_| tx.last_turn(session)))
    }
}

fn check_deletable(tx: &Tx, session: &SessionId) -> Result<()> {
    let waiting = tx.waiting_calls()?.into_iter().filter(|row| row.session == *session).map(|row| row.turn);
    for number in waiting.chain([tx.last_turn(session)?]).collect::<BTreeSet<_>>() {
        let turns: Turns = tx.events_of_turn(session, number)?.into_iter().collect();
        for call in turns.iter().flat_map(|turn| turn.open_calls()).filter(|call| call.is_gated) {
            let why = match &call.stage {
                Stage::Running => "is running. Wait for its answer",
                Stage::Settled(_) => continue,
                _ if call.doubt.is_some() => "has an unknown outcome. Say whether it happened, or move on",
                _ => continue,
            };
            return Err(
                ErrorCode::Conflict.because(format!("Nothing was deleted: a call to {} {why}.", call.asked.name))
            );
        }
    }
    Ok(())
}
