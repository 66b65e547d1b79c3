//! Reasoning: asks the model for its next reply, or first for a summary if the conversation has outgrown its window.

use std::time::Duration;

use countersign_providers::{Client, Endpoint, Prompt, WireRequest, prepare};
use countersign_types::{
    Author, ErrorCode, Event, Message, ModelOptions, REHEARSAL, Result, Seq, StopReason, ToolSpec,
};

use super::Driver;
use super::exchange::Asking;
use super::limits::limit_reached;
use super::live::Live;
use crate::config::Agent;
use crate::desk::{REHEARSAL_MODEL, rehearsal};
use crate::fold::{Pictures, StepEnd, checkpoint, history};
use crate::summary::{self, Room, goal, next_part, preface, used_tokens};
use crate::view::Pricing;
use crate::{now, windows};

/// A clock that was set back must not stretch a wait.
const MAX_RETRY_WAIT: Duration = Duration::from_secs(125);

const RESULTS_WITH_PICTURES: usize = 4;

/// Each halves what is sent, so a request that still overflows cannot be mended by a summary.
const MAX_OVERFLOWS: u32 = 5;

/// What a summary is sized for when it is asked for by hand, and the window is not known.
const ASSUMED_WINDOW: u64 = 32_000;

/// A model, ready to be asked.
pub(super) struct Line {
    pub client: Client,
    pub endpoint: Endpoint,
    pub author: Author,
}

impl Driver {
    pub(super) async fn ask_model(&mut self) -> Result<()> {
        if let Some(at) = self.turn()?.retry_at {
            let wait = Duration::from_millis((at - now()).max(0) as u64).min(MAX_RETRY_WAIT);
            if self.unless_stopped(tokio::time::sleep(wait)).await?.is_none() {
                return Ok(());
            }
        }
        let Some((agent, tools)) = self.equip().await? else { return Ok(()) };
        let (tools, turn) = (tools.specs(), self.turn()?);
        if !turn.wants_summary {
            if turn.replies >= agent.limits.max_steps {
                return self.append(Event::StepLimitReached { steps: turn.replies }, None).map(drop);
            } else if let Some(error) = limit_reached(turn, &agent, &Pricing(self.context.config().ok())) {
                return self.fail(error);
            } else if agent.provider.is_none() || turn.cue.is_some() {
                return self.rehearse(&agent, &tools).await;
            }
        }
        let Some(line) = self.connect(&agent).await? else { return Ok(()) };
        let (window, fixed_tokens) = (windows::window(&self.context, &agent)?, agent.fixed_tokens(&tools));
        let used = used_tokens(self.journal.turns(), &line.author, fixed_tokens, window);
        let room = agent.room(window.unwrap_or(ASSUMED_WINDOW), fixed_tokens);
        match self.summary_goal(room, window.is_some() && used > room.limit())? {
            Some(goal) => self.summarize(&agent, &line, room, goal).await,
            None if self.turn()?.wants_summary => self.append(Event::SummaryDropped, None).map(drop),
            None => self.reply(&agent, &tools, &line, room, used).await,
        }
    }

    /// `None` if the turn has been stopped or has failed.
    async fn connect(&mut self, agent: &Agent) -> Result<Option<Line>> {
        let (context, is_first_request) = (self.context.clone(), self.previous.is_none());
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
            Ok(Line { client, endpoint, author: agent.author() })
        };
        match self.unless_stopped(connect).await? {
            Some(Err(error)) => self.fail(error).map(|()| None),
            line => line.transpose(),
        }
    }

    /// Up to where to summarize now, if at all.
    fn summary_goal(&self, room: Room, is_full: bool) -> Result<Option<Seq>> {
        let (turns, turn) = (self.journal.turns(), self.turn()?);
        let unfinished = checkpoint(turns).filter(|it| it.through < it.goal).map(|it| it.goal);
        Ok(unfinished.or_else(|| match turn.wants_summary {
            true => summary::all_but_the_last_turn(turns),
            false => goal(turns, room, turn.overflows.saturating_sub(1)).filter(|_| is_full || turn.has_overflowed),
        }))
    }

    async fn reply(&mut self, agent: &Agent, tools: &[ToolSpec], line: &Line, room: Room, used: u64) -> Result<()> {
        let (request, carries_state) = self.render(agent, tools, &line.endpoint, &line.author)?;
        let overflows = self.turn()?.overflows;
        // Whatever the window turns out to be, something must be left that a summary can cover.
        let can_shrink = overflows < MAX_OVERFLOWS && goal(self.journal.turns(), room, u64::BITS - 1).is_some();
        let asking =
            Asking { offers_tools: !tools.is_empty(), is_summary: false, carries_state, can_shrink, tokens: used };
        self.exchange(agent, line, &request, asking).await.map(drop)
    }

    async fn summarize(&mut self, agent: &Agent, line: &Line, room: Room, goal: Seq) -> Result<()> {
        let overflows = self.turn()?.overflows;
        let part = next_part(self.journal.turns(), goal, room, overflows.saturating_sub(1));
        let options = ModelOptions { max_output_tokens: Some(part.max_output_tokens), ..ModelOptions::default() };
        let (history, instructions) = ([Message::User(&part.text)], summary::INSTRUCTIONS);
        let request = prepare(
            &line.endpoint,
            &Prompt { model: &agent.model, instructions, tools: &[], history: &history, options: &options },
        );
        let (can_shrink, tokens) = (overflows < MAX_OVERFLOWS, summary::estimate(&part.text));
        let asking = Asking { offers_tools: false, is_summary: true, carries_state: false, can_shrink, tokens };
        let Some(StepEnd::Replied { reply, .. }) = self.exchange(agent, line, &request, asking).await? else {
            return Ok(());
        };

        let (summary, is_cut_short) = (reply.text.trim().to_owned(), reply.stop == StopReason::Length);
        let read = windows::shown_by_cut(&reply);
        if read.is_some_and(|read| read < room.window) {
            // It saw only some of the part. The next is sized to what it has shown that it takes.
            return Ok(());
        } else if summary.is_empty() || read.is_some() || !(is_cut_short || reply.stop == StopReason::Finished) {
            let why = "The model gave no usable summary of the conversation. Nothing was lost.";
            return self.fail(ErrorCode::Provider.because(why));
        }
        let (through, bytes_of_next) = (part.through, part.bytes_of_next);
        self.append(Event::Checkpoint { summary, through, bytes_of_next, goal, is_cut_short, corrected_by: None }, None)
            .map(drop)
    }

    /// The request is rendered and kept as for a real model, and sent nowhere.
    async fn rehearse(&mut self, agent: &Agent, tools: &[ToolSpec]) -> Result<()> {
        let endpoint = rehearsal::endpoint();
        let author = Author { provider: REHEARSAL.into(), format: endpoint.format, model: REHEARSAL_MODEL.into() };
        let (request, _) = self.render(agent, tools, &endpoint, &author)?;
        let turn = self.turn()?;
        let (reply, asking) =
            (rehearsal::reply(turn), Asking { offers_tools: turn.cue.is_some(), ..Asking::default() });
        let Some(seq) = self.record_request(author, asking, &request)? else { return Ok(()) };
        let mut live = Live::new(self.context.clone(), self.journal.session.clone(), seq);
        let exchange = self.unless_stopped(rehearsal::speak(reply, |delta| live.add(delta))).await?;
        self.record_exchange(seq, exchange, live, asking)
    }

    /// Also says whether the request carries provider state.
    fn render(
        &self,
        agent: &Agent,
        tools: &[ToolSpec],
        endpoint: &Endpoint,
        author: &Author,
    ) -> Result<(WireRequest, bool)> {
        let turns = self.journal.turns();
        let pictures = if agent.vision { self.pictures()? } else { Pictures::new() };
        let preface = preface(turns, windows::window(&self.context, agent)?);
        let history: Vec<_> = preface
            .as_deref()
            .map(Message::User)
            .into_iter()
            .chain(history(turns, &self.turn()?.run, author, &pictures))
            .collect();
        let (instructions, options) = (&agent.instructions, &agent.options);
        let request =
            prepare(endpoint, &Prompt { model: &author.model, instructions, tools, history: &history, options });
        Ok((request, history.iter().any(|it| matches!(it, Message::Assistant { state: Some(_), .. }))))
    }

    /// Only those of the newest results, since providers limit a request's pictures and its size.
    fn pictures(&self) -> Result<Pictures> {
        let calls = self.journal.turns().iter().flat_map(|turn| turn.calls()).map(|(_, call)| call);
        let newest = calls.filter(|call| call.images > 0).rev().take(RESULTS_WITH_PICTURES);
        self.context.store.read(|tx| {
            newest
                .filter_map(|call| Some(tx.images(call.result_at?).map(|images| (call.asked.id.clone(), images))))
                .collect()
        })
    }
}
