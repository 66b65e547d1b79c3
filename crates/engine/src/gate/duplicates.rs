//! Finds the earlier call that a gated call repeats.

use std::cmp::Reverse;

use countersign_store::{PastCall, Tx};
use countersign_tools::{Identity, parse_arguments};
use countersign_types::view::DuplicateView;
use countersign_types::{Cue, Millis, Outcome, Result, SessionId, ToolCard};
use serde_json::Value;

use crate::fold::{Call, Turn};
use crate::now;

/// How far back calls of other sessions count.
const REACH: Millis = 30 * 24 * 60 * 60 * 1000;

/// For a call that waits, by its tool as the person is shown it.
pub fn duplicate_of_waiting(tx: &Tx, session: &SessionId, turn: &Turn, call: &Call) -> Result<Option<DuplicateView>> {
    call.card.as_ref().map_or(Ok(None), |card| find_duplicate(tx, session, turn, call, card, call.arguments()))
}

/// The most serious of the calls that `call` would repeat with these `arguments`, and of those the newest.
pub fn find_duplicate(
    tx: &Tx,
    session: &SessionId,
    turn: &Turn,
    call: &Call,
    tool: &ToolCard,
    arguments: &str,
) -> Result<Option<DuplicateView>> {
    let Some(asked) = turn.find(&call.asked.id).filter(|_| !tool.each_time) else { return Ok(None) };
    let (identity, own) = (Identity::of(tool), parsed(arguments));

    // A scene can be played again, so it knows only its own calls.
    let is_scene = matches!(turn.cue, Some(Cue::Scene { .. }));
    let mut past = vec![];
    for other in tx.past_calls_like(&call.asked.name, &identity.basis(), &identity.search_keys(&own))? {
        let counts = if is_scene { turn.call(&other.call).is_some() } else { is_in_reach(tx, &other, session)? };
        past.extend((counts && other.call != call.asked.id).then_some(other));
    }

    let replied_at = asked.step.end.as_ref().map_or(turn.at, |(at, _)| *at);
    let before_it = asked.step.calls.iter().take_while(|it| it.asked.id != call.asked.id);
    let still_open =
        before_it.filter(|it| it.asked.name == call.asked.name && (it.is_due() || it.question().is_some()));
    past.extend(still_open.map(|it| it.as_past_call(session, replied_at)));

    let compared = past.into_iter().filter_map(|it| {
        let theirs = [&it.asked].into_iter().chain(&it.edited);
        Some((theirs.filter_map(|text| identity.compare(&own, &parsed(text))).max()?, it))
    });
    let has_started =
        |it: &PastCall| !matches!(it.outcome, Outcome::Rejected | Outcome::Queued | Outcome::AwaitingApproval);
    Ok(compared.min_by_key(|(level, it)| Reverse((*level, has_started(it)))).map(|(level, it)| DuplicateView {
        same_reply: asked.step.calls.iter().any(|sibling| sibling.asked.id == it.call),
        title: tx.session(&it.session).ok().map(|session| session.title),
        call: it.call,
        session: it.session,
        at: it.at,
        outcome: it.outcome,
        level,
    }))
}

/// Keeps the search quick: without keys, each of a tool's past calls is compared.
pub fn update_keys(tx: &Tx, name: &str, tool: &ToolCard) -> Result<()> {
    let identity = Identity::of(tool);
    tx.key_past_calls(name, &identity.basis(), |arguments| identity.filing_keys(&parsed(arguments)))
}

fn is_in_reach(tx: &Tx, past: &PastCall, session: &SessionId) -> Result<bool> {
    let (since, is_unsettled) = (now() - REACH, matches!(past.outcome, Outcome::OutcomeUnknown | Outcome::Running));
    Ok(past.at >= since
        || past.session == *session
        || is_unsettled
        || tx.follows_a_call_within(&past.call, since..=now())?)
}

fn parsed(arguments: &str) -> Value {
    parse_arguments(arguments).unwrap_or_default().into()
}
