//! The request for a run's next step.

use countersign_providers::{Endpoint, Prompt, WireRequest, prepare};
use countersign_types::{Author, ErrorCode, Message, Result, ToolSpec};

use crate::config::Agent;
use crate::context::Context;
use crate::fold::{Pictures, Thread};
use crate::summary::preface;
use crate::windows;

const RESULTS_WITH_PICTURES: usize = 4;

/// Also says whether the request carries provider state.
pub fn render(
    context: &Context,
    thread: Thread,
    agent: &Agent,
    tools: &[ToolSpec],
    endpoint: &Endpoint,
    author: &Author,
) -> Result<(WireRequest, bool)> {
    let pictures = if agent.vision { pictures(context, thread)? } else { Pictures::new() };
    let preface =
        thread.summary().map(|_| windows::window(context, agent)).transpose()?.and_then(|it| preface(thread, it));
    let history: Vec<_> =
        preface.as_deref().map(Message::User).into_iter().chain(thread.history(author, &pictures)).collect();
    let was_refused = || thread.steps().any(|it| it.agent == agent.name && it.failed_with(ErrorCode::FormatRefused));
    let answer = agent.output_schema.as_ref().filter(|_| !was_refused()).map(|schema| schema.json());
    let (model, instructions, options) = (&author.model, &agent.briefing(), &agent.options);
    let request = prepare(endpoint, &Prompt { model, instructions, tools, history: &history, options, answer });
    Ok((request, history.iter().any(|it| matches!(it, Message::Assistant { state: Some(_), .. }))))
}

/// Only those of the newest results, since providers limit a request's pictures and its size.
fn pictures(context: &Context, thread: Thread) -> Result<Pictures> {
    let newest = thread.calls().filter(|call| call.images > 0).rev().take(RESULTS_WITH_PICTURES);
    context.store.read(|tx| {
        newest
            .filter_map(|call| Some(tx.images(call.result_at?).map(|images| (call.asked.id.clone(), images))))
            .collect()
    })
}
