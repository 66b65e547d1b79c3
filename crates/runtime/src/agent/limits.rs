//! Ends a turn that has used what its team may use for one message, or that goes round in a circle.

use countersign_config::Agent;
use countersign_fold::{Call, Run, Step, Turn};
use countersign_tools::parse_arguments;
use countersign_types::{Error, ErrorCode, Outcome, shorten};

use crate::pricing::Pricing;

/// A model that has had the same answer this often will not learn from it.
const MAX_REPEATS: usize = 3;

/// Returns the limit that `run` has reached, if any. This runs before each request, so no reply is cut short.
///
/// The limits of `lead` hold for the whole team, and those of `agent` hold for its own share.
pub fn limit_reached(turn: &Turn, run: &Run, [lead, agent]: [&Agent; 2], pricing: &Pricing) -> Option<Error> {
    let over = |owner: &Agent| {
        let counts = |step: &&Step| owner.name == lead.name || step.agent == owner.name;
        let paid = || turn.requests().filter(counts).filter(|it| it.author.is_metered() && it.reply().is_some());
        over_tokens(paid(), owner).or_else(|| over_cost(paid(), owner, pricing))
    };
    let limit = too_deep(turn, run, lead).or_else(|| over(lead)).or_else(|| over(agent));
    // Resume grants one more try, since the person may have fixed the cause.
    let circle = || {
        repeats_failing_call(run)
            .or_else(|| repeats_invalid_answer(run))
            .or_else(|| hands_off_in_a_circle(run))
            .filter(|_| !run.tries.is_resumed)
    };
    limit.map(|why| ErrorCode::Limit.because(why)).or_else(|| Some(ErrorCode::Repeating.because(circle()?)))
}

fn too_deep(turn: &Turn, run: &Run, lead: &Agent) -> Option<String> {
    let above = turn.agents_above(run);
    let limit = lead.limits.max_depth;
    if above.len() <= limit as usize {
        return None;
    }
    let what =
        if above.contains(&run.agent) { "The agents ask each other in a circle" } else { "The team goes too deep" };
    Some(format!("{what}: {} → {}. The max_depth of {} is {limit}.", above.join(" → "), run.agent, lead.name))
}

fn over_tokens<'a>(paid: impl Iterator<Item = &'a Step>, Agent { name, limits, .. }: &Agent) -> Option<String> {
    let limit = limits.max_message_tokens?;
    match paid.map(|step| step.reply()?.usage.map(|it| it.input_tokens + it.output_tokens)).sum::<Option<u64>>() {
        Some(used) if used < limit.into() => None,
        Some(used) => {
            Some(format!("This message has used {used} tokens, and the max_message_tokens of {name} is {limit}."))
        }
        None => Some(format!("A provider does not count tokens, so the max_message_tokens of {name} cannot be kept.")),
    }
}

fn over_cost<'a>(
    paid: impl Iterator<Item = &'a Step>,
    Agent { name, limits, .. }: &Agent,
    pricing: &Pricing,
) -> Option<String> {
    let (limit, mut spent) = (limits.max_message_usd?, 0.0);
    for step in paid {
        let Some(usd) = pricing.of_step(step) else {
            let model = &step.author.model;
            return Some(format!(
                "The cost of {model} is unknown, so the max_message_usd of {name} cannot be kept. Set its price in Settings."
            ));
        };
        spent += usd;
    }
    (spent >= limit)
        .then(|| format!("This message has cost ${spent:.4}, and the max_message_usd of {name} is ${limit}."))
}

fn last_replies(run: &Run) -> Option<[&Step; MAX_REPEATS]> {
    run.replies().rev().take(MAX_REPEATS).collect::<Vec<_>>().try_into().ok()
}

fn repeats_failing_call(run: &Run) -> Option<String> {
    let [last, earlier @ ..] = last_replies(run)?;
    let is_repeat =
        |call: &&Call| earlier.iter().all(|step| run.calls_of(step).iter().any(|it| fails(it) && is_same(it, call)));
    let call = run.calls_of(last).iter().filter(|call| fails(call)).find(is_repeat)?;
    let tool = shorten(&call.tool, 80);
    Some(format!("The model made the same call to {tool} {MAX_REPEATS} times in a row, and it failed each time."))
}

fn repeats_invalid_answer(run: &Run) -> Option<String> {
    let [last, ..] = last_replies(run).filter(|steps| steps.iter().all(|it| it.repair().is_some()))?;
    Some(format!("{MAX_REPEATS} answers in a row of {} did not meet its output_schema.", last.agent))
}

fn hands_off_in_a_circle(run: &Run) -> Option<String> {
    let has_just_come = run.open_calls().iter().any(|call| call.handed_off_to().is_some());
    let handoffs = || run.calls.iter().filter_map(Call::handed_off_to);
    let first = run
        .steps
        .first()
        .filter(|_| has_just_come && handoffs().filter(|it| *it == run.agent).count() >= MAX_REPEATS)?;
    let way: Vec<_> = [first.agent.as_str()].into_iter().chain(handoffs()).collect();
    Some(format!("The agents hand the conversation round in a circle: {}.", shorten(&way.join(" → "), 400)))
}

/// A person's rejection does not count as a failure, since that person can stop the turn.
fn fails(call: &Call) -> bool {
    let outcome = call.outcome();
    matches!(outcome, Outcome::ValidationFailed | Outcome::UnknownFunction | Outcome::ExecutionFailed)
        || (outcome == Outcome::Rejected && call.refusal().is_some())
}

fn is_same(one: &Call, other: &Call) -> bool {
    let arguments =
        |call: &Call| parse_arguments(&call.requested_arguments).map_err(|_| call.requested_arguments.clone());
    one.tool == other.tool && arguments(one) == arguments(other)
}
