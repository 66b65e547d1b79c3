//! Reads a session's calls of one tool as they first came to the gate.

use std::collections::HashMap;

use countersign_fold::{Call, CallEvent, Session, Turn};
use countersign_protocol::GateResult;
use countersign_store::Tx;
use countersign_types::{AskReason, CallId, Check, Duplicate, Event, Fact, Millis, Result, SessionId};

pub struct PastSession {
    pub id: SessionId,
    pub turns: Session,
    /// Each call's stored facts, oldest first. The fold keeps only the newest.
    facts: HashMap<CallId, Vec<Fact>>,
    /// The call that each call repeated when a person was first asked about it.
    duplicates: HashMap<CallId, Option<Duplicate>>,
}

pub struct PastCall<'a> {
    pub turn: &'a Turn,
    pub call: &'a Call,
    pub judged_at: Millis,
    pub result: GateResult,
    pub facts: &'a [Fact],
    pub duplicate: Option<Duplicate>,
}

impl PastSession {
    pub fn read(tx: &Tx, id: &SessionId) -> Result<Self> {
        let mut past =
            Self { id: id.clone(), turns: Session::default(), facts: HashMap::new(), duplicates: HashMap::new() };
        tx.each_event(id, None, 0, |record| {
            match &record.event {
                Event::Briefed { call, briefing } => {
                    past.facts.entry(call.clone()).or_default().extend(briefing.facts.clone())
                }
                Event::ApprovalAsked { call, reasons, .. } => {
                    let duplicate =
                        |it: &AskReason| if let AskReason::Duplicate { of } = it { of.clone() } else { None };
                    past.duplicates.entry(call.clone()).or_insert_with(|| reasons.iter().find_map(duplicate));
                }
                _ => {}
            }
            past.turns.apply(record);
        })?;
        Ok(past)
    }

    pub fn calls_of<'a>(&'a self, tool: &'a str) -> impl DoubleEndedIterator<Item = PastCall<'a>> {
        let calls = self.turns.iter().flat_map(|turn| turn.calls().map(move |call| (turn, call)));
        calls.filter(move |(_, call)| call.tool == tool).filter_map(|(turn, call)| {
            let (judged_at, result) = first_verdict(turn, call)?;
            let facts = self.facts.get(&call.id).map_or(&[][..], Vec::as_slice);
            Some(PastCall {
                turn,
                call,
                judged_at,
                result,
                facts,
                duplicate: self.duplicates.get(&call.id).cloned().flatten(),
            })
        })
    }
}

/// Returns `None` for a call that never came to the gate, and for a fork's copy of one that did.
pub fn first_verdict(turn: &Turn, call: &Call) -> Option<(Millis, GateResult)> {
    call.history.iter().filter(|_| !turn.is_copy).find_map(|(at, event)| match event {
        CallEvent::Started(_) => Some((*at, GateResult::Ran)),
        CallEvent::Asked => Some((*at, GateResult::Asked)),
        CallEvent::Refused(it) if matches!(it.check, Check::Deny | Check::Records) => Some((*at, GateResult::Denied)),
        _ => None,
    })
}
