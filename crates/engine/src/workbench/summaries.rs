//! What a session's model is sent, and a person's say in its summary.

use std::sync::Arc;

use countersign_store::Durability;
use countersign_types::view::{ContextKind, ContextPart, ContextView, Status};
use countersign_types::{Checkpoint, ErrorCode, Event, Result, Seq, SessionId, ToolKind, ToolSpec};
use serde_json::json;

use super::{Started, Workbench};
use crate::config::Agent;
use crate::fold::{Call, Thread, Turn};
use crate::journal::Journal;
use crate::memory::RECALL;
use crate::summary::{Piece, all_but_the_last_turn, covered_plan, estimate, kept, ledger, used_tokens};
use crate::toolbox::{Situation, toolbox};
use crate::windows;

const MAX_SUMMARY_BYTES: usize = 64 << 10;

impl Workbench {
    /// What the next request would hold. It starts no MCP server, so the tools of one that has not run are missing.
    pub async fn model_context(&self, session: &SessionId) -> Result<ContextView> {
        self.context_view(session, true).await
    }

    /// As `model_context`, without its parts, which are as large as the model's window.
    pub async fn context_gauge(&self, session: &SessionId) -> Result<ContextView> {
        self.context_view(session, false).await
    }

    async fn context_view(&self, session: &SessionId, with_parts: bool) -> Result<ContextView> {
        let agent = self.agent_of(session)?;
        let journal = self.context.store.read_beside(|tx| Journal::of_session(&self.context, session).read_in(tx))?;
        let gone = || ErrorCode::NotFound.because(format!("There is no session {session}."));
        let thread = Thread::main(journal.turns()).ok_or_else(gone)?;
        let tools = agent.specs(
            &toolbox(self.context.clone(), agent.clone(), Situation::of(session, thread).without_starting()).await?,
        );
        let (window, redactor) = (windows::window(&self.context, &agent)?, self.context.secrets.redactor());
        let part = |(kind, text): (_, String)| ContextPart {
            kind,
            tokens: estimate(&text),
            text: redactor.text(&text).into(),
        };
        Ok(ContextView {
            window,
            used: used_tokens(thread, &agent.author(), agent.fixed_tokens(&tools), window),
            summarizes_at: window.map(|window| agent.room(window, &tools).limit()),
            parts: if with_parts { parts(thread, &agent, &tools, window).map(part).into() } else { vec![] },
            checkpoint: thread.summary().map(|it| it.seq),
            can_summarize: obstacle(journal.turns(), &agent).is_none(),
            plan: thread.plan(Seq::MAX),
        })
    }

    /// Summarizes all but the last turn, which must be done.
    pub async fn summarize(&self, session: &SessionId) -> Result<Started> {
        let turn = self.last_turn(session)?;
        let agent = self.agent_of(session)?;
        self.start_turn(session, |log| {
            obstacle(log.turns(), &agent).map_or(Ok(()), |why| Err(ErrorCode::Conflict.because(why)))?;
            log.append(Event::SummaryAsked, None).map(|_| turn)
        })
        .await
    }

    /// Puts a person's words in place of the newest summary, which is the checkpoint `seen`.
    pub fn correct_summary(&self, session: &SessionId, seen: Seq, summary: &str) -> Result<()> {
        let summary = summary.trim().to_owned();
        if summary.is_empty() || summary.len() > MAX_SUMMARY_BYTES {
            return Err(ErrorCode::Usage
                .because(format!("A summary cannot be empty, or over {} KiB.", MAX_SUMMARY_BYTES >> 10)));
        }
        let agent = self.agent_of(session)?;
        if let Some(window) =
            windows::window(&self.context, &agent)?.filter(|it| agent.room(*it, &[]).is_too_long(&summary))
        {
            let tokens = estimate(&summary);
            return Err(ErrorCode::Usage.because(format!(
                "It has about {tokens} tokens, and would leave too little of the model's {window}. Keep it under two fifths of that."
            )));
        }
        Journal::of_session(&self.context, session).write(Durability::Crash, |log| {
            // A summary that is being made would take no notice of it.
            let is_summarizing = log.turn().is_some_and(|turn| {
                turn.root().is_summarizing() && self.context.drivers.is_driven(&self.context.home, session)
            });
            let newest = Thread::main(log.turns())
                .and_then(Thread::summary)
                .filter(|it| it.seq == seen && !is_summarizing)
                .cloned();
            let old = newest
                .ok_or_else(|| ErrorCode::Conflict.because("A newer summary has taken its place. Look at that one."))?;
            let corrected =
                Checkpoint { summary, is_cut_short: false, corrected_by: Some(self.signer()), ..old.checkpoint };
            log.append(Event::Checkpoint(corrected), None).map(drop)
        })
    }

    fn agent_of(&self, session: &SessionId) -> Result<Arc<Agent>> {
        self.context.config()?.agent(&self.read(|tx| tx.session(session))?.agent).cloned()
    }
}

fn parts(thread: Thread, agent: &Agent, tools: &[ToolSpec], window: Option<u64>) -> [(ContextKind, String); 7] {
    let kept: Vec<_> = kept(thread).collect();
    let is_recalled =
        |call: &Call| call.kind() == Some(ToolKind::Memory) && call.asked.name == RECALL && call.result().is_some();
    let recalled = kept.iter().flat_map(|it| it.step).flat_map(|step| &step.calls).filter(|it| is_recalled(it));
    let message =
        |piece: &Piece| piece.text_with(|call| if is_recalled(call) { "[Under Memory.]" } else { &call.detail });
    [
        (ContextKind::Instructions, agent.briefing()),
        (ContextKind::Tools, tools.iter().map(|tool| format!("{}\n\n", json!(tool))).collect()),
        (ContextKind::Summary, thread.summary().map(|it| it.checkpoint.summary.clone()).unwrap_or_default()),
        (ContextKind::Ledger, ledger(thread, window)),
        (ContextKind::Plan, covered_plan(thread)),
        (ContextKind::Memory, recalled.map(|call| format!("{}\n\n", call.detail)).collect()),
        (ContextKind::Messages, kept.iter().map(message).collect()),
    ]
}

/// Why a summary cannot be asked for now.
fn obstacle(turns: &[Turn], agent: &Agent) -> Option<&'static str> {
    if agent.provider.is_none() {
        Some("The rehearsal is not a model, and cannot summarize.")
    } else if turns.last().and_then(Turn::rest) != Some(Status::Done) {
        Some("The last turn is not done. Decide its calls or resume it first.")
    } else {
        Thread::main(turns)
            .and_then(all_but_the_last_turn)
            .is_none()
            .then_some("Nothing before the last turn is left to summarize.")
    }
}
