//! What is written beside an event, in its transaction: the audit log, the gate's memory, and the indexes.

use countersign_store::{CallRow, Tx};
use countersign_types::{
    AuditEntry, AuditFact, Check, Decision, Event, Millis, Outcome, REHEARSAL, Result, Seq, SessionId, Warrant,
};

use crate::fold::{Asked, Call, Mark, Stage, Turn};

/// `turn` has `event` folded in.
pub fn write(tx: &Tx, session: &SessionId, turn: &Turn, (seq, at): (Seq, Millis), event: &Event) -> Result<()> {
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
            remember(tx, session, call, seq, at)?;
            audit_fact(call, event)
                .map_or(Ok(()), |fact| audit(tx, session, turn, Asked { run, step, call }, at, fact))?;
        }
        if call.handed_off_to().is_some() && run.parent.is_none() && !turn.is_superseded() {
            tx.touch_session(session, &run.agent, at)?;
        }
    }
    if let Event::Stopped { cause } = *event {
        for asked in turn.calls().filter(|it| has_just_stopped_waiting(it.call, seq)) {
            audit(tx, session, turn, asked, at, AuditFact::Cancelled { cause, flags: asked.call.flags(None) })?;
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

/// Keeps a call that ran, may have run or was rejected, so that its repeat is flagged.
fn remember(tx: &Tx, session: &SessionId, call: &Call, seq: Seq, at: Millis) -> Result<()> {
    match call.outcome() {
        Outcome::ExecutionFailed if !call.may_have_acted => tx.forget_call(&call.asked.id),
        Outcome::Running
        | Outcome::Executed
        | Outcome::ExecutionFailed
        | Outcome::OutcomeUnknown
        | Outcome::Rejected => tx.remember_call(&call.as_past_call(session, at), seq),
        _ => Ok(()),
    }
}

fn has_just_stopped_waiting(call: &Call, stop: Seq) -> bool {
    let is_cancelled =
        call.outcome() == Outcome::Cancelled && call.marks.last().is_some_and(|(_, it)| *it == Mark::Cancelled(stop));
    is_cancelled && call.is_gated
}

fn audit_fact(call: &Call, event: &Event) -> Option<AuditFact> {
    Some(match event.clone() {
        Event::Decided { decision, by, duplicate_of, flags, .. } => AuditFact::Decided {
            decision,
            by,
            in_doubt: call.doubt.is_some(),
            reasons: call.reasons.clone(),
            precheck: call.precheck().map(|it| it.result.clone()),
            flags,
            ungrounded: call.origins.iter().filter(|it| it.is_ungrounded()).map(|it| it.pointer.clone()).collect(),
            duplicate_of,
        },
        // After an approval, any refusal is worth an entry: it says why no run follows.
        Event::CallChecked { refusal: Some(refusal), .. }
            if refusal.check == Check::Deny || call.decided().is_some() =>
        {
            AuditFact::Refused { message: refusal.message }
        }
        Event::ExecutionStarted { warrant, .. } if warrant != Warrant::Free => {
            AuditFact::Started { target: call.card.as_ref().map(|it| it.target.clone()).unwrap_or_default(), warrant }
        }
        Event::ExecutionFinished { ending, result, may_have_acted, .. } => {
            AuditFact::Finished { ending, result, may_have_acted }
        }
        _ => return None,
    })
}

fn audit(tx: &Tx, session: &SessionId, turn: &Turn, asked: Asked, at: Millis, fact: AuditFact) -> Result<()> {
    let Asked { run, step, call } = asked;
    tx.add_to_audit(&AuditEntry {
        at,
        session: Some(session.clone()),
        call: Some(call.asked.id.clone()),
        tool: call.asked.name.clone(),
        agents: turn.chain(run, &step.agent),
        arguments: call.asked.arguments.clone(),
        edited_arguments: call.edited.clone(),
        fact,
    })
}
