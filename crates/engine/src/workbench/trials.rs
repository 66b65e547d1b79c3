//! Asking a request again, and replaying a conversation, with an agent that has been changed. No tool runs.

use std::collections::HashMap;
use std::time::Instant;

use countersign_tools::{Requested, parse_arguments};
use countersign_types::view::{Replay, ReplayedTurn, Sample, TriedCall, Update, Variant};
use countersign_types::{Error, ErrorCode, Event, ModelCall, Outcome, Result, Seq, SessionId, ToolKind};
use serde_json::Value;

use super::Workbench;
use super::traces::sent;
use crate::driver::render;
use crate::fold::{Call, Thread, Turn, Turns};
use crate::toolbox::{Situation, toolbox};
use crate::trial::{Recording, Trial, Wanted, pair};
use crate::view::{Pricing, parsed};

impl Workbench {
    /// The agent as it is now, with each part set. It starts the agent's MCP servers, to list their tools.
    pub async fn variant_of(&self, agent: &str) -> Result<Variant> {
        let agent = self.context.config()?.agent(agent)?.clone();
        let tools = toolbox(self.context.clone(), agent.clone(), Situation::outside_a_session()).await?;
        self.context.secrets.redactor().data(Variant {
            agent: agent.name.clone(),
            model: Some(agent.model_choice()),
            instructions: Some(agent.instructions.clone()),
            descriptions: agent.specs(&tools).into_iter().map(|it| (it.name, it.description)).collect(),
        })
    }

    /// Saves what a variant changes in its agent. A description holds for that agent alone.
    pub async fn apply_variant(&self, variant: &Variant) -> Result<()> {
        let (now, config) = (self.variant_of(&variant.agent).await?, self.context.config()?.varied(variant)?);
        let (agent, table) = (config.agent(&variant.agent)?, ["agents", variant.agent.as_str()]);
        self.edit_config(|file| {
            if variant.model.is_some() && variant.model != now.model {
                file.set(&table, "provider", agent.author().provider);
                file.set(&table, "model", agent.provider.as_ref().map(|_| &agent.model));
                file.set(&table, "web_search", agent.options.web_search.then_some(true));
            }
            if variant.instructions.is_some() && variant.instructions != now.instructions {
                file.set(&table, "instructions", &agent.instructions);
            }
            for (tool, description) in
                variant.descriptions.iter().filter(|(tool, it)| now.descriptions.get(*tool) != Some(it))
            {
                file.set(&["agents", &variant.agent, "descriptions"], tool, description);
            }
            Ok(())
        })
    }

    /// One new reply to the conversation as it stood at `request`. Its calls are validated, and no more.
    pub async fn sample(&self, session: &SessionId, request: Seq, variant: &Variant) -> Result<Sample> {
        let (sent, records) = self.read(|tx| Ok((sent(tx, session, request)?, tx.events_after(session, 0)?)))?;
        let turns: Turns = records.into_iter().take_while(|it| it.seq < request).collect();
        let thread = Thread::of(&turns, &sent.run)
            .filter(|_| matches!(sent.event, Event::RequestSent { is_summary: false, .. }));
        let thread =
            thread.ok_or_else(|| ErrorCode::Usage.because("A request for a summary cannot be asked again."))?;
        let agent = self.context.config()?.varied(variant)?.agent(&variant.agent)?.clone();
        let provider = agent
            .provider
            .as_ref()
            .ok_or_else(|| ErrorCode::Usage.because("The rehearsal is not a model. Choose a real one."))?;
        let tools = toolbox(self.context.clone(), agent.clone(), Situation::of(session, thread).without_cue()).await?;
        let endpoint = self.context.keys.endpoint(provider).await?;
        let (mut request, _) = render(&self.context, thread, &agent, &agent.specs(&tools), &endpoint, &agent.author())?;
        request.body = self.context.secrets.redactor().request(&request.body);

        let mut tries = 0;
        let (reply, start) = loop {
            let start = Instant::now();
            tries += 1;
            match self.context.client()?.send(&endpoint, &request, &mut |_| {}).await.result {
                Ok(reply) => break (self.context.secrets.redactor().data(reply)?, start),
                Err(failure) => {
                    tokio::time::sleep(
                        failure.wait_before_retry(tries).ok_or_else(|| self.context.clean(failure.error))?,
                    )
                    .await
                }
            }
        };
        let tried = |call: &ModelCall| TriedCall {
            agent: agent.name.clone(),
            tool: call.name.clone(),
            arguments: call.arguments.clone(),
            fields: parsed(&call.arguments),
            fault: Requested::from(call).validate(&tools).err().map(|it| it.cause().into()),
            outcome: None,
        };
        Ok(Sample {
            calls: reply.calls.iter().map(tried).collect(),
            signature: signature(&reply.calls),
            duration_ms: start.elapsed().as_millis() as i64,
            usd: reply
                .usage
                .and_then(|usage| Pricing(self.context.config().ok()).usd(&provider.name, &agent.model, &usage)),
            usage: reply.usage,
            text: reply.text,
        })
    }

    /// Sends a session's messages again. `job` names it in the updates on its progress, and for [`Self::cancel`].
    pub async fn replay(&self, job: &str, session: &SessionId, variant: &Variant) -> Result<Replay> {
        let (recorded, whole) = self.recorded(session)?;
        let recordings = recorded
            .iter()
            .flat_map(|turn| turn.calls().map(move |it| (turn.number, it.call)))
            .filter_map(|(turn, call)| {
                let wanted = Wanted::Recorded(turn, parse_arguments(&call.asked.arguments).ok()?.into());
                Some(Recording {
                    tool: call.asked.name.clone(),
                    wanted,
                    ends_turn: !call.was_answered(),
                    result: recording(call, &whole, &call.detail)?,
                })
            });
        let (mut trial, cancel) =
            (Trial::begin(&self.context, variant, recordings.collect())?, self.context.jobs.begin(job));
        let (mut turns, mut stopped) = (vec![], None);
        for turn in recorded.iter() {
            self.context.updates.send(Update::Job {
                job: job.into(),
                done: turns.len() as u32,
                total: recorded.len() as u32,
            });
            let Some(ending) =
                cancel.run_until_cancelled(trial.say(turn.message(), turn.cue.as_ref())).await.transpose()?
            else {
                stopped = Some("It was cancelled.".into());
                break;
            };
            turns.extend(trial.turns().last().map(|replayed| side_by_side(turn, replayed)));
            stopped = ending.map(|it| it.sentence(trial.turns()));
            if stopped.is_some() {
                break;
            }
        }
        let same = stopped.is_none() && turns.iter().flat_map(|it| &it.calls).all(|pair| pair.same);
        Ok(Replay { same, stopped, turns, spend: trial.spend()? })
    }

    /// Ends a replay or a suite, which then returns what it has.
    pub fn cancel(&self, job: &str) {
        self.context.jobs.cancel(job);
    }

    /// A session's turns, and the whole of each result that was cut, by its event.
    pub(super) fn recorded(&self, session: &SessionId) -> Result<(Turns, HashMap<Seq, String>)> {
        self.read(|tx| {
            let turns: Turns = tx.session(session).and_then(|_| tx.events_after(session, 0))?.into_iter().collect();
            let cut = turns.iter().flat_map(Turn::calls).filter(|it| it.call.is_cut).filter_map(|it| it.call.result_at);
            let whole =
                cut.map(|seq| Ok::<_, Error>((seq, tx.payload(seq)?.unwrap_or_default()))).collect::<Result<_>>()?;
            Ok((turns, whole))
        })
    }
}

/// What can stand in for a call. `told` is what to give for one that ran, unless that was cut.
pub(super) fn recording(call: &Call, whole: &HashMap<Seq, String>, told: &str) -> Option<Result<String, String>> {
    let only_steers = matches!(call.kind(), Some(ToolKind::Delegate | ToolKind::Handoff | ToolKind::Plan));
    match call.outcome() {
        _ if call.is_barred() || only_steers => None,
        _ if call.detail.is_empty() => Some(Err("It had not run when the conversation was recorded.".into())),
        Outcome::Executed => Some(Ok(call.result_at.and_then(|seq| whole.get(&seq)).map_or(told, |it| it).into())),
        _ => Some(Err(call.detail.trim_start_matches(Call::FAILED).into())),
    }
}

fn side_by_side(recorded: &Turn, replayed: &Turn) -> ReplayedTurn {
    let last_words = |turn: &Turn| {
        turn.root().replies().filter_map(|it| it.reply()).map(|it| it.text.clone()).rfind(|it| !it.is_empty())
    };
    ReplayedTurn {
        number: recorded.number,
        message: recorded.message().into(),
        recorded_text: last_words(recorded).unwrap_or_default(),
        replayed_text: last_words(replayed).unwrap_or_default(),
        calls: pair(recorded, replayed),
    }
}

fn signature(calls: &[ModelCall]) -> String {
    let line = |call: &ModelCall| {
        let mut arguments =
            parse_arguments(&call.arguments).map_or_else(|_| call.arguments.as_str().into(), Value::Object);
        arguments.sort_all_objects();
        format!("{} {arguments}", call.name)
    };
    let mut lines: Vec<_> = calls.iter().map(line).collect();
    lines.sort();
    lines.join("\n")
}
