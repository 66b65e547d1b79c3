//! Views of the log. None waits for a session's driver.

use std::collections::BTreeMap;

use countersign_store::Tx;
use countersign_types::view::{CallDetail, Order, PendingCall, SessionSummary};
use countersign_types::{CallId, ErrorCode, Event, Outcome, Record, Result, Seq, SessionId, TurnNumber};

use super::Workbench;
use crate::driver::recover_all_orphans;
use crate::fold::{self, Asked};
use crate::journal::Journal;
use crate::view::{Pricing, Viewer, duplicates, stages};

impl Workbench {
    /// Newest first.
    pub fn sessions(&self, limit: Option<u32>) -> Result<Vec<SessionSummary>> {
        self.read(|tx| tx.sessions(limit))
    }

    /// Each event of a session, with each result whole.
    pub fn events(&self, session: &SessionId) -> Result<Vec<Record>> {
        self.read(|tx| {
            let mut records = tx.events_after(session, 0)?;
            for record in &mut records {
                if let Event::ExecutionFinished { result, .. } = &mut record.event
                    && let Some(whole) = tx.payload(record.seq)?
                {
                    *result = whole;
                }
            }
            Ok(records)
        })
    }

    /// The calls that wait for a person, in all sessions, oldest first.
    pub fn pending(&self) -> Result<Vec<PendingCall>> {
        self.read(|tx| {
            let (mut pending, mut folded) = (vec![], BTreeMap::new());
            for row in tx.waiting_calls()? {
                let place = (row.session.clone(), row.turn);
                if !folded.contains_key(&place) {
                    let journal = Journal::of_turn(&self.context, &row.session, row.turn).read_in(tx)?;
                    folded.insert(place.clone(), (duplicates(tx, &row.session, journal.turns())?, journal));
                }
                let (duplicates, journal) = &folded[&place];
                let (turn, asked) = find(journal.turns(), &row.id)?;
                let (title, agent, message) =
                    (tx.session(&row.session)?.title, asked.step.agent.clone(), turn.message().into());
                pending.push(PendingCall {
                    call: Viewer { session: &row.session, turn, pricing: &Pricing(None), duplicates }.call(asked),
                    title,
                    agent,
                    message,
                });
            }
            Ok(pending)
        })
    }

    pub fn call_detail(&self, id: &CallId) -> Result<CallDetail> {
        let pricing = Pricing(self.context.config().ok());
        self.read(|tx| {
            let row = tx.call(id)?;
            let turns = fold_turns(tx, &row.session, [row.turn, row.turn + 1])?;
            let (turn, asked @ Asked { run, step, call }) = find(&turns, id)?;
            let was_told = turns
                .iter()
                .filter_map(|turn| turn.run(&run.id))
                .flat_map(|run| &run.steps)
                .any(|later| later.request > step.request);
            let payload = |seq: Option<Seq>| seq.map_or(Ok(None), |seq| tx.payload(seq));
            Ok(CallDetail {
                call: Viewer {
                    session: &row.session,
                    turn,
                    pricing: &pricing,
                    duplicates: &duplicates(tx, &row.session, &turns)?,
                }
                .call(asked),
                stages: stages(step, call, was_told),
                schema: payload(call.schema_at)?.and_then(|text| serde_json::from_str(&text).ok()),
                whole_result: payload(call.result_at)?,
                images: call.result_at.map_or(Ok(vec![]), |seq| tx.images(seq))?,
            })
        })
    }

    pub fn stats(&self) -> Result<BTreeMap<Outcome, u32>> {
        self.read(|tx| tx.count_outcomes())
    }

    pub fn orders(&self) -> Result<Vec<Order>> {
        self.context.shop.orders()
    }

    /// Takes back each refund in the refund desk's shop.
    pub fn reset_shop(&self) -> Result<()> {
        let orders = self.orders()?;
        self.context.shop.reset(&orders.iter().map(|order| order.id.as_str()).collect::<Vec<_>>())
    }

    pub(super) fn read<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        recover_all_orphans(&self.context);
        self.context.store.read(work)
    }
}

pub(super) fn fold_turns(
    tx: &Tx,
    session: &SessionId,
    numbers: impl IntoIterator<Item = TurnNumber>,
) -> Result<fold::Turns> {
    let records = numbers.into_iter().map(|turn| tx.events_of_turn(session, turn)).collect::<Result<Vec<_>>>()?;
    Ok(records.into_iter().flatten().collect())
}

fn find<'a>(turns: &'a fold::Turns, id: &CallId) -> Result<(&'a fold::Turn, Asked<'a>)> {
    let found = turns.iter().find_map(|turn| Some((turn, turn.find(id)?)));
    found.ok_or_else(|| ErrorCode::NotFound.because(format!("There is no call {id}.")))
}
