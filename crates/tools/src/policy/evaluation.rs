//! Evaluates all of a tool's expressions for one call.

use countersign_types::Briefing;
use rust_decimal::Decimal;

use super::checks::evaluate_check;
use super::limit::Term;
use super::rules::AmountRule;
use crate::Policy;
use crate::expression::Scope;
use crate::money::{Units, decimal, decimals_of, money};
use crate::provenance::Worth;

const MAX_CURRENCY_BYTES: usize = 4;

/// Each error says why an expression gave no result.
#[derive(Default)]
pub(crate) struct Evaluation {
    pub when: Option<Result<bool, String>>,
    pub deny: Option<Result<bool, String>>,
    /// The call's title, amount, facts and checks. Its limits and its records need evidence from the log.
    pub briefing: Briefing,
    /// One for each limit.
    pub terms: Vec<Result<Term, String>>,
    pub worth: Option<Worth>,
    /// Why the amount or its currency is missing.
    pub amount_error: Option<String>,
    /// Why nothing could be evaluated.
    pub failure: Option<String>,
}

impl Evaluation {
    pub fn of(policy: &Policy, scope: &Scope) -> Self {
        let rules = &policy.rules;
        let mut all = Self {
            when: policy.gate.rule().map(|it| scope.holds(it)),
            deny: policy.deny.as_ref().map(|it| scope.holds(it)),
            terms: rules.limits.iter().map(|it| it.term(scope)).collect(),
            ..Self::default()
        };
        if let Some(rule) = &rules.amount {
            match scope.number(&rule.value) {
                Ok(amount) => all.set_amount(rule, amount, scope),
                Err(why) => all.amount_error = Some(why),
            }
        }
        let units = all.worth.as_ref().map(|it| it.units.clone()).unwrap_or_default();
        let briefing = &mut all.briefing;
        briefing.facts.clone_from(&scope.inputs.facts);
        briefing.checks = rules.checks.iter().map(|it| evaluate_check(it, scope, &units)).collect();
        if let Some(title) = &rules.title {
            let (sentence, shown) = title.fill(scope, briefing.amount.as_ref());
            (briefing.title, briefing.in_title) = (Some(sentence), shown);
            if title.shows_amount() {
                briefing.in_title.extend(briefing.amount_at.clone());
                let currency = rules.amount.iter().flat_map(|it| it.currency.as_ref()?.as_path()?.argument());
                let has_currency = briefing.amount.as_ref().is_some_and(|it| it.currency.is_some());
                briefing.in_title.extend(currency.filter(|_| has_currency));
            }
        }
        all
    }

    fn set_amount(&mut self, rule: &AmountRule, amount: Decimal, scope: &Scope) {
        let currency = rule.currency.as_ref().map(|it| currency_code(&scope.value(it)?)).transpose();
        self.amount_error = currency.clone().err();
        let amount = match (rule.in_minor_units, &currency) {
            (false, _) => amount,
            (true, Ok(code)) => amount * Decimal::new(1, code.as_deref().map_or(2, decimals_of)),
            (true, Err(_)) => return,
        };
        let money = money(amount, currency.ok().flatten().as_deref());

        let numbers = rule.value.reads().iter().filter_map(|it| Some((it.argument()?, decimal(scope.inputs.at(it)?)?)));
        let (made_of, numbers): (Vec<_>, Vec<_>) = numbers.unzip();
        let units = Units::of(Some(&money), numbers.first().copied().filter(|_| numbers.len() == 1))
            .in_minor_units(rule.in_minor_units);
        self.briefing.in_minor_units = rule.in_minor_units;
        // The argument can be shown as the amount only if it is the amount, in one unit or another.
        let is_the_amount = |it: &Decimal| units.worth(*it) == Some(amount) || (it.is_zero() && amount.is_zero());
        let amount_at = made_of.first().filter(|_| numbers.len() == 1 && is_the_amount(&numbers[0]));
        (self.briefing.amount, self.briefing.amount_at) = (Some(money), amount_at.cloned());
        self.worth = Some(Worth { amount, made_of, units });
    }
}

fn currency_code(value: &serde_json::Value) -> Result<String, String> {
    let is_code =
        |it: &&str| (3..=MAX_CURRENCY_BYTES).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_alphabetic());
    let wrong = || format!("{} is no currency's code", countersign_types::shorten(&value.to_string(), 40));
    value.as_str().filter(is_code).map(String::from).ok_or_else(wrong)
}
