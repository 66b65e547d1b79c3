//! Observing: waits for the calls that run, and writes down how each ended.

use std::time::Duration;

use countersign_store::Durability;
use countersign_tools::Observation;
use countersign_types::view::Update;
use countersign_types::{CallId, Ending, ErrorCode, Event, Result};

use super::{Done, Driver};
use crate::fold::Call;
use crate::journal::{Journal, Writer};
use crate::toolbox::page;
use crate::windows::result_limit;

/// A result exists nowhere else, so while it cannot be written it is kept and tried again.
const WRITE_TRIES: u32 = 60;
const WRITE_PAUSE: Duration = Duration::from_secs(1);

impl Driver {
    pub(super) async fn await_tools(&mut self) -> Result<()> {
        if self.turn()?.is_stopped() {
            std::mem::take(&mut self.drop_free_calls).cancel();
        }
        tokio::select! {
            finished = self.tasks.join_next() => match finished {
                Some(Ok((id, Done::Ran(observation)))) => self.observe(id, observation).await,
                Some(Ok((id, Done::Screened(screened)))) => {
                    self.screening.remove(&id);
                    screened.map_or(Ok(()), |screened| self.gate(&id, *screened))
                }
                Some(Err(panic)) => Err(ErrorCode::Interrupted.because(format!("A tool's task ended early: {panic}."))),
                None => recover_orphans(&mut self.journal),
            },
            () = Self::tick(&self.context) => self.journal.refresh(),
        }
    }

    /// Hears out the gated calls that still run.
    pub(super) async fn wind_down(&mut self) -> Result<()> {
        self.drop_free_calls.cancel();
        let mut result = Ok(());
        while let Some(finished) = self.tasks.join_next().await {
            if let Ok((id, Done::Ran(observation))) = finished {
                result = result.and(self.observe(id, observation).await);
            }
        }
        result
    }

    async fn observe(&mut self, id: CallId, observation: Observation) -> Result<()> {
        let limit = result_limit(&self.context, self.agent().ok().as_deref());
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
    // Cleaned before it is cut, or the cut could leave half a secret that nothing would find.
    let whole = log.redactor.text(&observation.text);
    let is_cut = whole.len() > limit;
    let result = if is_cut { page(&whole, id, 1, limit)? } else { whole.to_string() };
    let (ending, images) = (observation.ending, observation.images.len() as u32);
    let seq = log.append(
        Event::ExecutionFinished { call: id.clone(), ending, result, is_cut, images },
        is_cut.then_some(&whole),
    )?;
    observation.images.iter().try_for_each(|image| log.tx.add_image(seq, image))
}

/// Ends the calls whose process died. The caller holds the session's lock, which proves that none is running.
pub fn recover_orphans(journal: &mut Journal) -> Result<()> {
    journal.refresh()?;
    if !journal.turns().last().is_some_and(|turn| turn.open_calls().iter().any(Call::is_running)) {
        return Ok(());
    }
    journal.write(Durability::Crash, |log| {
        for call in log.turn().map(|turn| turn.open_calls().to_vec()).unwrap_or_default() {
            if call.is_running() {
                let ending = if call.is_gated { Ending::Unknown } else { Ending::Failed };
                let result = "Countersign ended before the answer came.".into();
                log.append(
                    Event::ExecutionFinished { call: call.asked.id, ending, result, is_cut: false, images: 0 },
                    None,
                )?;
            }
        }
        Ok(())
    })
}
