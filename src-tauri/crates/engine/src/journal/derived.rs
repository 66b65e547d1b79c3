//! What is written beside an event, in its transaction: the audit log, the gate's memory, and the indexes.

use countersign_store::{CallRow, Deed, Tx};
use countersign_types::{
    AuditEntry, AuditFact, Check, Decision, Event, Millis, Outcome, REHEARSAL, Result, SessionId, Warrant,
};

use crate::fold::{Asked, Call, Stage, Turn};

/// `turn` has `event` folded in.
pub fn write(tx: &Tx, session: &SessionId, turn: &Turn, at: Millis, event: &Event) -> Result<()> {
    let started_for = if let Event::RunStarted { parent, .. } = event { parent.as_ref() } else { None };
    let own = event.call().and_then(|id| turn.find(id));
    let (own_call, is_for_all) =
        (own.map(|it| it.call), matches!(event, Event::ReplyReceived { .. } | Event::Stopped { .. }));
    // Passing a check leaves a call as it was indexed: queued.
    let changed = own_call.filter(|_| !matches!(event, Event::CallChecked { refusal: None, .. }));
    for call in turn.open_calls().filter(|it| is_for_all && it.stage != Stage::Delegated).chain(changed) {
        let row = CallRow { id: call.asked.id.clone(), session: session.clone(), turn: turn.number };
        tx.index_call(&row, call.outcome(), call.question())?;
    }
    started_for.map_or(Ok(()), |call| tx.index_delegated_call(call))?;
    if let Some(Asked { run, step, call }) = own {
        if call.is_gated {
            note_deed(tx, session, call, at)?;
            audit(tx, session, (call, turn.chain(run, &step.agent)), at, event)?;
        }
        if call.handed_off_to().is_some() && run.parent.is_none() && !turn.is_superseded() {
            tx.touch_session(session, &run.agent, at)?;
        }
    }
    let answered = if let Event::ReplyReceived { request, .. } = event {
        turn.requests().rfind(|it| it.request == *request)
    } else {
        None
    };
    match (event, own_call, answered) {
        (Event::Decided { decision: Decision::Allow, .. }, Some(Call { card: Some(card), asked, .. }), _) => {
            tx.allow(session, &asked.name, card, &asked.id)
        }
        (Event::AllowanceEnded { tool, .. }, ..) => tx.end_allowance(session, tool),
        (Event::ReplyReceived { reply, .. }, _, Some(step)) => {
            if step.author.provider != REHEARSAL {
                tx.index_reply(session, &step.author, reply.usage)?;
            }
            if turn.decided_on_no_call() { tx.index_turn_without_calls(session, turn.number) } else { Ok(()) }
        }
        _ => Ok(()),
    }
}

fn note_deed(tx: &Tx, session: &SessionId, call: &Call, at: Millis) -> Result<()> {
    match call.outcome() {
        outcome @ (Outcome::Running | Outcome::Executed | Outcome::OutcomeUnknown | Outcome::Rejected) => {
            let (asked, edited) = (call.asked.arguments.clone(), call.edited.clone());
            tx.remember_deed(
                &call.asked.name,
                &Deed { call: call.asked.id.clone(), session: session.clone(), at, outcome, asked, edited },
            )
        }
        Outcome::ExecutionFailed => tx.forget_deed(&call.asked.id),
        _ => Ok(()),
    }
}

fn audit(tx: &Tx, session: &SessionId, (call, agents): (&Call, Vec<String>), at: Millis, event: &Event) -> Result<()> {
    let fact = match event.clone() {
        Event::Decided { decision, by, duplicate_of, .. } => {
            let ungrounded = call.origins.iter().filter(|it| it.is_ungrounded()).map(|it| it.pointer.clone()).collect();
            let (reasons, precheck) = (call.reasons.clone(), call.precheck().map(|it| it.result.clone()));
            AuditFact::Decided {
                decision,
                by,
                in_doubt: call.doubt.is_some(),
                reasons,
                precheck,
                ungrounded,
                duplicate_of,
            }
        }
        // After an approval, any refusal is worth an entry: it says why no run follows.
        Event::CallChecked { refusal: Some(refusal), .. }
            if refusal.check == Check::Deny || call.decided().is_some() =>
        {
            AuditFact::Refused { message: refusal.message }
        }
        Event::ExecutionStarted { warrant, .. } if warrant != Warrant::Free => {
            AuditFact::Started { target: call.card.as_ref().map(|it| it.target.clone()).unwrap_or_default(), warrant }
        }
        Event::ExecutionFinished { ending, result, .. } => AuditFact::Finished { ending, result },
        _ => return Ok(()),
    };
    let (asked, session, edited_arguments) = (call.asked.clone(), session.clone(), call.edited.clone());
    tx.add_to_audit(&AuditEntry {
        at,
        session,
        call: asked.id,
        tool: asked.name,
        agents,
        arguments: asked.arguments,
        edited_arguments,
        fact,
    })
}
