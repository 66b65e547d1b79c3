//! A cap on a total over a tool's calls.

use countersign_types::{CheckResult, LimitEntry, Millis, Money, Otherwise, counted};
use rust_decimal::Decimal;
use serde_json::{Value, json};

use super::duplicate::{normalized, short_hash};
use crate::expression::{Expression, Scope};
use crate::money::{Units, decimal};

#[derive(Clone)]
pub struct Limit {
    pub says: String,
    pub sum: Option<Expression>,
    pub per: Option<Expression>,
    within: Option<(String, Millis)>,
    max: Decimal,
    pub otherwise: Otherwise,
}

/// What one call adds to a limit.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// Calls with the same key share a total.
    pub key: String,
    /// The error says why the number cannot be worked out.
    pub number: Result<Decimal, String>,
}

impl Term {
    /// What the call counts as once it has been sent, if that is known. A negative number makes no room for others.
    pub fn counted(&self) -> Option<Decimal> {
        self.number.as_ref().ok().map(|it| Decimal::ZERO.max(*it))
    }
}

/// What the earlier calls with one key add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Total {
    pub sum: Decimal,
    /// How many of the calls add a number that cannot be worked out.
    pub unknown: i64,
}

/// What the calls before the one that is judged add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Earlier {
    pub total: Total,
    /// The calls that may belong to this total, since a failed lookup left it open which total they belong to.
    pub unplaced: Total,
}

impl Total {
    pub fn plus(self, term: Option<Decimal>) -> Self {
        let sum = self.sum.saturating_add(term.unwrap_or_default());
        Self { sum, unknown: self.unknown + i64::from(term.is_none()) }
    }

    pub fn minus(self, term: Option<Decimal>) -> Self {
        let sum = self.sum.saturating_sub(term.unwrap_or_default());
        Self { sum, unknown: self.unknown - i64::from(term.is_none()) }
    }
}

impl Limit {
    /// The key of the calls whose `per` could not be evaluated because a lookup failed.
    pub const UNPLACED: &str = "?";
    /// Such a call counts against every total, so it must not count for long.
    const UNPLACED_COUNTS_FOR: Millis = 24 * 60 * 60 * 1000;

    /// Totals of terms up to this size stay exact.
    const MAX_TERM: i64 = 1_000_000_000_000_000;
    const MAX_DECIMALS: u32 = 9;

    pub(super) fn from_entry(entry: &LimitEntry) -> Result<Self, String> {
        let parse = |key: &str, text: &Option<String>| {
            let expression =
                text.as_deref().map(Expression::parse).transpose().map_err(|why| format!("in {key}, {why}"))?;
            match expression {
                Some(it) if it.uses_said() => Err(format!("{key} cannot use said(), since a limit outlives its chats")),
                other => Ok(other),
            }
        };
        let max = decimal(&entry.max.into()).filter(|it| *it >= Decimal::ZERO);
        Ok(Self {
            says: entry.says.clone(),
            sum: parse("sum", &entry.sum)?,
            per: parse("per", &entry.per)?,
            within: entry.within.as_ref().map(|text| parse_period(text).map(|it| (text.clone(), it))).transpose()?,
            max: max.ok_or_else(|| format!("max must be a number from 0 on, but is {}", entry.max))?,
            otherwise: entry.otherwise.unwrap_or_default(),
        })
    }

    /// A hash of what terms and totals depend on. Limits with the same basis can share an index of past calls.
    pub fn basis(&self) -> String {
        let text = |it: &Option<Expression>| it.as_ref().map(|it| it.text().to_owned());
        short_hash(&json!([text(&self.sum), text(&self.per), self.within.as_ref().map(|it| it.1)]))
    }

    pub fn reads_facts(&self) -> bool {
        self.sum.iter().chain(&self.per).flat_map(Expression::reads).any(|path| path.root() == "facts")
    }

    /// The time from which the calls with this key count.
    pub fn since(&self, key: &str, now: Millis) -> Millis {
        let since = self.within.as_ref().map_or(Millis::MIN, |(_, length)| now.saturating_sub(*length));
        if key == Self::UNPLACED { since.max(now - Self::UNPLACED_COUNTS_FOR) } else { since }
    }

    /// Works out what a call adds. The error says why it is not known which total the call belongs to.
    pub fn term(&self, scope: &Scope) -> Result<Term, String> {
        let key = match self.per.as_ref().map(|it| scope.value(it)).transpose()?.as_ref().map(normalized) {
            None => String::new(),
            Some(Value::Null) => return Err("per gives no value".into()),
            Some(value) => short_hash(&value),
        };
        Ok(Term { key, number: self.number(scope) })
    }

    /// Works out what a call that has been sent adds. It has no term if it belongs to no total.
    pub fn term_of_sent(&self, scope: &Scope) -> Option<Term> {
        let has_failed = |name: &str| scope.inputs.facts.iter().any(|it| it.name == name && it.value.is_err());
        let is_unplaced = || self.per.iter().flat_map(Expression::fact_names).any(has_failed);
        self.term(scope)
            .ok()
            .or_else(|| is_unplaced().then(|| Term { key: Self::UNPLACED.into(), number: self.number(scope) }))
    }

    fn number(&self, scope: &Scope) -> Result<Decimal, String> {
        self.sum.as_ref().map_or(Ok(Decimal::ONE), |it| scope.number(it)).and_then(|number| {
            let is_in_range = number.abs() <= Self::MAX_TERM.into();
            is_in_range.then(|| number.round_dp(Self::MAX_DECIMALS)).ok_or_else(|| format!("{number} is too large"))
        })
    }

    pub(super) fn judge(
        &self,
        term: &Result<Term, String>,
        earlier: Option<Earlier>,
        amount: Option<&Money>,
    ) -> CheckResult {
        let result = |holds, why| CheckResult { is_limit: true, says: self.says.clone(), holds, why };
        let unknown = |why: &str| result(None, format!("It cannot be worked out: {why}."));
        let (number, Earlier { total: earlier, unplaced }) = match (term.clone().and_then(|it| it.number), earlier) {
            (Err(why), _) => return unknown(&why),
            (Ok(number), _) if number < Decimal::ZERO => {
                return unknown(&format!("this call adds {number}, which is negative"));
            }
            (_, None) => return unknown("the earlier calls could not be read"),
            (Ok(number), Some(earlier)) => (number, earlier),
        };
        let total = earlier.sum.saturating_add(number);
        if total <= self.max && earlier.unknown > 0 {
            return unknown(&format!(
                "it is not known what {} added",
                counted(earlier.unknown, "earlier call", "earlier calls")
            ));
        }
        let units = Units::of(amount.filter(|_| self.sum.is_some()), Some(number));
        if total <= self.max && (unplaced.unknown > 0 || total.saturating_add(unplaced.sum) > self.max) {
            return unknown("a recent call was approved while its lookup failed, and may belong to this total");
        }
        let max = units.write(self.max);
        let why = match &self.sum {
            None => format!("This is call {total}, and the limit is {max}."),
            Some(_) if earlier.sum.is_zero() => format!("This is {}, and the limit is {max}.", units.write(total)),
            Some(_) => {
                format!(
                    "With {} before, this makes {}. The limit is {max}.",
                    units.write(earlier.sum),
                    units.write(total)
                )
            }
        };
        result(Some(total <= self.max), why)
    }

    pub(super) fn in_words(&self) -> String {
        let sum = self.sum.as_ref().map_or("calls", Expression::text);
        let per = self.per.as_ref().map(|it| format!(" per {}", it.text())).unwrap_or_default();
        let within = self.within.as_ref().map(|(text, _)| format!(" within {text}")).unwrap_or_default();
        format!("{sum}{per}{within} up to {}", self.max)
    }
}

fn parse_period(text: &str) -> Result<Millis, String> {
    let units = [('s', 1), ('m', 60), ('h', 3600), ('d', 86_400)];
    let lower = text.trim().to_lowercase();
    let seconds = units.into_iter().find_map(|(unit, seconds)| {
        let count: u32 = lower.strip_suffix(unit)?.trim_end().parse().ok().filter(|it| *it > 0)?;
        Some(Millis::from(count) * seconds)
    });
    let wrong = || format!(r#"within must be a whole number with s, m, h or d, such as "30d", but is {text:?}"#);
    seconds.map(|it| it * 1000).ok_or_else(wrong)
}
