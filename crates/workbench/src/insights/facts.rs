//! What is counted of a turn. Facts are stored, and can always be made again from the log.

use countersign_fold::{Call, CallEvent, Run, Step, Turn};
use countersign_types::{CallId, Millis, Outcome, Seq, SessionId, TurnNumber, Usage, one_line};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fact {
    pub session: SessionId,
    pub turn: TurnNumber,
    pub request: Seq,
    pub agent: String,
    pub provider: String,
    pub model: String,
    pub what: FactKind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FactKind {
    Call(CallFact),
    /// A reply from a real model, and not from the rehearsal.
    Reply {
        duration_ms: i64,
        first_token_ms: Option<u64>,
        usage: Option<Usage>,
    },
    NoCall,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CallFact {
    pub id: CallId,
    pub tool: String,
    pub arguments: String,
    pub outcome: Outcome,
    /// Each wrong parameter, with what the model was told of it.
    pub schema_errors: Vec<(String, String)>,
    pub is_repaired: bool,
    /// Whether a person's first answer was yes, and how long it took.
    pub answer: Option<(bool, i64)>,
    pub duration_ms: Option<i64>,
}

impl Fact {
    /// Returns `provider/model`, or `None` for a submitted call, which has no model.
    pub fn model_name(&self) -> Option<String> {
        (!self.model.is_empty()).then(|| format!("{}/{}", self.provider, self.model))
    }

    pub fn call(&self) -> Option<&CallFact> {
        if let FactKind::Call(call) = &self.what { Some(call) } else { None }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match &self.what {
            FactKind::Call(call) => Some(call.outcome),
            FactKind::NoCall => Some(Outcome::NoCallDecided),
            FactKind::Reply { .. } => None,
        }
    }
}

pub fn facts(session: &SessionId, turn: &Turn) -> Vec<(Millis, Fact)> {
    let fact = |step: &Step, what| {
        let (agent, provider, model) = (step.agent.clone(), step.author.provider.clone(), step.author.model.clone());
        (
            step.at,
            Fact { session: session.clone(), turn: turn.number, request: step.request, agent, provider, model, what },
        )
    };
    let replies = turn.requests().filter(|step| step.author.is_metered()).filter_map(|step| {
        let (usage, duration_ms) = (step.reply()?.usage, step.end.as_ref()?.0 - step.at);
        Some(fact(step, FactKind::Reply { duration_ms, first_token_ms: step.first_token_ms(), usage }))
    });
    let calls = turn.calls().map(|call| {
        let run = turn.run_of(call);
        let what = FactKind::Call(call_fact(run, call));
        match run.step_of(call) {
            Some(step) => fact(step, what),
            None => (call.at, submitted_fact(session, turn, call, what)),
        }
    });
    let no_call = turn.root().answer().filter(|_| turn.decided_on_no_call()).map(|step| fact(step, FactKind::NoCall));
    replies.chain(calls).chain(no_call).take_while(|_| !turn.is_copy).collect()
}

fn submitted_fact(session: &SessionId, turn: &Turn, call: &Call, what: FactKind) -> Fact {
    Fact {
        session: session.clone(),
        turn: turn.number,
        request: call.seq,
        agent: call.agent.clone(),
        provider: String::new(),
        model: String::new(),
        what,
    }
}

fn call_fact(run: &Run, call: &Call) -> CallFact {
    let schema_errors = call
        .refusal()
        .iter()
        .flat_map(|it| &it.faults)
        .map(|it| (without_indexes(&it.pointer), one_line(&it.message, 300)))
        .collect();
    let is_valid_retry =
        |next: &Call| next.tool == call.tool && next.card.is_some() && !next.is_invalid() && !next.is_due();
    let next_reply =
        || run.steps[run.steps.partition_point(|it| it.request <= call.seq)..].iter().find(|it| it.reply().is_some());
    let asked_at = call.history.iter().find(|(_, mark)| *mark == CallEvent::Asked).map(|(at, _)| *at);
    let answer = call.history.iter().find_map(|(at, mark)| match mark {
        CallEvent::Decided { decided, in_doubt: false } => Some((decided.decision.is_yes(), at - asked_at?)),
        _ => None,
    });
    CallFact {
        id: call.id.clone(),
        tool: one_line(&call.tool, 80),
        arguments: one_line(call.arguments(), 160),
        outcome: call.outcome(),
        schema_errors,
        is_repaired: call.outcome() == Outcome::ValidationFailed
            && next_reply().is_some_and(|it| run.calls_of(it).iter().any(is_valid_retry)),
        answer,
        duration_ms: call.duration().filter(|_| call.delegate.is_none()),
    }
}

/// Replaces each list index in a pointer with `*`, so that errors in different items count as one parameter.
fn without_indexes(pointer: &str) -> String {
    one_line(
        &pointer.split('/').map(|it| if it.parse::<usize>().is_ok() { "*" } else { it }).collect::<Vec<_>>().join("/"),
        160,
    )
}
