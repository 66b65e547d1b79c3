//! One request to a model, and what came of it, written down.

use std::time::Duration;

use countersign_providers::{Exchange, Failure, Retry, WireRequest};
use countersign_store::{Durability, RequestDelta, StoredRequest};
use countersign_types::{Author, ErrorCode, Event, Flaw, REHEARSAL, Reply, Result, Seq, sha256};

use super::Driver;
use super::ask::Line;
use super::live::Live;
use crate::config::Agent;
use crate::fold::StepEnd;
use crate::{now, windows};

/// What is known of a request, beside its bytes.
#[derive(Clone, Copy, Default)]
pub struct Asking {
    pub offers_tools: bool,
    pub is_summary: bool,
    pub carries_state: bool,
    /// If it is too large, the next try can be smaller.
    pub can_shrink: bool,
    /// An estimate.
    pub tokens: u64,
}

impl Driver {
    /// Returns how it ended. `None` if a Stop came before it.
    pub(super) async fn exchange(
        &mut self,
        agent: &Agent,
        line: &Line,
        request: &WireRequest,
        asking: Asking,
    ) -> Result<Option<StepEnd>> {
        let Some(seq) = self.record_request(line.author.clone(), asking, request)? else { return Ok(None) };
        let mut live = Live::new(self.context.clone(), self.journal.session.clone(), seq);
        let exchange =
            self.unless_stopped(line.client.send(&line.endpoint, request, &mut |delta| live.add(delta))).await?;
        if let Some(exchange) = &exchange {
            self.learn_from(agent, &exchange.result, asking)?;
        }
        self.record_exchange(seq, exchange, live, asking)?;
        Ok(self.turn()?.requests().rfind(|it| it.request == seq).and_then(|it| it.end.clone()).map(|(_, end)| end))
    }

    fn learn_from(&self, agent: &Agent, result: &Result<Reply, Failure>, asking: Asking) -> Result<()> {
        let window = match result {
            Ok(reply) => windows::shown_by_cut(reply),
            Err(failure) if failure.error.code == ErrorCode::ContextOverflow => {
                // Where no size is named, all that is known is that this was too much.
                let known = windows::window(&self.context, agent)?.unwrap_or(u64::MAX);
                Some(failure.stated_window().unwrap_or(known.min(asking.tokens) * 9 / 10))
            }
            Err(failure) => {
                if matches!(failure.error.code, ErrorCode::WrongKey | ErrorCode::MissingKey) {
                    agent.provider.iter().for_each(|it| self.context.keys.forget(it));
                }
                None
            }
        };
        window.map_or(Ok(()), |tokens| windows::learn(&self.context, agent, tokens))
    }

    /// `None` if a Stop came first.
    pub(super) fn record_request(
        &mut self,
        author: Author,
        asking: Asking,
        request: &WireRequest,
    ) -> Result<Option<Seq>> {
        let redactor = self.context.secrets.redactor();
        let body = redactor.text(&request.body).into_owned();
        let Asking { offers_tools: offered_tools, is_summary, .. } = asking;
        // A summary request shares little with the steps, and stays out of their chain.
        let previous = if is_summary { None } else { self.previous.take().or_else(|| self.stored_previous_request()) };
        let is_sent = author.provider != REHEARSAL;
        let stored = redactor.data(StoredRequest {
            url: is_sent.then(|| request.url.clone()),
            headers: if is_sent { request.headers.clone() } else { vec![] },
            sha256: sha256(&body),
            delta: RequestDelta::between(previous.as_ref().map(|(seq, body)| (*seq, body.as_str())), &body),
        })?;
        let seq = self.journal.write(Durability::Crash, |log| {
            if log.turn().is_some_and(|turn| turn.is_halted()) {
                return Ok(None);
            }
            log.append(Event::RequestSent { author, offered_tools, is_summary }, Some(&stored.to_payload())).map(Some)
        })?;
        if !is_summary {
            self.previous = seq.map(|seq| (seq, body));
        }
        Ok(seq)
    }

    /// If it cannot be read, the next request is stored whole and the conversation goes on.
    fn stored_previous_request(&self) -> Option<(Seq, String)> {
        let (turns, run) = (self.journal.turns(), &self.turn().ok()?.run);
        let seq = turns.iter().flat_map(|turn| &turn.steps).rfind(|step| step.run == *run)?.request;
        Some((seq, self.context.store.read(|tx| tx.request(seq)).ok()?.1))
    }

    /// `exchange` is `None` if it was stopped.
    pub(super) fn record_exchange(
        &mut self,
        request: Seq,
        exchange: Option<Exchange>,
        live: Live,
        asking: Asking,
    ) -> Result<()> {
        let Exchange { status, raw, result } = exchange.unwrap_or_else(|| {
            let error = ErrorCode::Interrupted.because("The reply was stopped before it was finished.");
            Exchange { status: None, raw: String::new(), result: Err(Failure { error, retry: Retry::Never }) }
        });
        let redactor = self.context.secrets.redactor();
        let (event, repeats_secret) = match result {
            Ok(mut reply) => {
                for call in reply.calls.iter_mut().filter(|call| redactor.finds_any(&call.arguments)) {
                    call.flaw = Some(Flaw::HeldSecret);
                }
                let repeats_secret = texts(&reply).any(|text| redactor.finds_any(text));
                (Event::ReplyReceived { request, reply, status, first_token_ms: live.first_token_ms }, repeats_secret)
            }
            Err(failure) => {
                let wait = match failure.error.code {
                    // This event makes the next request leave the state out.
                    ErrorCode::StaleReasoning if asking.carries_state => Some(Duration::ZERO),
                    ErrorCode::ContextOverflow if asking.can_shrink => Some(Duration::ZERO),
                    _ => failure.wait_before_retry(self.turn()?.failures + 1),
                };
                // One more, since `now` rounds down and a retry must not come early.
                let retry_at = wait.map(|wait| now() + wait.as_millis() as i64 + 1);
                (
                    Event::RequestFailed { request, error: failure.error, status, partial: live.text, retry_at },
                    live.repeats_secret,
                )
            }
        };
        // A stream spreads a secret over many events, where it cannot be found and removed.
        let raw = if repeats_secret { "[Not kept: this reply repeated a secret.]" } else { &raw };
        self.append(event, Some(raw).filter(|it| !it.is_empty())).map(drop)
    }
}

fn texts(reply: &Reply) -> impl Iterator<Item = &String> {
    [&reply.text, &reply.reasoning].into_iter().chain(reply.calls.iter().map(|call| &call.arguments))
}
