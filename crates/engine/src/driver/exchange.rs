//! One request to a model, and what came of it, written down.

use std::sync::Arc;
use std::time::Duration;

use countersign_providers::{Exchange, Failure, Retry, WireRequest};
use countersign_store::{Durability, RequestDelta, StoredRequest};
use countersign_types::{Author, Checkpoint, ErrorCode, Event, Flaw, Notice, REHEARSAL, Reply, Result, RunId, Seq};
use countersign_types::{StopReason, sha256};
use futures::future::BoxFuture;

use super::ask::Line;
use super::live::Live;
use super::{Done, Driver};
use crate::config::Agent;
use crate::fold::Work;
use crate::secrets::Redactor;
use crate::summary::Part;
use crate::{answers, now, windows};

/// What is known of a request, beside its bytes.
pub struct Asking {
    pub run: RunId,
    pub agent: Arc<Agent>,
    pub author: Author,
    pub purpose: Purpose,
    /// If it is too large, the next try can be smaller.
    pub can_shrink: bool,
    /// An estimate.
    pub tokens: u64,
}

pub enum Purpose {
    Step {
        offers_tools: bool,
        carries_state: bool,
        carries_format: bool,
    },
    /// `window` is what it was sized for.
    Summary {
        part: Part,
        window: u64,
    },
}

/// A run's last request, against which the next is stored.
pub struct Previous {
    seq: Seq,
    body: String,
    cleaned_by: Option<Arc<Redactor>>,
}

pub struct Heard {
    asking: Asking,
    request: Seq,
    live: Live,
    /// `None` if it was stopped.
    exchange: Option<Exchange>,
}

impl Driver {
    pub(super) fn send(&mut self, asking: Asking, Line { client, endpoint }: Line, request: WireRequest) -> Result<()> {
        self.exchange(asking, request, move |request, live| {
            Box::pin(async move { client.send(&endpoint, request, &mut |delta| live.add(delta)).await })
        })
    }

    /// Writes the request down, and has a task wait for `talk`. Nothing is sent if a Stop came first.
    pub(super) fn exchange(
        &mut self,
        asking: Asking,
        mut sent: WireRequest,
        talk: impl for<'a> FnOnce(&'a WireRequest, &'a mut Live) -> BoxFuture<'a, Exchange> + Send + 'static,
    ) -> Result<()> {
        let Some(request) = self.record_request(&asking, &mut sent)? else { return Ok(()) };
        let mut live = Live::new(self.context.clone(), self.journal.session.clone(), request);
        let dropped = self.drop_tasks.clone();
        self.asking.insert(asking.run.clone());
        self.tasks.spawn(async move {
            let exchange = dropped.run_until_cancelled(talk(&sent, &mut live)).await;
            Done::Heard(Heard { asking, request, live, exchange }.into())
        });
        Ok(())
    }

    pub(super) fn hear(&mut self, Heard { asking, request, live, exchange }: Heard) -> Result<()> {
        self.asking.remove(&asking.run);
        let Exchange { status, raw, result } = exchange.unwrap_or_else(|| {
            let error = ErrorCode::Interrupted.because("The reply was stopped before it was finished.");
            Exchange { status: None, raw: String::new(), result: Err(Failure { error, retry: Retry::Never }) }
        });
        self.learn_from(&asking, &result)?;
        let (redactor, mut sequel) = (self.context.secrets.redactor(), None);
        let (event, repeats_secret) = match result {
            Ok(mut reply) => {
                for call in reply.calls.iter_mut().filter(|call| redactor.finds_any(&call.arguments)) {
                    call.flaw = Some(Flaw::HeldSecret);
                }
                if matches!(asking.purpose, Purpose::Step { .. }) {
                    reply.notices.extend(self.untold_notices()?);
                }
                let (repeats_secret, mut verdict) = (texts(&reply).any(|text| redactor.finds_any(text)), None);
                match asking.purpose {
                    Purpose::Summary { part, window } => sequel = after_summary(&reply, part, window),
                    Purpose::Step { .. } if asking.author.provider == REHEARSAL => {}
                    Purpose::Step { .. } => {
                        verdict = asking.agent.output_schema.as_ref().and_then(|it| answers::judge(it, &reply))
                    }
                }
                (
                    Event::ReplyReceived { request, reply, status, first_token_ms: live.first_token_ms, verdict },
                    repeats_secret,
                )
            }
            Err(mut failure) => {
                let wait = self.wait_before_retry(&asking, &mut failure, status)?;
                if self.thread(&asking.run)?.run.parent.is_some() && failure.error.code != ErrorCode::Interrupted {
                    failure.error.message.insert_str(0, &format!("The delegate {}: ", asking.agent.name));
                }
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
        self.journal.write(Durability::WithNext, |log| {
            log.append_in(&asking.run, event, Some(raw).filter(|it| !it.is_empty()))?;
            sequel.map_or(Ok(()), |event| log.append_in(&asking.run, event, None).map(drop))
        })
    }

    /// Names each server or tool that was left out, once in a turn.
    fn untold_notices(&self) -> Result<Vec<Notice>> {
        let turn = self.turn()?;
        let is_told =
            |notice: &Notice| turn.requests().filter_map(|it| it.reply()).any(|it| it.notices.contains(notice));
        Ok(self
            .left_out
            .iter()
            .map(|it| Notice::ToolsLeftOut { why: it.why.clone() })
            .filter(|it| !is_told(it))
            .collect())
    }

    /// Where there is no wait, the failure's event makes the next request leave out what was refused.
    fn wait_before_retry(
        &self,
        asking: &Asking,
        failure: &mut Failure,
        status: Option<u16>,
    ) -> Result<Option<Duration>> {
        Ok(match (failure.error.code, &asking.purpose) {
            (ErrorCode::StaleReasoning, Purpose::Step { carries_state: true, .. }) => Some(Duration::ZERO),
            (ErrorCode::ContextOverflow, _) if asking.can_shrink => Some(Duration::ZERO),
            // Servers refuse a schema in many words. If the cause is another, the next try names it.
            (ErrorCode::Provider, Purpose::Step { carries_format: true, .. }) if matches!(status, Some(400 | 422)) => {
                failure.error.code = ErrorCode::FormatRefused;
                Some(Duration::ZERO)
            }
            _ => failure.wait_before_retry(self.thread(&asking.run)?.run.tries.failures + 1),
        })
    }

    fn learn_from(&mut self, Asking { agent, tokens, .. }: &Asking, result: &Result<Reply, Failure>) -> Result<()> {
        let window = match result {
            Ok(reply) => windows::shown_by_cut(reply),
            Err(failure) if failure.error.code == ErrorCode::ContextOverflow => {
                // Where no size is named, all that is known is that this was too much.
                let known = windows::window(&self.context, agent)?.unwrap_or(u64::MAX);
                Some(failure.stated_window().unwrap_or(known.min(*tokens) * 9 / 10))
            }
            Err(failure) => {
                if matches!(failure.error.code, ErrorCode::WrongKey | ErrorCode::MissingKey) {
                    agent.provider.iter().for_each(|it| self.context.keys.forget(it));
                }
                None
            }
        };
        let Some(tokens) = window else { return Ok(()) };
        self.windows.clear();
        windows::learn(&self.context, agent, tokens)
    }

    /// Also takes the secrets out of its body. `None` if it is no longer due.
    fn record_request(
        &mut self,
        Asking { run, author, purpose, .. }: &Asking,
        request: &mut WireRequest,
    ) -> Result<Option<Seq>> {
        let (offered_tools, is_summary) =
            (matches!(purpose, Purpose::Step { offers_tools: true, .. }), matches!(purpose, Purpose::Summary { .. }));
        // A summary request shares little with the steps, and stays out of their chain.
        let previous =
            if is_summary { None } else { self.previous.remove(run).or_else(|| self.stored_previous_request(run)) };
        let redactor = self.context.secrets.redactor();
        let known_clean =
            previous.as_ref().filter(|it| it.cleaned_by.as_ref().is_some_and(|it| Arc::ptr_eq(it, &redactor)));
        let mut body = redactor.json_after(known_clean.map_or("", |it| &it.body), &request.body);
        // Events are clean already. This is for instructions, and for what was said before it became a secret.
        if body != request.body {
            request.body = redactor.request(&request.body);
            body = redactor.text(&request.body).into();
        }
        let is_sent = author.provider != REHEARSAL;
        let (url, headers) =
            if is_sent { redactor.data((Some(request.url.clone()), request.headers.clone()))? } else { (None, vec![]) };
        let delta = RequestDelta::between(previous.as_ref().map(|it| (it.seq, it.body.as_str())), &body);
        let stored = StoredRequest { url, headers, sha256: sha256(&body), delta };
        let seq = self.journal.write(Durability::Crash, |log| {
            if !log.turn().is_some_and(|turn| turn.work().any(|it| it == Work::AskModel(run.clone()))) {
                return Ok(None);
            }
            let sent = Event::RequestSent { author: author.clone(), offered_tools, is_summary };
            log.append_in(run, sent, Some(&stored.to_payload())).map(Some)
        })?;
        let kept = seq.filter(|_| !is_summary).map(|seq| Previous { seq, body, cleaned_by: Some(redactor) });
        self.previous.extend(kept.map(|it| (run.clone(), it)));
        Ok(seq)
    }

    /// If it cannot be read, the next request is stored whole and the conversation goes on.
    fn stored_previous_request(&self, run: &RunId) -> Option<Previous> {
        let seq = self.thread(run).ok()?.steps().next_back()?.request;
        Some(Previous { seq, body: self.context.store.read(|tx| tx.request(seq)).ok()?.1, cleaned_by: None })
    }
}

fn after_summary(reply: &Reply, Part { reach, useless_bytes, .. }: Part, window: u64) -> Option<Event> {
    let (summary, is_cut_short) = (reply.text.trim().to_owned(), reply.stop == StopReason::Length);
    match windows::shown_by_cut(reply) {
        // It saw only some of the part. The next is sized to what it has shown that it takes.
        Some(read) if read < window => None,
        None if (1..useless_bytes).contains(&summary.len()) && (is_cut_short || reply.stop == StopReason::Finished) => {
            Some(Event::Checkpoint(Checkpoint {
                summary: format!("{summary}\n{}", reach.summary).trim_end().into(),
                is_cut_short,
                ..reach
            }))
        }
        _ => {
            let why = "The model gave no usable summary of the conversation. Nothing was lost.";
            Some(Event::Failed { error: ErrorCode::Provider.because(why) })
        }
    }
}

fn texts(reply: &Reply) -> impl Iterator<Item = &String> {
    [&reply.text, &reply.reasoning].into_iter().chain(reply.calls.iter().map(|call| &call.arguments))
}
