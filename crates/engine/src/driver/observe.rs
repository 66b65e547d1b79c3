//! Observing: waits for the tools, models and delegates that are at work, and writes down how each ended.

use std::sync::Arc;
use std::time::Duration;

use countersign_store::Durability;
use countersign_tools::Observation;
use countersign_types::view::Update;
use countersign_types::{CallId, Ending, ErrorCode, Event, Outcome, Result, RunId, StopReason, ToolKind, Verdict};

use super::{Done, Driver};
use crate::context::Context;
use crate::fold::{Asked, Call, Turn};
use crate::journal::{Journal, Writer};
use crate::toolbox::page;
use crate::windows::{result_limit, result_limit_in};

/// A result exists nowhere else, so while it cannot be written it is kept and tried again.
const WRITE_TRIES: u32 = 60;
const WRITE_PAUSE: Duration = Duration::from_secs(1);

impl Driver {
    pub(super) async fn await_task(&mut self) -> Result<()> {
        if self.turn()?.is_stopped() {
            std::mem::take(&mut self.drop_tasks).cancel();
        }
        tokio::select! {
            finished = self.tasks.join_next() => match finished {
                Some(Ok(Done::Ran(id, observation))) => {
                    self.taking_turns.remove(&id);
                    self.observe_in_passing(id, observation).await
                }
                Some(Ok(Done::Heard(heard))) => self.hear(*heard),
                Some(Ok(Done::Screened(id, prepared))) => self.after_precheck(&id, prepared),
                Some(Ok(Done::Waited(run, at))) => {
                    self.asking.remove(&run);
                    self.waited.insert(run, at);
                    Ok(())
                }
                Some(Err(panic)) => Err(ErrorCode::Interrupted.because(format!("A task ended early: {panic}."))),
                None => recover_orphans(&mut self.journal),
            },
            () = Self::tick(&self.context) => self.journal.refresh(),
        }
    }

    /// Hears out the gated calls that still run.
    pub(super) async fn wind_down(&mut self, has_failed: bool) -> Result<()> {
        self.drop_tasks.cancel();
        let mut result = match self.uncommitted.take().filter(|_| has_failed) {
            Some((id, observation)) => self.observe(id, observation).await,
            None => Ok(()),
        };
        while let Some(finished) = self.tasks.join_next().await {
            match finished {
                Ok(Done::Ran(id, observation)) => result = result.and(self.observe(id, observation).await),
                Ok(Done::Heard(heard)) => result = result.and(self.hear(*heard)).and(self.context.commit()),
                _ => {}
            }
        }
        result
    }

    /// Makes a delegate's answer the result of the call that asked it.
    pub(super) async fn report(&mut self, run: &RunId) -> Result<()> {
        self.previous.remove(run);
        let run = self.thread(run)?.run;
        let Some((call, answer)) = run.parent.clone().zip(run.answer()) else { return Ok(()) };
        let text = match (answer.verdict(), answer.reply()) {
            (Some(Verdict::Fits { json }), _) => json.clone(),
            (_, Some(reply)) if reply.stop == StopReason::Length => {
                format!("{}\n[It was cut short at its output limit.]", reply.text)
            }
            (_, reply) => reply.map(|it| it.text.clone()).unwrap_or_default(),
        };
        self.observe(call, Observation::new(Ending::Succeeded, text)).await
    }

    /// The last free result of a reply shares its commit with the request that follows.
    async fn observe_in_passing(&mut self, id: CallId, observation: Observation) -> Result<()> {
        if !self.tasks.is_empty() || self.turn()?.call(&id).is_none_or(|call| call.is_gated) {
            return self.observe(id, observation).await;
        }
        let limit = self.result_limit(&id)?;
        match self.journal.write(Durability::WithNext, |log| finish(log, &id, &observation, limit)) {
            Ok(()) => self.uncommitted = Some((id, observation)),
            Err(_) => self.observe(id, observation).await?,
        }
        Ok(())
    }

    fn result_limit(&self, id: &CallId) -> Result<usize> {
        let reader = self.turn()?.find(id).map(|it| &it.run.agent);
        Ok(match reader.and_then(|name| self.windows.get(name)) {
            Some(window) => result_limit_in(*window),
            None => result_limit(&self.context, reader.and_then(|name| self.agent(name).ok()).as_deref()),
        })
    }

    async fn observe(&mut self, id: CallId, observation: Observation) -> Result<()> {
        // If this result fails to be written, a reply must not be lost with it.
        let _ = self.context.commit();
        let limit = self.result_limit(&id)?;
        let mut tries = 0;
        loop {
            tries += 1;
            match self.journal.write(Durability::Crash, |log| finish(log, &id, &observation, limit)) {
                Err(error) if tries < WRITE_TRIES && matches!(error.code, ErrorCode::DiskFull | ErrorCode::Storage) => {
                    if tries == 1 {
                        self.context.updates.send(Update::Trouble { session: self.journal.session.clone(), error });
                    }
                    tokio::time::sleep(WRITE_PAUSE).await;
                }
                written => return written,
            }
        }
    }
}

fn finish(log: &mut Writer, id: &CallId, observation: &Observation, limit: usize) -> Result<()> {
    let Some(Asked { step, call, .. }) = log.turn().and_then(|turn| turn.find(id)) else { return Ok(()) };
    let successor = step.calls.iter().find_map(Call::handed_off_to).filter(|_| call.kind() == Some(ToolKind::Handoff));
    let refusal = successor.map(|agent| format!("The conversation has already passed to {agent}."));
    let refusal = refusal.map(|text| Observation::new(Ending::Failed, text));
    let observation = refusal.as_ref().unwrap_or(observation);
    if call.outcome() != Outcome::Running {
        // A Stop has cancelled the task in the meantime.
        return Ok(());
    }
    // Cleaned before it is cut, or the cut could leave half a secret that nothing would find.
    let whole = log.redactor.text(&observation.text);
    let is_cut = whole.len() > limit;
    let result = if is_cut { page(&whole, id, 1, limit)? } else { whole.to_string() };
    let (ending, images) = (observation.ending, observation.images.len() as u32);
    let seq = log.append(
        Event::ExecutionFinished {
            call: id.clone(),
            ending,
            result,
            is_cut,
            images,
            may_have_acted: observation.may_have_acted,
        },
        is_cut.then_some(&whole),
    )?;
    observation.images.iter().try_for_each(|image| log.tx.add_image(seq, image))
}

/// Ends each session's calls whose process has died, so that nothing shows them as running or waits for them.
pub fn recover_all_orphans(context: &Arc<Context>) {
    let recover = || {
        for session in context.store.read(|tx| tx.sessions_with_running_calls())? {
            if !context.drivers.is_driven(&context.home, &session)
                && let Some(_lock) = context.home.try_lock(&session)?
            {
                let turn = context.store.read(|tx| tx.last_turn(&session))?;
                recover_orphans(&mut Journal::of_turn(context, &session, turn))?;
            }
        }
        Result::<()>::Ok(())
    };
    // The log must stay readable while it cannot be written.
    if let Err(error) = recover() {
        tracing::warn!("An interrupted call could not be marked. {error}");
    }
}

/// Ends the calls whose process died. The caller holds the session's lock, which proves that none is running.
pub fn recover_orphans(journal: &mut Journal) -> Result<()> {
    journal.refresh()?;
    if !journal.turns().last().is_some_and(|turn| turn.open_calls().any(Call::is_running)) {
        return Ok(());
    }
    journal.write(Durability::Crash, |log| {
        for call in log.turn().into_iter().flat_map(Turn::open_calls).cloned().collect::<Vec<_>>() {
            if call.is_running() {
                let ending = if call.is_gated { Ending::Unknown } else { Ending::Failed };
                let result = "Countersign ended before the answer came.".into();
                log.append(
                    Event::ExecutionFinished {
                        call: call.asked.id,
                        ending,
                        result,
                        is_cut: false,
                        images: 0,
                        may_have_acted: false,
                    },
                    None,
                )?;
            }
        }
        Ok(())
    })
}
