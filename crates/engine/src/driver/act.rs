//! Acting: takes a call through its checks to the gate, and runs it if the gate lets it start.

use countersign_store::Durability;
use countersign_tools::{Cleared, Gate, Observation, Requested, Valid, execute};
use countersign_types::{CallId, Ending, ModelCall, Result, Seq, ToolKind};

use super::observe::recover_all_orphans;
use super::{Done, Driver, POLL};
use crate::fold::Stage;
use crate::gate::{self, Prepared};

impl Driver {
    /// Checks a call against today's tools, also after an approval: the config may have changed since.
    pub(super) async fn advance(&mut self, id: CallId) -> Result<()> {
        let Some(asked) = self.turn()?.find(&id) else { return Ok(()) };
        let (run, agent, name) = (asked.run.id.clone(), asked.step.agent.clone(), asked.call.asked.name.clone());
        self.list_anew_once(asked.step.request, &name);
        let Some((_, toolbox)) = self.equip(&run, &agent).await? else { return Ok(()) };
        let Some(call) = self.turn()?.call(&id).filter(|call| call.is_due()) else { return Ok(()) };
        let is_approved = call.stage == Stage::Approved;
        let asked = ModelCall { arguments: call.arguments().into(), ..call.asked.clone() };
        // This may not be the process that took the approval. The approval is kept for when a person tries again.
        if is_approved && let Some(Err(error)) = self.unless_stopped(toolbox.check_ready(&name)).await? {
            return self.fail(error);
        }
        match Requested::from(&asked).validate(&toolbox.tools) {
            Ok(valid) if valid.tool().policy.precheck.is_some() => self.spawn_precheck(valid, is_approved),
            Ok(valid) => self.pass_gate(Prepared { screened: valid.screen(str::to_owned).await, quiet_since: None }),
            Err(refusal) => {
                let tool = toolbox.tools.get(&name).map(|it| &**it);
                self.journal.write(Durability::Crash, |log| gate::record_refusal(log, &id, tool, refusal))
            }
        }
    }

    /// A server may change a tool without a word, so a reply's calls are judged by a list that is newer than the reply.
    fn list_anew_once(&mut self, request: Seq, tool: &str) {
        if let Some(server) = tool.split_once("__").and_then(|(server, _)| self.context.servers.known(server))
            && self.listed_for.insert(server.name.clone(), request) != Some(request)
        {
            server.forget_list();
        }
    }

    /// A precheck takes time, which the reply's calls of other tools must not lose.
    fn spawn_precheck(&mut self, valid: Valid, is_approved: bool) -> Result<()> {
        let (id, tool) = (valid.id().clone(), valid.tool().clone());
        self.journal.write(Durability::Crash, |log| gate::record_valid(log, &id, &tool))?;
        let (quiet_since, allowance) = self
            .context
            .store
            .read(|tx| Ok((tx.quiet_since(&tool.name)?, tx.allowance(&self.journal.session, &tool.name)?)))?;
        // This only spares prechecks. The gate itself starts no call on one that is out of date.
        let may_start = is_approved || allowance.is_some() || !matches!(tool.policy.gate, Gate::Always);
        let takes_its_turn = tool.policy.runs_one_at_a_time() && may_start;
        if takes_its_turn {
            self.taking_turns.insert(id.clone(), tool.name.clone());
        }
        let (context, dropped) = (self.context.clone(), self.drop_tasks.clone());
        self.screening.insert(id.clone());
        self.tasks.spawn(async move {
            let prepare = async {
                if takes_its_turn && quiet_since.is_none() {
                    tokio::time::sleep(POLL).await;
                    // The call that is waited for may have lost its process.
                    recover_all_orphans(&context);
                    return None;
                }
                let screened = valid.screen(|text| context.secrets.redactor().text(text).into()).await;
                Some(Box::new(Prepared { screened, quiet_since }))
            };
            Done::Screened(id, dropped.run_until_cancelled(prepare).await.flatten())
        });
        Ok(())
    }

    pub(super) fn after_precheck(&mut self, id: &CallId, prepared: Option<Box<Prepared>>) -> Result<()> {
        self.screening.remove(id);
        prepared.map_or(Ok(()), |prepared| self.pass_gate(*prepared))?;
        if !self.turn()?.call(id).is_some_and(|call| call.is_running()) {
            self.taking_turns.remove(id);
        }
        Ok(())
    }

    fn pass_gate(&mut self, prepared: Prepared) -> Result<()> {
        let (id, tool) = (prepared.screened.id().clone(), prepared.screened.tool().clone());
        let is_free = !tool.is_gated() && self.turn()?.call(&id).is_some_and(|call| !call.is_gated);
        let config = if is_free { None } else { self.context.config().ok() };
        let origins = gate::origins(config.as_deref(), self.journal.turns(), &prepared.screened, None);
        let durability = if is_free { Durability::Crash } else { Durability::PowerCut };
        match self.journal.write(durability, |log| gate::pass(log, prepared, origins))? {
            // A delegate's run has begun in the log, and the loop takes it from there.
            Some(cleared) if tool.executor.kind() != ToolKind::Delegate => self.spawn_call(id, cleared),
            _ => {}
        }
        Ok(())
    }

    /// Runs the call in the background. Stop interrupts it only if it is safe to repeat. Otherwise its answer is awaited.
    fn spawn_call(&mut self, id: CallId, cleared: Cleared) {
        let (dropped, can_interrupt) = (self.drop_tasks.clone(), cleared.is_safe_to_repeat());
        self.tasks.spawn(async move {
            let observation = tokio::select! {
                observation = execute(cleared) => observation,
                () = dropped.cancelled(), if can_interrupt => {
                    Observation::new(Ending::Failed, "It was stopped before it answered.")
                }
            };
            Done::Ran(id, observation)
        });
    }
}
