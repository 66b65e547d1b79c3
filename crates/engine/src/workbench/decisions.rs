use countersign_store::Durability;
use countersign_types::{CallId, Decision, Error, ErrorCode, Event, Precheck, Result, Seq, SessionId, Signer};

use super::{Started, Workbench};
use crate::driver::Seat;
use crate::fold::{Call, Turn};
use crate::gate::duplicate_of_waiting;
use crate::journal::Journal;

const MAX_REASON_BYTES: usize = 16 << 10;

impl Workbench {
    /// Records a person's decision, and goes on. Of several at once, one wins and the others change nothing.
    ///
    /// `asked` is the question that the person saw. If the call has been asked anew since, nothing is decided.
    pub async fn decide(&self, id: &CallId, asked: Option<Seq>, decision: Decision) -> Result<Started> {
        // A no can be given whatever the state of the config.
        self.context.learn_secrets().await;
        let mut journal = self.journal_of(id)?;
        let (session, (turn, call)) = (journal.session.clone(), waiting(journal.turns().last(), id, asked, &decision)?);
        let (number, asked) = (turn.number, call.question());
        let (decision, precheck) = match decision {
            Decision::Reject { reason } => (Decision::Reject { reason: tidy(reason)? }, None),
            Decision::Confirm => (Decision::Confirm, None),
            yes => self.accept_yes(&session, turn, call, yes).await?,
        };
        let seat = Seat::take(&self.context, &session)?;
        let last_turn = journal.write(Durability::PowerCut, |log| {
            let (turn, call) = waiting(log.turn(), id, asked, &decision)?;
            let duplicate = duplicate_of_waiting(log.tx, &session, turn, call)?;
            let (flags, duplicate_of) = (call.flags(duplicate.as_ref().map(Into::into)), duplicate.map(|it| it.call));
            if let Some(precheck) = precheck {
                log.append(Event::Prechecked { call: id.clone(), precheck }, None)?;
            }
            log.append(Event::Decided { call: id.clone(), decision, by: self.signer(), duplicate_of, flags }, None)?;
            log.tx.last_turn(&session)
        })?;
        // Settling an old call is no reason to start what a later turn has left.
        let task = (number == last_turn).then(|| seat.drive(Journal::of_session(&self.context, &session)));
        Ok(Started { session, turn: last_turn, task })
    }

    /// Refuses a yes that would be spent on a call that cannot be sent. Returns it as it is to be recorded, with the
    /// precheck that it rests on if that is not the one in the log.
    async fn accept_yes(
        &self,
        session: &SessionId,
        turn: &Turn,
        call: &Call,
        decision: Decision,
    ) -> Result<(Decision, Option<Precheck>)> {
        let still_waits = |error: Error| {
            self.context
                .clean(error.code.because(format!("The call still waits, since it cannot be sent now. {error}")))
        };
        self.context.policy_log.notice(&self.context, &self.context.config()?, None)?;
        let toolbox = self.toolbox_for(session, turn, call).await.map_err(still_waits)?;
        toolbox.check_ready(&call.asked.name).await.map_err(still_waits)?;
        let (decision, of_edit) = match decision {
            Decision::Edit { arguments } => self.accept_edit(&toolbox, call, &arguments).await?,
            Decision::Allow if !call.can_be_allowed() => (Decision::Approve, None),
            other => (other, None),
        };
        let arguments = if let Decision::Edit { arguments } = &decision { arguments } else { call.arguments() };
        let precheck = self.take_previewed(&call.asked.id, arguments).or(of_edit);
        Ok((decision, precheck))
    }

    /// From now on, the tool's calls in this session are asked about again.
    pub fn end_allowance(&self, session: &SessionId, tool: &str) -> Result<()> {
        Journal::of_turn(&self.context, session, self.last_turn(session)?).write(Durability::PowerCut, |log| {
            if log.tx.allowance(session, tool)?.is_some() {
                log.append(Event::AllowanceEnded { tool: tool.into(), by: self.signer() }, None)?;
            }
            Ok(())
        })
    }

    pub(super) fn journal_of(&self, call: &CallId) -> Result<Journal> {
        let row = self.read(|tx| tx.call(call))?;
        let mut journal = Journal::of_turn(&self.context, &row.session, row.turn);
        journal.refresh().map(|()| journal)
    }

    pub(super) fn signer(&self) -> Signer {
        Signer { user: whoami::username(), front_end: self.context.front_end }
    }
}

fn tidy(reason: Option<String>) -> Result<Option<String>> {
    if reason.as_ref().is_some_and(|it| it.len() > MAX_REASON_BYTES) {
        return Err(
            ErrorCode::Usage.because(format!("The reason is over the limit of {} KiB.", MAX_REASON_BYTES >> 10))
        );
    }
    Ok(reason.map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()))
}

pub(super) fn no_call(id: &CallId) -> Error {
    ErrorCode::NotFound.because(format!("There is no call {id}."))
}

/// The call, if it can be decided in this way now.
pub(super) fn waiting<'a>(
    turn: Option<&'a Turn>,
    id: &CallId,
    asked: Option<Seq>,
    decision: &Decision,
) -> Result<(&'a Turn, &'a Call)> {
    let Some((turn, call)) = turn.and_then(|turn| Some((turn, turn.call(id)?))) else {
        return Err(no_call(id));
    };
    let why = match (call.question(), decision) {
        (None, _) => {
            format!("The call does not wait for a decision: it is {}.", call.outcome().name().replace('_', " "))
        }
        (now, _) if asked.is_some() && asked != now => {
            "The call has moved on since you saw it. Look at it again.".into()
        }
        (_, Decision::Confirm) if call.doubt.is_none() => {
            "The call has not run, so there is nothing to confirm.".into()
        }
        (_, Decision::Resend) if call.doubt.is_none() => {
            "The call has not been sent, so it cannot be sent again. Approve it or reject it.".into()
        }
        _ if decision.is_yes() && turn.is_superseded() => {
            "A newer message has passed the call, so it cannot be sent again. Confirm it or reject it.".into()
        }
        (_, Decision::Approve | Decision::Edit { .. } | Decision::Allow) if call.doubt.is_some() => format!(
            "The call may have run already, so nothing was sent. If it did happen, confirm it. If you are sure that it \
             did not, send it again as it was with: countersign resend {id}"
        ),
        (_, Decision::Allow) if call.card.as_ref().is_some_and(|card| card.each_time) => {
            "This tool asks each time, so it cannot be allowed for the session.".into()
        }
        _ => return Ok((turn, call)),
    };
    Err(ErrorCode::Conflict.because(why))
}
