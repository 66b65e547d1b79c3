//! What was done and refused, from the log and not from the model, so that no summary can forget a payment.

use std::collections::BTreeMap;

use countersign_types::{Outcome, Seq, shorten};

use super::estimate;
use crate::fold::{Call, Turn};

const MAX_ARGUMENT_BYTES: usize = 400;
const MAX_RESULT_BYTES: usize = 160;
const MAX_TOKENS: u64 = 16_000;

/// The gated calls up to `through`, a line each. Past a sixth of the window, the oldest are only counted.
pub fn ledger(turns: &[Turn], through: Seq, window: Option<u64>) -> String {
    let counts = |call: &Call| {
        call.is_gated && matches!(call.outcome(), Outcome::Executed | Outcome::OutcomeUnknown | Outcome::Rejected)
    };
    let calls = turns.iter().flat_map(Turn::calls).filter(|(step, call)| step.request <= through && counts(call));
    let (mut lines, mut older) = (vec![], BTreeMap::<_, u32>::new());
    let mut left = Some(window.map_or(MAX_TOKENS, |it| MAX_TOKENS.min(it / 6)));
    for (_, call) in calls.rev() {
        let (tool, outcome) = (&call.asked.name, call.outcome().name());
        let one_line = |text: &str, limit| {
            shorten(&text.split_whitespace().take(limit).collect::<Vec<_>>().join(" "), limit).into_owned()
        };
        let result = one_line(call.result().unwrap_or(&call.detail), MAX_RESULT_BYTES);
        let line = format!("- {tool} {}: {outcome}. {result}\n", one_line(call.arguments(), MAX_ARGUMENT_BYTES));
        left = left.and_then(|left| left.checked_sub(estimate(&line)));
        match left {
            Some(_) => lines.push(line),
            None => *older.entry((tool, outcome)).or_default() += 1,
        }
    }
    lines.extend(
        older
            .iter()
            .map(|((tool, outcome), count)| format!("- {count} earlier calls of {tool}, not listed: {outcome}.\n")),
    );
    if lines.is_empty() {
        return String::new();
    }
    lines.push("The record of calls that needed approval, oldest first. It is exact, whatever the notes say:\n".into());
    lines.into_iter().rev().collect()
}
