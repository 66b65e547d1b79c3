//! Reasoning: asks a run's model for its next reply, or first for a summary if the run has outgrown its window.

use std::sync::Arc;
use std::time::Duration;

use countersign_providers::{Client, Endpoint, Prompt, prepare};
use countersign_types::{
    Author, ErrorCode, Event, Message, ModelOptions, REHEARSAL, Result, RunId, Seq, StopCause, ToolSpec,
};

use super::exchange::{Asking, Purpose};
use super::limits::limit_reached;
use super::render::render;
use super::{Done, Driver};
use crate::config::Agent;
use crate::desk::{REHEARSAL_MODEL, rehearsal};
use crate::fold::Thread;
use crate::summary::{self, Room, goal, next_part, used_tokens};
use crate::view::Pricing;
use crate::{now, windows};

/// A clock that was set back must not stretch a wait.
const MAX_RETRY_WAIT: Duration = Duration::from_secs(125);

/// Each halves what is sent, so a request that still overflows cannot be mended by a summary.
const MAX_OVERFLOWS: u32 = 5;

/// What a summary is sized for when it is asked for by hand, and the window is not known.
const ASSUMED_WINDOW: u64 = 32_000;

/// A model, ready to be asked.
pub(super) struct Line {
    pub client: Client,
    pub endpoint: Endpoint,
}

impl Driver {
    pub(super) async fn ask_model(&mut self, id: &RunId) -> Result<()> {
        if self.context.trial.as_ref().is_some_and(|(_, stand_ins)| stand_ins.is_turn_over()) {
            return self.append(id, Event::Stopped { cause: StopCause::Stop }, None);
        }
        let run = self.thread(id)?.run;
        if let Some(at) = run.tries.retry_at.filter(|at| self.waited.get(id) != Some(at)) {
            self.wait_for_retry(id.clone(), at);
            return Ok(());
        }
        let Some((agent, toolbox)) = self.equip(id, &run.agent.clone()).await? else { return Ok(()) };
        let (tools, turn, run) = (agent.specs(&toolbox.tools), self.turn()?, self.thread(id)?.run);
        if !run.wants_summary {
            let lead =
                if turn.agent == agent.name { agent.clone() } else { self.agent(&turn.agent).unwrap_or(agent.clone()) };
            let counts_cost = lead.limits.max_message_usd.or(agent.limits.max_message_usd).is_some();
            let pricing = Pricing(counts_cost.then(|| self.context.config().ok()).flatten());
            if let Some(error) = limit_reached(turn, run, [&lead, &agent], &pricing) {
                return self.fail(error);
            } else if turn.replies >= lead.limits.max_steps {
                return self.append(id, Event::StepLimitReached { steps: turn.replies }, None);
            } else if agent.provider.is_none() || self.thread(id)?.cue().is_some() {
                return self.rehearse(id, agent, &tools);
            }
        }
        let Some(line) = self.connect(id, &agent).await? else { return Ok(()) };
        let window = windows::window(&self.context, &agent)?;
        self.windows.insert(agent.name.clone(), window);
        let thread = self.thread(id)?;
        let room = agent.room(window.unwrap_or(ASSUMED_WINDOW), &tools);
        let used = used_tokens(thread, &agent.author(), room.fixed_tokens, window);
        match summary_goal(thread, room, window.is_some() && used > room.limit()) {
            Some(goal) => self.summarize(id, agent, line, room, goal),
            None if thread.run.wants_summary => self.append(id, Event::SummaryDropped, None),
            None => {
                let (request, carries_state) =
                    render(&self.context, thread, &agent, &tools, &line.endpoint, &agent.author())?;
                // The window may turn out to be any size, so all that counts is that something is left to summarize.
                let can_shrink = thread.run.tries.overflows < MAX_OVERFLOWS
                    && smaller(thread, Room { window: windows::SMALLEST, ..room }, 0).is_some();
                let (author, offers_tools) = (agent.author(), !tools.is_empty());
                let purpose = Purpose::Step { offers_tools, carries_state, carries_format: request.has_answer_format };
                self.send(Asking { run: id.clone(), agent, author, purpose, can_shrink, tokens: used }, line, request)
            }
        }
    }

    fn wait_for_retry(&mut self, run: RunId, at: i64) {
        let (wait, dropped) =
            (Duration::from_millis((at - now()).max(0) as u64).min(MAX_RETRY_WAIT), self.drop_tasks.clone());
        self.asking.insert(run.clone());
        self.tasks.spawn(async move {
            dropped.run_until_cancelled(tokio::time::sleep(wait)).await;
            Done::Waited(run, at)
        });
    }

    /// `None` if the turn has been stopped or has failed.
    async fn connect(&mut self, run: &RunId, agent: &Agent) -> Result<Option<Line>> {
        let (context, is_first_request) = (self.context.clone(), !self.previous.contains_key(run));
        let connect = async {
            let provider =
                agent.provider.as_ref().ok_or_else(|| ErrorCode::Usage.because("The rehearsal cannot summarize."))?;
            let (client, endpoint) = (context.client()?.clone(), context.keys.endpoint(provider).await?);
            let is_local = provider.preset.is_some_and(|preset| !preset.needs_key);
            // A local server's window is its own setting, and asking it costs nothing.
            if is_local && is_first_request && windows::window(&context, agent)?.is_none() {
                let models = client.models(&endpoint).await.unwrap_or_default();
                let own =
                    models.iter().find(|it| it.id == agent.model || models.len() == 1).and_then(|it| it.context_window);
                own.map_or(Ok(()), |tokens| windows::learn(&context, agent, tokens))?;
            }
            Ok(Line { client, endpoint })
        };
        match self.unless_stopped(connect).await? {
            Some(Err(error)) => self.fail(error).map(|()| None),
            line => line.transpose(),
        }
    }

    fn summarize(&mut self, run: &RunId, agent: Arc<Agent>, line: Line, room: Room, goal: Seq) -> Result<()> {
        let thread = self.thread(run)?;
        let overflows = thread.run.tries.overflows;
        let part = next_part(thread, goal, room, overflows.saturating_sub(1));
        let options = &ModelOptions { max_output_tokens: Some(part.max_output_tokens), ..ModelOptions::default() };
        let (model, history, instructions) = (&agent.model, &[Message::User(&part.text)], summary::INSTRUCTIONS);
        let request =
            prepare(&line.endpoint, &Prompt { model, instructions, tools: &[], history, options, answer: None });
        let (author, can_shrink, tokens) = (agent.author(), overflows < MAX_OVERFLOWS, summary::estimate(&part.text));
        let purpose = Purpose::Summary { part, window: room.window };
        self.send(Asking { run: run.clone(), agent, author, purpose, can_shrink, tokens }, line, request)
    }

    /// The request is rendered and kept as for a real model, and sent nowhere.
    fn rehearse(&mut self, run: &RunId, agent: Arc<Agent>, tools: &[ToolSpec]) -> Result<()> {
        let (endpoint, thread) = (rehearsal::endpoint(), self.thread(run)?);
        let author = Author { provider: REHEARSAL.into(), format: endpoint.format, model: REHEARSAL_MODEL.into() };
        let (request, _) = render(&self.context, thread, &agent, tools, &endpoint, &author)?;
        let reply = rehearsal::reply(thread.cue(), thread.run);
        let purpose =
            Purpose::Step { offers_tools: thread.cue().is_some(), carries_state: false, carries_format: false };
        let asking = Asking { run: run.clone(), agent, author, purpose, can_shrink: false, tokens: 0 };
        self.exchange(asking, request, move |_, live| Box::pin(rehearsal::speak(reply, |delta| live.add(delta))))
    }
}

/// Up to where to summarize now, if at all.
fn summary_goal(thread: Thread, room: Room, is_full: bool) -> Option<Seq> {
    let unfinished = thread.summary().map(|it| &it.checkpoint).filter(|it| it.is_partial()).map(|it| it.goal);
    let tries = thread.run.tries;
    unfinished.or_else(|| match thread.run.wants_summary {
        true => summary::all_but_the_last_turn(thread),
        false if tries.has_overflowed => smaller(thread, room, tries.overflows.saturating_sub(1)),
        false if is_full => goal(thread, room, 0).or_else(|| shorter_notes(thread, room)),
        false => None,
    })
}

/// After an overflow, the same request must not be sent again, whatever the estimate says.
fn smaller(thread: Thread, room: Room, squeeze: u32) -> Option<Seq> {
    let harder = || (squeeze + 1..u64::BITS).find_map(|squeeze| goal(thread, room, squeeze));
    goal(thread, room, squeeze).or_else(|| shorter_notes(thread, room)).or_else(harder)
}

fn shorter_notes(thread: Thread, room: Room) -> Option<Seq> {
    thread.summary().filter(|it| room.is_too_long(&it.checkpoint.summary)).map(|_| thread.through())
}
