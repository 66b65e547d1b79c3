use std::collections::HashSet;
use std::sync::Arc;

use countersign_providers::cost;
use countersign_store::SpendRow;
use countersign_types::view::{Share, Spend};
use countersign_types::{REHEARSAL, Usage};

use crate::config::Config;
use crate::fold::{Call, Step, Turn};

/// Prices replies with today's table, so that a correction reaches old sessions too.
pub struct Pricing(pub Option<Arc<Config>>);

impl Pricing {
    /// By the user's own price, else what the provider says that it charged, else the built-in price.
    pub fn usd(&self, provider: &str, model: &str, usage: &Usage) -> Option<f64> {
        let config = self.0.as_deref();
        let corrected = config.and_then(|it| it.corrected_price(provider, model)).map(|price| cost(usage, &price));
        corrected.or(usage.reported_usd).or_else(|| Some(cost(usage, &config?.price(provider, model)?)))
    }

    pub fn of_step(&self, step: &Step) -> Option<f64> {
        self.usd(&step.author.provider, &step.author.model, &step.reply()?.usage?)
    }

    pub fn shares(&self, turn: &Turn) -> Vec<Share> {
        let mut steps: Vec<_> = turn.requests().collect();
        steps.sort_by_key(|step| step.request);
        let mut seen = HashSet::new();
        let share = |agent: &String| {
            let own = || steps.iter().filter(|step| step.agent == *agent);
            let paid = own().filter(|step| step.author.provider != REHEARSAL).filter_map(|step| {
                let (provider, model) = (step.author.provider.clone(), step.author.model.clone());
                Some(SpendRow { provider, model, replies: 1, usage: step.reply()?.usage })
            });
            let calls = own().flat_map(|step| &step.calls).filter(|call| call.delegate.is_none());
            let times =
                own().filter_map(|step| Some(step.end.as_ref()?.0 - step.at)).chain(calls.filter_map(Call::duration));
            Share { agent: agent.clone(), spend: self.total(paid), duration_ms: times.sum() }
        };
        steps.iter().map(|step| &step.agent).filter(|agent| seen.insert(*agent)).map(share).collect()
    }

    pub fn total(&self, rows: impl IntoIterator<Item = SpendRow>) -> Spend {
        let mut spend = Spend::default();
        for row in rows {
            spend.replies += row.replies;
            spend.usage += row.usage.unwrap_or_default();
            match row.usage.and_then(|usage| self.usd(&row.provider, &row.model, &usage)) {
                Some(usd) => spend.usd += usd,
                None => spend.unpriced += row.replies,
            }
        }
        spend
    }
}
