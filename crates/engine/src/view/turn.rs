use countersign_types::view::{CheckpointView, RunView, Status, StepState, StepView, TurnView};
use countersign_types::{Error, ErrorCode, Reply, Seq, SessionId, Verdict};

use super::answer::answer_view;
use super::{Duplicates, Pricing};
use crate::fold::{Asked, Run, Step, StepEnd, Summary, Turn};

/// What the log cannot say: whether anyone is at work on it.
pub struct Liveness {
    pub is_driven: bool,
    pub trouble: Option<Error>,
}

impl Liveness {
    pub fn status(&self, turn: &Turn) -> (Status, Option<Error>) {
        let interrupted = || ErrorCode::Interrupted.because("Countersign ended before this turn was finished.");
        match turn.rest() {
            Some(status) => (status, turn.error().cloned()),
            None if self.is_driven => (Status::Running, None),
            None => (Status::Failed, Some(self.trouble.clone().unwrap_or_else(interrupted))),
        }
    }
}

/// A turn, with what its views need from outside it.
pub struct Viewer<'a> {
    pub session: &'a SessionId,
    pub turn: &'a Turn,
    pub pricing: &'a Pricing,
    pub duplicates: &'a Duplicates,
}

impl Viewer<'_> {
    /// Without the first `left_out` steps of its conversation with the user.
    pub fn turn(&self, liveness: &Liveness, left_out: usize) -> TurnView {
        let turn = self.turn;
        let (status, error) = liveness.status(turn);
        let RunView { message, steps, summary_requests, checkpoints, plan, .. } = self.run(turn.root(), left_out);
        TurnView {
            number: turn.number,
            seq: turn.root().seq,
            at: turn.at,
            agent: turn.agent.clone(),
            message,
            cue: turn.cue.clone(),
            status,
            stopping: status == Status::Running && turn.is_stopped(),
            error,
            steps_left_out: left_out as u32,
            steps,
            summary_requests,
            checkpoints,
            plan,
            shares: self.pricing.shares(turn),
            no_call_decided: turn.decided_on_no_call(),
            is_copy: turn.is_copy,
        }
    }

    pub(super) fn run(&self, run: &Run, left_out: usize) -> RunView {
        let after = run.steps[..left_out].last().map_or(0, |step| step.request);
        let steps = |all: &[Step]| all.iter().filter(|it| it.request > after).map(|it| self.step(run, it)).collect();
        // The newest summary is the one that can be corrected, so it is never left out.
        let first_checkpoint =
            run.checkpoints.partition_point(|it| it.seq < after).min(run.checkpoints.len().saturating_sub(1));
        RunView {
            agent: run.first_agent().into(),
            message: run.message.clone(),
            steps: steps(&run.steps),
            summary_requests: steps(&run.summary_requests),
            checkpoints: run.checkpoints[first_checkpoint..].iter().cloned().map(checkpoint_view).collect(),
            plan: run.plan(Seq::MAX),
        }
    }

    fn step(&self, run: &Run, step: &Step) -> StepView {
        let (state, reply, first_token_ms) = match step.end.clone().map(|(_, end)| end) {
            None => (StepState::Open, Reply::default(), None),
            Some(StepEnd::Replied { reply, first_token_ms, .. }) => {
                (StepState::Replied { stop: reply.stop.clone() }, *reply, first_token_ms)
            }
            Some(StepEnd::Failed { error, partial, retry_at }) => {
                (StepState::Failed { error, retry_at }, Reply { text: partial, ..Reply::default() }, None)
            }
        };
        StepView {
            request: step.request,
            at: step.at,
            agent: step.agent.clone(),
            author: step.author.clone(),
            state,
            text: reply.text,
            reasoning: reply.reasoning,
            calls: step.calls.iter().map(|call| self.call(Asked { run, step, call })).collect(),
            answer: if let Some(Verdict::Fits { json }) = step.verdict() { answer_view(json) } else { None },
            repair: step.repair().map(String::from),
            provider_runs: reply.provider_runs,
            notices: reply.notices,
            usage: reply.usage,
            usd: self.pricing.of_step(step),
            first_token_ms,
            duration_ms: step.end.as_ref().map(|(at, _)| at - step.at),
        }
    }
}

fn checkpoint_view(Summary { seq, at, checkpoint }: Summary) -> CheckpointView {
    let (is_partial, is_cut_short) = (checkpoint.is_partial(), checkpoint.is_cut_short);
    CheckpointView {
        seq,
        at,
        summary: checkpoint.summary,
        through: checkpoint.through,
        is_partial,
        is_cut_short,
        corrected_by: checkpoint.corrected_by,
    }
}
