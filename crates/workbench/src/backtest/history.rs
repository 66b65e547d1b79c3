//! What a limit's total was at any moment in the past.

use std::collections::HashMap;

use countersign_runtime::calls::terms_of;
use countersign_store::SentCall;
use countersign_tools::{Limit, Rules, Total};
use countersign_types::{CallId, Millis, Result};

pub struct LimitHistory {
    limit: Limit,
    /// For each key, the times of its calls in order, each with the total of the calls up to and including it.
    totals: HashMap<String, Vec<(Millis, Total)>>,
    /// Each call's key, and its place among that key's calls.
    places: HashMap<CallId, (String, usize)>,
}

impl LimitHistory {
    /// `calls` must be ordered oldest first.
    pub fn new(rules: &Rules, limit: &Limit, calls: &[SentCall]) -> Result<Self> {
        let mut history = Self { limit: limit.clone(), totals: HashMap::new(), places: HashMap::new() };
        for (call, term) in calls.iter().zip(terms_of(rules, limit, calls)?) {
            let Some(term) = term else { continue };
            let totals = history.totals.entry(term.key.clone()).or_default();
            let before = totals.last().map_or(Total::default(), |(_, total)| *total);
            totals.push((call.at, before.plus(term.counted())));
            history.places.insert(call.call.clone(), (term.key, totals.len() - 1));
        }
        Ok(history)
    }

    /// The total of the calls that had been sent when `call` was judged. Calls before `not_before` do not count.
    pub fn total_before(&self, call: &CallId, key: &str, judged_at: Millis, not_before: Millis) -> Total {
        let totals = self.totals.get(key).map_or(&[][..], Vec::as_slice);
        // Several calls can be sent in one millisecond, so a call's own place is more exact than its time.
        let own_place =
            self.places.get(call).filter(|(own_key, _)| own_key == key).map_or(usize::MAX, |(_, place)| *place);
        let end = totals.partition_point(|(at, _)| *at <= judged_at).min(own_place);
        let start = totals[..end].partition_point(|(at, _)| *at < self.limit.since(key, judged_at).max(not_before));
        let of_first = |count: usize| totals[..count].last().map_or(Total::default(), |(_, total)| *total);
        let (all, lapsed) = (of_first(end), of_first(start));
        Total { sum: all.sum - lapsed.sum, unknown: all.unknown - lapsed.unknown }
    }
}
