//! The Insights page.

use countersign_store::{Durability, Tx};
use countersign_types::view::{InsightFilter, InsightRows, Insights};
use countersign_types::{ErrorCode, Millis, Result};

use super::Workbench;
use crate::fold::Turns;
use crate::insights::{self, Fact};
use crate::view::Pricing;

const MAX_DAYS: usize = 1000;
const MAX_ROWS: usize = 200;
/// Other writers get their turn between two batches.
const EVENTS_IN_A_BATCH: u32 = 2000;

impl Workbench {
    /// `bounds` are the start of each day and the end of the last, since only the caller knows its time zone.
    pub fn insights(&self, bounds: &[Millis]) -> Result<Insights> {
        match bounds {
            [from, .., to] if bounds.is_sorted() && bounds.len() <= MAX_DAYS + 1 => {
                Ok(insights::insights(&self.facts(*from, *to)?, bounds, &Pricing(self.context.config().ok())))
            }
            _ => Err(ErrorCode::Usage.because(format!("Insights cover from 1 to {MAX_DAYS} days, in order."))),
        }
    }

    pub fn insight_rows(&self, filter: &InsightFilter) -> Result<InsightRows> {
        let mut rows =
            insights::rows(self.facts(filter.from, filter.to)?, filter, &Pricing(self.context.config().ok()));
        let total = rows.len() as u32;
        rows.truncate(MAX_ROWS);
        self.context.store.read(|tx| {
            rows.iter_mut().for_each(|row| row.title = tx.session(&row.session).map(|it| it.title).unwrap_or_default());
            Ok(InsightRows { total, rows })
        })
    }

    fn facts(&self, from: Millis, to: Millis) -> Result<Vec<(Millis, Fact)>> {
        while !self.read(|tx| tx.uncounted_turns(1))?.is_empty() {
            self.context.store.write(Durability::Crash, count_batch)?;
        }
        self.context.store.read_beside(|tx| tx.facts(from, to))
    }
}

fn count_batch(tx: &Tx) -> Result<()> {
    tx.uncounted_turns(EVENTS_IN_A_BATCH)?.into_iter().try_for_each(|(session, number, reach)| {
        let turns: Turns = tx.events_of_turn(&session, number)?.into_iter().collect();
        tx.set_facts(
            &session,
            number,
            reach,
            &turns.iter().flat_map(|turn| insights::facts(&session, turn)).collect::<Vec<_>>(),
        )
    })
}
