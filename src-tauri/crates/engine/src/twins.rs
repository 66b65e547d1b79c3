//! Finds the earlier call that a gated call repeats.

use countersign_store::Tx;
use countersign_tools::{is_same_request, parse_arguments};
use countersign_types::view::Twin;
use countersign_types::{Cue, Result, SessionId};
use serde_json::Value;

use crate::fold::{Asked, Call, Turn};
use crate::now;

/// One that ran, may have run or was rejected comes before one that only stands earlier in the same reply.
pub fn find_twin(tx: &Tx, session: &SessionId, turn: &Turn, call: &Call) -> Result<Option<Twin>> {
    twin_of(tx, session, turn, call, &[&call.asked.arguments, call.arguments()])
}

/// The same, for `call` with any of these arguments.
pub fn twin_of(tx: &Tx, session: &SessionId, turn: &Turn, call: &Call, arguments: &[&str]) -> Result<Option<Twin>> {
    let Some(Asked { step, .. }) =
        turn.find(&call.asked.id).filter(|_| !call.card.as_ref().is_some_and(|it| it.each_time))
    else {
        return Ok(None);
    };
    let identity = call.card.as_ref().and_then(|card| card.identity.as_deref());
    let own = parsed(arguments.iter().copied());
    let is_same = |asked: &str, edited: Option<&str>| {
        parsed([asked].into_iter().chain(edited))
            .iter()
            .any(|theirs| own.iter().any(|ours| is_same_request(identity, ours, theirs)))
    };
    let twin = |call, session: &SessionId, at, outcome| {
        let same_reply = step.calls.iter().any(|it| it.asked.id == call);
        Twin {
            call,
            session: session.clone(),
            title: tx.session(session).ok().map(|it| it.title),
            at,
            outcome,
            same_reply,
        }
    };
    // A scene can be played again, so it knows only its own calls.
    let is_scene = matches!(turn.cue, Some(Cue::Scene { .. }));
    let deed = tx.deeds(&call.asked.name, now())?.into_iter().find(|deed| {
        deed.call != call.asked.id
            && (!is_scene || turn.call(&deed.call).is_some())
            && is_same(&deed.asked, deed.edited.as_deref())
    });
    if let Some(deed) = deed {
        return Ok(Some(twin(deed.call, &deed.session, deed.at, deed.outcome)));
    }
    let mut earlier = step.calls.iter().take_while(|it| it.asked.id != call.asked.id);
    let sibling =
        earlier.find(|it| it.asked.name == call.asked.name && is_same(&it.asked.arguments, it.edited.as_deref()));
    let replied_at = step.end.as_ref().map_or(turn.at, |(at, _)| *at);
    Ok(sibling.map(|it| twin(it.asked.id.clone(), session, replied_at, it.outcome())))
}

fn parsed<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<Value> {
    texts.filter_map(|text| parse_arguments(text).ok()).map(Value::Object).collect()
}
