//! What a waiting call would meet with other arguments, or with its own as things are now.

use countersign_tools::{
    Arguments, Evidence, Requested, Screened, Verdict, flags, judge, parse_arguments, precheck_changes,
};
use countersign_types::view::EditPreview;
use countersign_types::{CallId, Decision, ErrorCode, Flaw, ModelCall, Precheck, Refusal, Result, SessionId};
use serde_json::Value;

use super::Workbench;
use super::decisions::{no_call, waiting};
use crate::fold::{Call, Turn};
use crate::gate::{find_duplicate, origins};
use crate::journal::Journal;
use crate::toolbox::{Situation, Toolbox};
use crate::view::precheck_view;
use crate::{lock, now};

/// The last precheck that a person was shown outside the log, with the call and the arguments that it was for.
pub(super) type Previewed = (CallId, Arguments, Precheck);

impl Workbench {
    /// Why these arguments could not take the place of a waiting call's, by its schema. No precheck is run.
    pub async fn check_edit(&self, id: &CallId, arguments: &str) -> Result<Option<Refusal>> {
        let journal = self.journal_of(id)?;
        let (turn, call) = waiting(journal.turns().last(), id, None, &Decision::Edit { arguments: String::new() })?;
        let edit = ModelCall { arguments: arguments.into(), ..call.asked.clone() };
        Ok(Requested::from(&edit).validate(&self.toolbox_for(&journal.session, turn, call).await?.tools).err())
    }

    /// As `check_edit`, and also runs the precheck and works out the flags. Nothing is recorded.
    pub async fn preview_edit(&self, id: &CallId, arguments: &str) -> Result<EditPreview> {
        let journal = self.journal_of(id)?;
        let (session, turn) = (&journal.session, journal.turns().last());
        let (turn, call) = waiting(turn, id, None, &Decision::Reject { reason: None })?;
        let redactor = self.context.secrets.redactor();
        let screened = match self.screen(&self.toolbox_for(session, turn, call).await?, call, arguments).await {
            Ok(screened) => screened,
            Err(refusal) => {
                return Ok(EditPreview { refusal: Some(redactor.data(refusal)?), ..EditPreview::default() });
            }
        };
        let (whole, duplicate) = self.read(|tx| {
            let duplicate = find_duplicate(tx, session, turn, call, &screened.tool().card(), arguments)?;
            Ok((Journal::of_session(&self.context, session).read_in(tx)?, duplicate))
        })?;
        let origins = origins(self.context.config().ok().as_deref(), whole.turns(), &screened, Some(arguments));
        let evidence = Evidence { origins, duplicate: duplicate.as_ref().map(Into::into), ..Evidence::default() };
        let reasons = if let Verdict::Ask(reasons) = judge(&screened, &evidence) { reasons } else { vec![] };

        let precheck = screened.precheck().cloned();
        *lock(&self.previewed) =
            precheck.clone().zip(parse_arguments(arguments).ok()).map(|(it, of)| (id.clone(), of, it));
        Ok(EditPreview {
            refusal: None,
            precheck: precheck.map(|it| precheck_view(it, now())),
            flags: redactor.data(flags(&reasons, &evidence.origins))?,
            duplicate,
        })
    }

    /// The precheck that a person has just been shown for these arguments. Approving them is approving that.
    pub(super) fn take_previewed(&self, id: &CallId, arguments: &str) -> Option<Precheck> {
        let is_for_these =
            |(call, seen, _): &mut Previewed| call == id && parse_arguments(arguments).as_ref() == Ok(seen);
        lock(&self.previewed).take_if(is_for_these).map(|(.., precheck)| precheck)
    }

    /// An edit meets all checks before it is recorded, so that a slip leaves the call waiting.
    ///
    /// Returns the decision to record, and the edit's precheck if the person need not be shown it.
    pub(super) async fn accept_edit(
        &self,
        toolbox: &Toolbox,
        call: &Call,
        arguments: &str,
    ) -> Result<(Decision, Option<Precheck>)> {
        let edited = parse_arguments(arguments);
        if edited.is_ok() && edited == parse_arguments(call.arguments()) {
            return Ok((Decision::Approve, None));
        }
        let screened = self.screen(toolbox, call, arguments).await.map_err(|refusal| {
            self.context.clean(ErrorCode::Conflict.because(format!("The edit was not accepted. {}", refusal.cause())))
        })?;
        let is_as_seen = |now: &Precheck| precheck_changes(call.precheck(), now, &call.changing_fields).is_none();
        let mut precheck = screened.precheck().filter(|it| !it.is_diff && !is_as_seen(it)).cloned();
        if precheck.is_some() {
            // If the unedited call still gets what the person saw, then only their own edit has changed the result.
            let unedited = self.screen(toolbox, call, call.arguments()).await;
            precheck = precheck.filter(|_| unedited.is_ok_and(|it| it.precheck().is_some_and(is_as_seen)));
        }
        Ok((Decision::Edit { arguments: Value::Object(edited.unwrap_or_default()).to_string() }, precheck))
    }

    /// The error is what the call would be refused for, by its schema, a `deny` rule or its precheck.
    async fn screen(&self, toolbox: &Toolbox, call: &Call, arguments: &str) -> Result<Screened, Refusal> {
        let flaw = self.context.secrets.redactor().finds_any(arguments).then_some(Flaw::HeldSecret);
        let edit = ModelCall { arguments: arguments.into(), flaw, ..call.asked.clone() };
        let valid = Requested::from(&edit).validate(&toolbox.tools)?;
        let screened = valid.screen(|text| self.context.secrets.redactor().text(text).into()).await;
        if let Verdict::Refuse(refusal) = judge(&screened, &Evidence::default()) { Err(refusal) } else { Ok(screened) }
    }

    /// The tools of the agent that asked for `call`. It fails if the server of that call's tool cannot be had.
    pub(super) async fn toolbox_for(&self, session: &SessionId, turn: &Turn, call: &Call) -> Result<Toolbox> {
        let asked = turn.find(&call.asked.id).ok_or_else(|| no_call(&call.asked.id))?;
        let config = self.context.config()?;
        let situation = Situation::of_one_call(session, &call.asked.name);
        let toolbox = Toolbox::gather(&config, &self.context, config.agent(&asked.step.agent)?, situation).await?;
        toolbox.why_left_out(&call.asked.name).map_or(Ok(toolbox), Err)
    }
}
