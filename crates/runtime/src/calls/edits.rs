//! Finds out how a waiting call would fare with other arguments, or with its own as things are now.

use std::sync::Arc;

use countersign_config::ConfigFile;
use countersign_fold::Call;
use countersign_protocol::DuplicateView;
use countersign_tools::{
    Arguments, Evidence, Requested, Screened, Verdict, flags, judge, parse_arguments, precheck_changes,
};
use countersign_types::{CallError, CallId, Decision, ErrorCode, Flag, Precheck, Refusal, Result, SessionId, ToolCall};
use parking_lot::Mutex;
use serde_json::Value;

use super::gate::{find_duplicate, find_origins};
use super::recover::Reader;
use super::waiting::decidable;
use crate::journal::Journal;
use crate::toolbox::{ToolScope, Toolbox, Toolboxes};

pub struct Edits {
    reader: Reader,
    config: Arc<ConfigFile>,
    toolboxes: Toolboxes,
    /// The last precheck that a person was shown outside the log, with the call and the arguments that it was for.
    previewed: Mutex<Option<(CallId, Arguments, Precheck)>>,
}

/// The precheck, flags and duplicate that a call would have with arguments that pass all checks.
pub struct Preview {
    pub precheck: Option<Precheck>,
    pub flags: Vec<Flag>,
    pub duplicate: Option<DuplicateView>,
}

impl Edits {
    pub fn new(reader: Reader, config: Arc<ConfigFile>, toolboxes: Toolboxes) -> Self {
        Self { reader, config, toolboxes, previewed: Mutex::default() }
    }

    /// Says why these arguments would not match the tool's schema, if they would not. No precheck is run.
    pub async fn check(&self, id: &CallId, arguments: &str) -> Result<Option<Refusal>> {
        let journal = self.reader.journal_of(id)?;
        let (_, call) = decidable(journal.turns().last(), id, None, &Decision::Edit { arguments: String::new() })?;
        let toolbox = self.toolbox_for(&journal.session, call).await?;
        Ok(Requested::from(&call.with_arguments(arguments)).validate(&toolbox.tools).err())
    }

    /// Runs all checks and the precheck on these arguments, and works out the flags. Nothing is recorded.
    pub async fn preview(&self, id: &CallId, arguments: &str) -> Result<Result<Preview, Refusal>> {
        let journal = self.reader.journal_of(id)?;
        let session = &journal.session;
        let (turn, call) = decidable(journal.turns().last(), id, None, &Decision::Reject { reason: None })?;
        let screened = match self.screen(&self.toolbox_for(session, call).await?, call, arguments).await {
            Ok(screened) => screened,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let (whole_session, duplicate) = self.reader.read(|tx| {
            let duplicate = find_duplicate(tx, session, turn, call, &screened.tool().card(), arguments)?;
            Ok((Journal::of_session(&journal.database, session).read_in(tx)?, duplicate))
        })?;
        let config = self.config.current().ok();
        let origins = find_origins(config.as_deref(), whole_session.turns(), &screened, Some(arguments));
        let evidence = Evidence { origins, duplicate: duplicate.as_ref().map(Into::into), ..Evidence::default() };
        let reasons = if let Verdict::Ask(reasons) = judge(&screened, &evidence) { reasons } else { vec![] };

        let precheck = screened.precheck().cloned();
        let shown = parse_arguments(arguments).ok().zip(precheck.clone());
        *self.previewed.lock() = shown.map(|(arguments, precheck)| (id.clone(), arguments, precheck));
        Ok(Ok(Preview { precheck, flags: flags(&reasons, &evidence.origins), duplicate }))
    }

    /// The precheck that a person has just been shown for these arguments. Approving them approves that result.
    pub(super) fn take_previewed(&self, id: &CallId, arguments: &str) -> Option<Precheck> {
        let arguments = parse_arguments(arguments).ok()?;
        let (.., precheck) = self.previewed.lock().take_if(|(call, shown, _)| call == id && *shown == arguments)?;
        Some(precheck)
    }

    /// An edit must pass all checks before it is recorded, so that a typing error leaves the call waiting.
    ///
    /// Returns the decision to record, and the edit's precheck if the person need not be shown it.
    pub(super) async fn accept(
        &self,
        toolbox: &Toolbox,
        call: &Call,
        arguments: &str,
    ) -> Result<(Decision, Option<Precheck>)> {
        let edited = parse_arguments(arguments);
        if edited.is_ok() && edited == parse_arguments(call.arguments()) {
            return Ok((Decision::Approve, None));
        }
        let refused =
            |refusal: Refusal| ErrorCode::Conflict.because(format!("The edit was not accepted. {}", refusal.cause()));
        let screened = self.screen(toolbox, call, arguments).await.map_err(refused)?;
        let is_as_seen = |now: &Precheck| precheck_changes(call.precheck(), now, &call.changing_fields).is_none();
        let mut precheck = screened.precheck().filter(|it| !it.is_diff && !is_as_seen(it)).cloned();
        if precheck.is_some() {
            // If the unedited call still gets what the person saw, then only their own edit has changed the result.
            let unedited = self.screen(toolbox, call, call.arguments()).await;
            if !unedited.is_ok_and(|it| it.precheck().is_some_and(is_as_seen)) {
                precheck = None;
            }
        }
        Ok((Decision::Edit { arguments: Value::Object(edited.unwrap_or_default()).to_string() }, precheck))
    }

    /// Returns the tools of the agent that `call` belongs to.
    /// This fails if the server of the call's tool is unavailable.
    pub(super) async fn toolbox_for(&self, session: &SessionId, call: &Call) -> Result<Toolbox> {
        let config = self.config.current()?;
        let scope = ToolScope::of_session(session).for_one_tool(&call.tool);
        let toolbox = self.toolboxes.gather(&config, config.agent(&call.agent)?, scope).await?;
        toolbox.why_left_out(&call.tool).map_or(Ok(toolbox), Err)
    }

    /// Checks the arguments against the schema, the `deny` rule and the precheck. The error is the refusal.
    async fn screen(&self, toolbox: &Toolbox, call: &Call, arguments: &str) -> Result<Screened, Refusal> {
        let database = &self.reader.database;
        let error = database.redactor().finds_any(arguments).then_some(CallError::ContainsSecret);
        let valid = Requested::from(&ToolCall { error, ..call.with_arguments(arguments) }).validate(&toolbox.tools)?;
        let screened = valid.screen(|text| database.redactor().text(text).into()).await;
        match judge(&screened, &Evidence::default()) {
            Verdict::Refuse(refusal) => Err(refusal),
            _ => Ok(screened),
        }
    }
}
