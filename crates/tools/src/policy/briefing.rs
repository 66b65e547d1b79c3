//! Completes a call's briefing with what the log knows, and raises a flag for each rule that does not hold.

use countersign_types::{Briefing, CheckResult, Flag, FlagKind, Level, Money, Otherwise, Review, ReviewAnswer};

use super::evidence::Evidence;
use super::limit::Limit;
use crate::expression::Expression;
use crate::screen::Screened;

impl Screened {
    pub fn briefing(&self, evidence: &Evidence) -> Briefing {
        let mut briefing = self.evaluation.briefing.clone();
        briefing.checks.extend(self.limit_results(evidence));
        briefing.records.clone_from(&evidence.provenance.records);
        briefing
    }

    fn limit_results(&self, evidence: &Evidence) -> Vec<CheckResult> {
        let limits = self.policy().rules.limits.iter().zip(&self.evaluation.terms).enumerate();
        let amount = self.evaluation.briefing.amount.as_ref();
        let currency = self.policy().rules.amount.as_ref().and_then(|it| it.currency.as_ref());
        let result = |(at, (limit, term)): (usize, (&Limit, _))| {
            // One total over calls in several currencies is no amount of any of them.
            let is_mixed = limit.per.is_none() && currency.is_some_and(|it| !it.reads().is_empty());
            let amount = amount.map(|it| Money { currency: it.currency.clone().filter(|_| !is_mixed), ..it.clone() });
            limit.judge(term, evidence.totals.get(at).copied(), amount.as_ref())
        };
        limits.map(result).collect()
    }

    /// Returns a flag for each check and limit that does not hold, with whether it forbids the call.
    fn failed_rules(&self, evidence: &Evidence) -> Vec<(Flag, bool)> {
        let (rules, mut failed) = (&self.policy().rules, vec![]);
        let mut add = |result: &CheckResult, otherwise, flag: Flag| {
            if result.holds != Some(true) {
                let why = Some(result.why.clone()).filter(|it| !it.is_empty());
                failed.push((Flag { why, ..flag }, result.holds.is_some() && otherwise == Otherwise::Deny));
            }
        };
        for (check, result) in rules.checks.iter().zip(&self.evaluation.briefing.checks) {
            let flag = Flag { at: only_argument(&check.holds), ..Flag::warning(FlagKind::Check, &check.says) };
            add(result, check.otherwise, flag);
        }
        for (at, (limit, result)) in rules.limits.iter().zip(self.limit_results(evidence)).enumerate() {
            // A record's first call that is merely large, and that `when` sends to a person for that, is routine work.
            let is_only_large = self.evaluation.when == Some(Ok(true))
                && limit.per.is_some()
                && (result.holds, limit.otherwise) == (Some(false), Otherwise::Ask)
                && evidence.totals.get(at) == Some(&Default::default());
            let level = if is_only_large { Level::Note } else { Level::Warning };
            add(&result, limit.otherwise, Flag { level, ..Flag::warning(FlagKind::Limit, &limit.says) });
        }
        failed
    }

    /// Returns a flag for each check and limit that forbids the call.
    pub fn forbidding_flags(&self, evidence: &Evidence) -> Vec<Flag> {
        self.failed_rules(evidence).into_iter().filter_map(|(flag, forbids)| forbids.then_some(flag)).collect()
    }

    /// Returns the flags of the tool's facts, checks, limits, amount and reviewer.
    pub(super) fn rule_flags(&self, evidence: &Evidence) -> Vec<Flag> {
        let (rules, briefing) = (&self.policy().rules, &self.evaluation.briefing);
        let mut flags: Vec<_> = self.failed_rules(evidence).into_iter().map(|(flag, _)| flag).collect();
        let broken = |says: String, why: String| Flag { why: Some(why), ..Flag::warning(FlagKind::BrokenRule, says) };

        let missing: Vec<_> = briefing.facts.iter().filter_map(|it| Some((it, it.value.as_ref().err()?))).collect();
        let is_missing = |name: &str| missing.iter().any(|(fact, _)| fact.name == name);
        for (fact, why) in &missing {
            let mut needed = rules.facts.iter().filter(|it| it.name == fact.name).flat_map(|it| it.needs());
            if needed.any(is_missing) {
                continue;
            }
            // A check that lacks the fact has a flag already, which only needs to say why.
            let lacks_it = |flag: &&mut Flag| {
                let checks = rules.checks.iter().zip(&briefing.checks).filter(|(it, _)| it.says == flag.says);
                checks
                    .filter(|(_, it)| it.holds.is_none())
                    .any(|(it, _)| it.holds.fact_names().any(|it| it == fact.name))
            };
            let cause = format!("The lookup {} failed. {why}", fact.tool);
            match flags.iter_mut().find(lacks_it) {
                Some(flag) => flag.why = Some(format!("It cannot be worked out. {cause}")),
                None => flags.push(broken(format!("The fact {} could not be looked up.", fact.name), cause)),
            }
        }
        if let Some(why) = self.evaluation.amount_error.as_ref().filter(|_| missing.is_empty()) {
            flags.push(broken("The amount is not known.".into(), format!("It cannot be worked out: {why}.")));
        }
        if let Some(why) = rules.title.iter().flat_map(|it| it.expressions()).find_map(Expression::lint_error) {
            flags.push(broken("The title is wrong.".into(), format!("It can never work: {why}.")));
        }
        if let Some(why) = &self.evaluation.failure {
            flags.push(broken("The rules could not be evaluated.".into(), format!("The cause: {why}.")));
        }
        flags.extend(evidence.review.as_ref().filter(|_| rules.reviewer.is_some()).and_then(of_review));
        flags
    }
}

fn of_review(Review { agent, answer, .. }: &Review) -> Option<Flag> {
    let says = match answer {
        ReviewAnswer::Agrees => return None,
        ReviewAnswer::Objects { reason } => format!("The reviewer {agent} objects. {reason}"),
        ReviewAnswer::NoAnswer { why } => format!("The reviewer {agent} gave no answer. {why}"),
    };
    Some(Flag::warning(FlagKind::Reviewer, says.trim_end()))
}

fn only_argument(expression: &Expression) -> Option<String> {
    let mut arguments = expression.reads().iter().filter(|it| it.root() == "args");
    arguments.next().filter(|_| arguments.next().is_none())?.argument()
}
