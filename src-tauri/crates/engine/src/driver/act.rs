//! Acting: takes a call through the checks and the gate, to a person or to its start.

use std::sync::Arc;

use countersign_store::Durability;
use countersign_tools::{Cleared, Held, Observation, Requested, Screening, Tool, execute};
use countersign_types::{AskReason, CallId, Ending, Event, ModelCall, Precheck, Refusal, Result, ToolKind, shorten};

use super::gate::{Gatekeeper, append_about};
use super::{Done, Driver};
use crate::fold::{Call, Stage};

/// A precheck is read on a card.
const MAX_PRECHECK_BYTES: usize = 16 << 10;

/// A call's way past `deny` and its precheck, with the tool that it took that way for.
pub struct Screened {
    tool: Arc<Tool>,
    screening: Screening,
}

impl Driver {
    /// Checks a call against today's tools, also after an approval: the config may have changed since.
    pub(super) async fn advance(&mut self, id: CallId) -> Result<()> {
        let Some((run, agent)) = self.turn()?.find(&id).map(|it| (it.run.id.clone(), it.step.agent.clone())) else {
            return Ok(());
        };
        let Some((_, tools)) = self.equip(&run, &agent).await? else { return Ok(()) };
        let Some(call) = self.turn()?.call(&id).filter(|call| call.is_due()) else { return Ok(()) };
        let (is_new, asked) =
            (call.stage == Stage::Requested, ModelCall { arguments: call.arguments().into(), ..call.asked.clone() });
        let valid = match Requested::from(&asked).validate(&tools) {
            Ok(valid) => valid,
            Err(refusal) => return self.judge(&id, tools.get(&asked.name).map(|it| &**it), Some(refusal)),
        };
        let tool = valid.tool().clone();
        // A call that nothing can hold up has its check written with its start.
        if is_new && !tool.can_precheck() {
            self.judge(&id, Some(&tool), None)?;
        }
        if tool.precheck.is_none() {
            return self.gate(&id, Screened { tool, screening: valid.screen().await });
        }
        // A precheck takes time, which the reply's other calls must not lose.
        let dropped = self.drop_tasks.clone();
        self.screening.insert(id.clone());
        self.tasks.spawn(async move {
            let screening = dropped.run_until_cancelled(valid.screen()).await;
            Done::Screened(id, screening.map(|screening| Box::new(Screened { tool, screening })))
        });
        Ok(())
    }

    pub(super) fn gate(&mut self, id: &CallId, Screened { tool, screening }: Screened) -> Result<()> {
        let Screening { precheck, verdict } = screening;
        // Cleaned before it is cut, or the cut could leave half a secret that nothing would find.
        let redactor = self.context.secrets.redactor();
        let brief = |text: &str| shorten(&redactor.text(text), MAX_PRECHECK_BYTES).into_owned();
        let mut is_stale = false;
        if let Some(precheck) = precheck {
            // A diff is shown whole. Its tool keeps it within a limit.
            let result =
                if precheck.is_diff { redactor.text(&precheck.result).into() } else { brief(&precheck.result) };
            let seen = self.turn()?.call(id).and_then(Call::approved_precheck);
            is_stale = precheck.is_diff && seen.is_some_and(|seen| seen.result.lines().next() != result.lines().next());
            let precheck = Precheck { result, ..precheck };
            self.append_if_due(id, Event::Prechecked { call: id.clone(), precheck }, None)?;
        }
        let screened = match verdict {
            Ok(screened) => screened,
            Err(refusal) => {
                return self.judge(id, Some(&tool), Some(Refusal { message: brief(&refusal.message), ..refusal }));
            }
        };
        let approval = self.turn()?.call(id).and_then(|call| call.approval());
        let mut log = Gatekeeper { context: &self.context, journal: &mut self.journal };
        let cleared = match is_stale {
            true => Err(screened.ask_again(AskReason::FileChanged, &log)),
            false => screened.clear(approval.as_ref(), &mut log),
        };
        match cleared {
            // Its run has begun in the log, and the loop takes it from there.
            Ok(_) if tool.executor.kind() == ToolKind::Delegate => Ok(()),
            Ok(cleared) => {
                self.start(id.clone(), cleared, tool.each_time);
                Ok(())
            }
            Err(Held::Ask { reasons, origins }) => self.append_if_due(
                id,
                Event::ApprovalAsked { call: id.clone(), tool: tool.card(), reasons, origins },
                Some(&tool),
            ),
            Err(Held::Overtaken) => Ok(()),
            Err(Held::Unrecorded(error)) => Err(error),
        }
    }

    fn judge(&mut self, id: &CallId, tool: Option<&Tool>, refusal: Option<Refusal>) -> Result<()> {
        self.append_if_due(id, Event::CallChecked { call: id.clone(), tool: tool.map(Tool::card), refusal }, tool)
    }

    /// Appends an event about `tool`, unless a Stop has cancelled the call in the meantime.
    fn append_if_due(&mut self, id: &CallId, event: Event, tool: Option<&Tool>) -> Result<()> {
        self.journal.write(Durability::Crash, |log| append_about(log, id, event, tool))
    }

    /// Nothing is lost by ending a call that is meant to be repeated.
    fn start(&mut self, id: CallId, cleared: Cleared, is_repeatable: bool) {
        let (dropped, is_heard_out) = (self.drop_tasks.clone(), cleared.is_gated() && !is_repeatable);
        self.tasks.spawn(async move {
            let observation = tokio::select! {
                observation = execute(cleared) => observation,
                () = dropped.cancelled(), if !is_heard_out => {
                    Observation { ending: Ending::Failed, text: "It was stopped before it answered.".into(), images: vec![] }
                }
            };
            Done::Ran(id, observation)
        });
    }
}
