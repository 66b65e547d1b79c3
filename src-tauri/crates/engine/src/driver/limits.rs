//! Ends a turn that has used what its agent may use for one message, or that goes round in a circle.

use countersign_tools::parse_arguments;
use countersign_types::{Error, ErrorCode, Outcome, REHEARSAL, Usage, shorten};

use crate::config::Agent;
use crate::fold::{Call, Step, Turn};
use crate::view::Pricing;

/// A model that has had the same answer this often will not learn from it.
const MAX_REPEATS: usize = 3;

/// Checked before each request, so the reply that crosses a limit is still whole.
pub fn limit_reached(turn: &Turn, agent: &Agent, pricing: &Pricing) -> Option<Error> {
    let why = over_tokens(turn, agent).or_else(|| over_cost(turn, agent, pricing));
    why.map(|why| ErrorCode::Limit.because(why))
        .or_else(|| repeating(turn).map(|why| ErrorCode::Repeating.because(why)))
}

fn paid_replies(turn: &Turn) -> impl Iterator<Item = (&Step, Option<Usage>)> {
    turn.requests()
        .filter(|step| step.author.provider != REHEARSAL)
        .filter_map(|step| Some((step, step.reply()?.usage)))
}

fn over_tokens(turn: &Turn, agent: &Agent) -> Option<String> {
    let limit = agent.limits.max_message_tokens?;
    let used: Option<u64> =
        paid_replies(turn).map(|(_, usage)| usage.map(|it| it.input_tokens + it.output_tokens)).sum();
    match used {
        Some(used) if used < limit.into() => None,
        Some(used) => {
            Some(format!("This message has used {used} tokens, and the agent's max_message_tokens is {limit}."))
        }
        None => Some("The provider does not count tokens, so the agent's max_message_tokens cannot be kept.".into()),
    }
}

fn over_cost(turn: &Turn, agent: &Agent, pricing: &Pricing) -> Option<String> {
    let limit = agent.limits.max_message_usd?;
    let mut spent = 0.0;
    for (step, usage) in paid_replies(turn) {
        let model = &step.author.model;
        let Some(usd) = usage.and_then(|usage| pricing.usd(&step.author.provider, model, &usage)) else {
            return Some(format!(
                "The cost of {model} is unknown, so the agent's max_message_usd cannot be kept. Set its price in Settings."
            ));
        };
        spent += usd;
    }
    (spent >= limit).then(|| format!("This message has cost ${spent:.4}, and the agent's max_message_usd is ${limit}."))
}

/// Resume grants one more try, since the person may have mended the tool.
fn repeating(turn: &Turn) -> Option<String> {
    let replies: Vec<_> = turn.steps.iter().rev().filter(|step| step.reply().is_some()).take(MAX_REPEATS).collect();
    let (last, earlier) = replies.split_first().filter(|_| replies.len() == MAX_REPEATS && !turn.is_resumed)?;
    let is_repeat =
        |call: &&Call| earlier.iter().all(|step| step.calls.iter().any(|it| fails(it) && is_same(it, call)));
    let call = last.calls.iter().filter(|call| fails(call)).find(is_repeat)?;
    let tool = shorten(&call.asked.name, 80);
    Some(format!("The model made the same call to {tool} {MAX_REPEATS} times in a row, and it failed each time."))
}

/// A person's no is left out: they are there to stop it themselves.
fn fails(call: &Call) -> bool {
    let outcome = call.outcome();
    matches!(outcome, Outcome::ValidationFailed | Outcome::UnknownFunction | Outcome::ExecutionFailed)
        || (outcome == Outcome::Rejected && call.refusal().is_some())
}

fn is_same(one: &Call, other: &Call) -> bool {
    let arguments = |call: &Call| parse_arguments(&call.asked.arguments).map_err(|_| call.asked.arguments.clone());
    one.asked.name == other.asked.name && arguments(one) == arguments(other)
}
