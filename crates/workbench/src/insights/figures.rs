//! Sums up facts into figures, and lists the calls behind each figure.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use countersign_protocol::{Figures, InsightFilter, InsightPart, InsightRow, Insights, ParameterErrors, Times};
use countersign_runtime::Pricing;
use countersign_store::SpendRow;
use countersign_types::{Millis, Outcome};

use super::facts::{Fact, FactKind};

const MAX_GROUPS: usize = 100;

/// Sums up `facts`, which must be newest first and within `bounds`. Each day runs from one bound to the next.
pub fn insights(facts: &[(Millis, Fact)], bounds: &[Millis], pricing: &Pricing) -> Insights {
    let all = || facts.iter().map(|(_, fact)| fact);
    let by = |name: fn(&Fact) -> Option<String>| {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        all()
            .filter_map(|fact| Some((name(fact)?, fact)))
            .for_each(|(name, fact)| groups.entry(name).or_default().push(fact));
        let mut groups: Vec<_> =
            groups.into_iter().map(|(name, facts)| (name, figures(facts.into_iter(), pricing))).collect();
        groups.sort_by_key(|(_, figures)| Reverse(figures.outcomes.values().sum::<u32>()));
        groups.into_iter().take(MAX_GROUPS).collect()
    };
    let day = |ends: &[Millis]| {
        let [newest, oldest] = [ends[1], ends[0]].map(|end| facts.partition_point(|(at, _)| *at >= end));
        figures(facts[newest..oldest].iter().map(|(_, fact)| fact), pricing)
    };
    Insights {
        all: figures(all(), pricing),
        tools: by(|fact| Some(fact.call()?.tool.clone())),
        models: by(Fact::model_name),
        days: bounds.windows(2).map(day).collect(),
        parameters: parameters(all()),
    }
}

fn figures<'a>(facts: impl Iterator<Item = &'a Fact>, pricing: &Pricing) -> Figures {
    let (mut figures, mut paid) = (Figures::default(), vec![]);
    let [mut waits, mut runs, mut latencies, mut first_tokens] = [const { Vec::new() }; 4];
    for fact in facts {
        fact.outcome().into_iter().for_each(|outcome| *figures.outcomes.entry(outcome).or_default() += 1);
        match &fact.what {
            FactKind::Call(call) => {
                figures.invalid += u32::from(call.outcome == Outcome::ValidationFailed);
                figures.repaired += u32::from(call.is_repaired);
                if let Some((is_yes, wait)) = call.answer {
                    *(if is_yes { &mut figures.approved } else { &mut figures.declined }) += 1;
                    waits.push(wait);
                }
                runs.extend(call.duration_ms);
            }
            FactKind::Reply { duration_ms, first_token_ms, usage } => {
                latencies.push(*duration_ms);
                first_tokens.extend(first_token_ms.map(|it| it as i64));
                paid.push(SpendRow {
                    provider: fact.provider.clone(),
                    model: fact.model.clone(),
                    replies: 1,
                    usage: *usage,
                });
            }
            FactKind::NoCall => {}
        }
    }
    let [wait, run_time, latency, first_token] = [waits, runs, latencies, first_tokens].map(times);
    Figures { wait, run_time, latency, first_token, spend: pricing.total(paid), ..figures }
}

/// Returns the median and the 95th percentile. Both are by nearest rank, so each is a time that was really measured.
pub fn times(mut all: Vec<i64>) -> Option<Times> {
    all.sort_unstable();
    let at = |percent: usize| all.get((all.len() * percent).div_ceil(100).checked_sub(1)?).copied();
    Some(Times { median_ms: at(50)?, p95_ms: at(95)? })
}

fn parameters<'a>(facts: impl Iterator<Item = &'a Fact>) -> Vec<ParameterErrors> {
    let mut found = BTreeMap::new();
    for call in facts.filter_map(Fact::call) {
        let mut seen = BTreeSet::new();
        for (parameter, message) in call.schema_errors.iter().filter(|(parameter, _)| seen.insert(parameter)) {
            let new = || ParameterErrors {
                tool: call.tool.clone(),
                parameter: parameter.clone(),
                calls: 0,
                example: message.clone(),
            };
            found.entry((&call.tool, parameter)).or_insert_with(new).calls += 1;
        }
    }
    let mut found: Vec<_> = found.into_values().collect();
    found.sort_by_key(|it| Reverse(it.calls));
    found.into_iter().take(MAX_GROUPS).collect()
}

/// Lists the rows that pass `filter`, in the order that it asks for. The caller fills in their titles.
pub fn rows(facts: Vec<(Millis, Fact)>, filter: &InsightFilter, pricing: &Pricing) -> Vec<InsightRow> {
    let mut rows: Vec<_> =
        facts.into_iter().filter(|(_, fact)| passes(fact, filter)).map(|(at, fact)| row(at, fact, pricing)).collect();
    match filter.only {
        Some(InsightPart::Decided) => rows.sort_by_key(|it| Reverse(it.wait_ms)),
        Some(InsightPart::Runs | InsightPart::SlowReplies) => rows.sort_by_key(|it| Reverse(it.duration_ms)),
        Some(InsightPart::CostlyReplies) => {
            rows.sort_by(|a, b| b.usd.unwrap_or(-1.0).total_cmp(&a.usd.unwrap_or(-1.0)))
        }
        _ => {}
    }
    rows
}

fn passes(fact: &Fact, filter: &InsightFilter) -> bool {
    let call = fact.call();
    let answer = call.and_then(|it| it.answer).map(|(is_yes, _)| is_yes);
    let is_part = match filter.only {
        None => fact.outcome().is_some(),
        Some(InsightPart::Repaired) => call.is_some_and(|it| it.is_repaired),
        Some(InsightPart::Unrepaired) => {
            call.is_some_and(|it| it.outcome == Outcome::ValidationFailed && !it.is_repaired)
        }
        Some(InsightPart::Approved) => answer == Some(true),
        Some(InsightPart::Declined) => answer == Some(false),
        Some(InsightPart::Decided) => answer.is_some(),
        Some(InsightPart::Runs) => call.is_some_and(|it| it.duration_ms.is_some()),
        Some(InsightPart::SlowReplies | InsightPart::CostlyReplies) => fact.outcome().is_none(),
    };
    is_part
        && filter.outcome.is_none_or(|it| fact.outcome() == Some(it))
        && filter.model.as_ref().is_none_or(|it| fact.model_name().as_ref() == Some(it))
        && filter.tool.as_ref().is_none_or(|tool| call.is_some_and(|it| it.tool == *tool))
        && filter
            .parameter
            .as_ref()
            .is_none_or(|name| call.iter().flat_map(|it| &it.schema_errors).any(|it| it.0 == *name))
}

fn row(at: Millis, fact: Fact, pricing: &Pricing) -> InsightRow {
    let call = fact.call();
    let (duration_ms, usage) = match fact.what {
        FactKind::Reply { duration_ms, usage, .. } => (Some(duration_ms), usage),
        _ => (call.and_then(|it| it.duration_ms), None),
    };
    InsightRow {
        title: String::new(),
        turn: fact.turn,
        at,
        request: fact.request,
        model: fact.model_name().unwrap_or_default(),
        call: call.map(|it| it.id.clone()),
        tool: call.map(|it| it.tool.clone()),
        outcome: fact.outcome(),
        arguments: call.map(|it| it.arguments.clone()).unwrap_or_default(),
        duration_ms,
        wait_ms: call.and_then(|it| it.answer).map(|(_, wait)| wait),
        usd: usage.and_then(|usage| pricing.usd(&fact.provider, &fact.model, &usage)),
        session: fact.session,
        agent: fact.agent,
    }
}
