//! Lists the gated calls from the log, and not from the model's notes, so that no summary can forget a payment.

use std::collections::BTreeMap;

use countersign_fold::Conversation;

use super::pieces::estimate;

const MAX_TOKENS: u64 = 16_000;

/// Lists the gated calls that the summary covers, including those of delegates, one on each line.
///
/// Once the list fills a sixth of the context window, older calls are only counted.
pub fn past_calls(conversation: Conversation, context_window: Option<u64>) -> String {
    let through = conversation.through();
    let covered = conversation.runs_with_turns().flat_map(|(turn, run)| {
        run.calls.iter().filter(|call| call.seq <= through).flat_map(|call| turn.with_delegated(call))
    });
    let (mut lines, mut older) = (vec![], BTreeMap::<_, u32>::new());
    let mut left = Some(context_window.map_or(MAX_TOKENS, |it| MAX_TOKENS.min(it / 6)));
    for (call, line) in covered.rev().filter_map(|call| Some((call, call.summary_line()?))) {
        left = left.and_then(|left| left.checked_sub(estimate(&line)));
        match left {
            Some(_) => lines.push(line),
            None => *older.entry((&call.tool, call.outcome().name())).or_default() += 1,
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
