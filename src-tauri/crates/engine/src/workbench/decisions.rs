use countersign_store::Durability;
use countersign_tools::{Arguments, Registry, Requested, Screening, parse_arguments};
use countersign_types::view::EditPreview;
use countersign_types::{
    CallId, Decision, Error, ErrorCode, Event, Flaw, ModelCall, Precheck, Refusal, Result, Seq, SessionId, Signer,
};
use serde_json::Value;

use super::{Started, Workbench};
use crate::driver::Seat;
use crate::fold::{Call, Thread, Turn};
use crate::journal::Journal;
use crate::toolbox::{Situation, toolbox};
use crate::twins::{find_twin, twin_of};
use crate::view::precheck_view;
use crate::{lock, now};

const MAX_REASON_BYTES: usize = 16 << 10;

/// The last diff that was shown for an edit. Approving that edit is approving that diff.
pub(super) type Previewed = (CallId, Arguments, Precheck);

impl Workbench {
    /// Records a person's decision, and goes on. Of several at once, one wins and the others change nothing.
    ///
    /// `asked` is the question that the person saw. If the call has been asked anew since, nothing is decided.
    pub async fn decide(&self, id: &CallId, asked: Option<Seq>, decision: Decision) -> Result<Started> {
        // A no can be given whatever the state of the config.
        let config = self.context.config();
        if decision.is_yes() {
            config?;
        }
        let mut journal = self.journal_of(id)?;
        let (session, (turn, call)) = (journal.session.clone(), waiting(journal.turns().last(), id, asked, &decision)?);
        let (number, asked) = (turn.number, call.question());
        let decision = match decision {
            Decision::Reject { reason } => Decision::Reject { reason: tidy(reason)? },
            Decision::Edit { arguments } => self.accept_edit(&session, turn, call, &arguments).await?,
            other => other,
        };
        let seat = Seat::take(&self.context, &session)?;
        let last_turn = journal.write(Durability::PowerCut, |log| {
            let (turn, call) = waiting(log.turn(), id, asked, &decision)?;
            let duplicate_of = find_twin(log.tx, &session, turn, call)?.map(|twin| twin.call);
            let is_edited_so = |(call, seen, _): &Previewed| {
                call == id && matches!(&decision, Decision::Edit { arguments } if parse_arguments(arguments).as_ref() == Ok(seen))
            };
            if let Some((.., precheck)) = lock(&self.previewed).take_if(|it| is_edited_so(it)) {
                log.append(Event::Prechecked { call: id.clone(), precheck }, None)?;
            }
            log.append(Event::Decided { call: id.clone(), decision, by: self.signer(), duplicate_of }, None)?;
            log.tx.last_turn(&session)
        })?;
        // Settling an old call is no reason to start what a later turn has left.
        let task = (number == last_turn).then(|| seat.drive(Journal::of_session(&self.context, &session)));
        Ok(Started { session, turn: last_turn, task })
    }

    /// Why these arguments could not take the place of a waiting call's, by its schema. No precheck is run.
    pub async fn check_edit(&self, id: &CallId, arguments: &str) -> Result<Option<Refusal>> {
        let journal = self.journal_of(id)?;
        let (turn, call) = waiting(journal.turns().last(), id, None, &Decision::Edit { arguments: String::new() })?;
        let edit = ModelCall { arguments: arguments.into(), ..call.asked.clone() };
        Ok(Requested::from(&edit).validate(&self.tools_of(&journal.session, turn, call).await?).err())
    }

    /// As `check_edit`, and also runs the precheck and looks for a duplicate. Nothing is recorded.
    pub async fn preview_edit(&self, id: &CallId, arguments: &str) -> Result<EditPreview> {
        let journal = self.journal_of(id)?;
        let (turn, call) = waiting(journal.turns().last(), id, None, &Decision::Approve)?;
        let Screening { precheck, verdict } = self.screen_edit(&journal.session, turn, call, arguments).await?;
        let diff = precheck.clone().filter(|it| it.is_diff).zip(parse_arguments(arguments).ok());
        *lock(&self.previewed) = diff.map(|(diff, arguments)| (id.clone(), arguments, diff));
        let redactor = self.context.secrets.redactor();
        Ok(EditPreview {
            refusal: redactor.data(verdict.err())?,
            precheck: redactor.data(precheck)?.map(|it| precheck_view(it, now())),
            twin: self.read(|tx| twin_of(tx, &journal.session, turn, call, &[arguments]))?,
        })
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

    /// An edit meets all checks before it is recorded, so that a slip leaves the call waiting.
    async fn accept_edit(&self, session: &SessionId, turn: &Turn, call: &Call, arguments: &str) -> Result<Decision> {
        let edited = parse_arguments(arguments);
        if edited.is_ok() && edited == parse_arguments(call.arguments()) {
            return Ok(Decision::Approve);
        }
        if let Err(refusal) = self.screen_edit(session, turn, call, arguments).await?.verdict {
            return Err(self
                .context
                .clean(ErrorCode::Conflict.because(format!("The edit was not accepted. {}", refusal.cause()))));
        }
        Ok(Decision::Edit { arguments: Value::Object(edited.unwrap_or_default()).to_string() })
    }

    async fn screen_edit(&self, session: &SessionId, turn: &Turn, call: &Call, arguments: &str) -> Result<Screening> {
        let flaw = self.context.secrets.redactor().finds_any(arguments).then_some(Flaw::HeldSecret);
        let edit = ModelCall { arguments: arguments.into(), flaw, ..call.asked.clone() };
        Ok(match Requested::from(&edit).validate(&self.tools_of(session, turn, call).await?) {
            Ok(valid) => valid.screen().await,
            Err(refusal) => Screening { precheck: None, verdict: Err(refusal) },
        })
    }

    /// Those of the agent that asked for `call`.
    async fn tools_of(&self, session: &SessionId, turn: &Turn, call: &Call) -> Result<Registry> {
        let asked = turn
            .find(&call.asked.id)
            .and_then(|it| Some((it.step, Thread::of(std::slice::from_ref(turn), &it.run.id)?)));
        let (step, thread) = asked.ok_or_else(|| no_call(&call.asked.id))?;
        toolbox(
            self.context.clone(),
            self.context.config()?.agent(&step.agent)?.clone(),
            Situation::of(session, thread),
        )
        .await
    }

    fn journal_of(&self, call: &CallId) -> Result<Journal> {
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

fn no_call(id: &CallId) -> Error {
    ErrorCode::NotFound.because(format!("There is no call {id}."))
}

/// The call, if it can be decided in this way now.
fn waiting<'a>(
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
        (_, Decision::Edit { .. } | Decision::Allow) if call.doubt.is_some() => {
            "The call may have run already, so it can only be sent again as it was.".into()
        }
        (_, Decision::Allow) if call.card.as_ref().is_some_and(|card| card.each_time) => {
            "This tool asks each time, so it cannot be allowed for the session.".into()
        }
        _ if decision.is_yes() && turn.is_superseded() => {
            "A newer message has passed the call, so it cannot be sent again. Confirm it or reject it.".into()
        }
        _ => return Ok((turn, call)),
    };
    Err(ErrorCode::Conflict.because(why))
}
