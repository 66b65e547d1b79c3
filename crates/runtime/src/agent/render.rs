//! The request for a run's next step.

use countersign_config::Agent;
use countersign_fold::{Conversation, Pictures};
use countersign_providers::{Model, Prompt, Request};
use countersign_types::{ErrorCode, Message, Result, ToolSpec};

use super::summary::preface;
use crate::journal::Database;

const RESULTS_WITH_PICTURES: usize = 4;

/// Returns the request, and whether it sends the provider's own state back to it.
pub fn render(
    database: &Database,
    conversation: Conversation,
    agent: &Agent,
    tools: &[ToolSpec],
    model: &Model,
    context_window: Option<u64>,
) -> Result<(Request, bool)> {
    let pictures = if agent.vision { pictures(database, conversation)? } else { Pictures::new() };
    let preface = preface(conversation, context_window);
    let history: Vec<_> = preface
        .as_deref()
        .map(Message::User)
        .into_iter()
        .chain(conversation.history(&agent.author(), &pictures))
        .collect();
    let was_refused =
        || conversation.steps().any(|it| it.agent == agent.name && it.failed_with(ErrorCode::FormatRefused));
    let answer = agent.output_schema.as_ref().filter(|_| !was_refused()).map(|schema| schema.json());
    let request = model.prepare(&Prompt {
        model: &agent.model,
        instructions: &agent.full_instructions(),
        tools,
        history: &history,
        options: &agent.options,
        answer,
    });
    Ok((request, history.iter().any(|it| matches!(it, Message::Assistant { state: Some(_), .. }))))
}

/// Only the newest results' pictures are sent, since providers limit a request's pictures and its size.
fn pictures(database: &Database, conversation: Conversation) -> Result<Pictures> {
    let newest = conversation.calls().filter(|call| call.images > 0).rev().take(RESULTS_WITH_PICTURES);
    database.read(|tx| {
        newest.filter_map(|call| Some(tx.images(call.result_at?).map(|images| (call.id.clone(), images)))).collect()
    })
}
