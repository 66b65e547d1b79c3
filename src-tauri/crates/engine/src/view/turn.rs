use countersign_types::view::{CheckpointView, Status, StepState, StepView, TurnView};
use countersign_types::{Error, ErrorCode, Reply, SessionId};

use super::{Pricing, Twins, call_view};
use crate::fold::{Checkpoint, Next, Step, StepEnd, Turn};

/// What the log cannot say: whether anyone is at work on it.
pub struct Liveness {
    pub is_driven: bool,
    pub trouble: Option<Error>,
}

pub fn turn_view(session: &SessionId, turn: &Turn, liveness: &Liveness, pricing: &Pricing, twins: &Twins) -> TurnView {
    let interrupted = || ErrorCode::Interrupted.because("Countersign ended before this turn was finished.");
    let (status, error) = match turn.next() {
        Next::Rest(status) => (status, turn.error().cloned()),
        _ if liveness.is_driven => (Status::Running, None),
        _ => (Status::Failed, Some(liveness.trouble.clone().unwrap_or_else(interrupted))),
    };
    TurnView {
        number: turn.number,
        at: turn.at,
        agent: turn.agent.clone(),
        message: turn.message.clone(),
        cue: turn.cue.clone(),
        status,
        stopping: status == Status::Running && turn.is_stopped(),
        error,
        steps: turn.steps.iter().map(|step| step_view(session, turn, step, pricing, twins)).collect(),
        summary_requests: turn
            .summary_requests
            .iter()
            .map(|step| step_view(session, turn, step, pricing, twins))
            .collect(),
        checkpoints: turn.checkpoints.iter().cloned().map(checkpoint_view).collect(),
        no_call_decided: turn.decided_on_no_call(),
        is_copy: turn.is_copy,
    }
}

fn checkpoint_view(
    Checkpoint { seq, at, summary, through, goal, is_cut_short, corrected_by, .. }: Checkpoint,
) -> CheckpointView {
    CheckpointView { seq, at, summary, is_partial: through < goal, is_cut_short, corrected_by }
}

fn step_view(session: &SessionId, turn: &Turn, step: &Step, pricing: &Pricing, twins: &Twins) -> StepView {
    let (state, reply, first_token_ms) = match step.end.clone().map(|(_, end)| end) {
        None => (StepState::Open, Reply::default(), None),
        Some(StepEnd::Replied { reply, first_token_ms }) => {
            (StepState::Replied { stop: reply.stop.clone() }, *reply, first_token_ms)
        }
        Some(StepEnd::Failed { error, partial, retry_at }) => {
            (StepState::Failed { error, retry_at }, Reply { text: partial, ..Reply::default() }, None)
        }
    };
    StepView {
        request: step.request,
        at: step.at,
        author: step.author.clone(),
        state,
        text: reply.text,
        reasoning: reply.reasoning,
        calls: step.calls.iter().map(|call| call_view(session, turn, step, call, twins)).collect(),
        provider_runs: reply.provider_runs,
        notices: reply.notices,
        usage: reply.usage,
        usd: reply.usage.and_then(|usage| pricing.usd(&step.author.provider, &step.author.model, &usage)),
        first_token_ms,
        duration_ms: step.end.as_ref().map(|(at, _)| at - step.at),
    }
}
