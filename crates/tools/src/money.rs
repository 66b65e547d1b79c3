//! Exact amounts, and how they are written for people.

use countersign_types::{Briefing, Money};
use rust_decimal::Decimal;
use serde_json::Value;

use crate::values::{plain_number, words_of};

const SIGNS: [(&str, &str); 4] = [("USD", "$"), ("EUR", "€"), ("GBP", "£"), ("JPY", "¥")];

/// ISO 4217 gives these currencies no minor unit, or one of a thousandth. All others have hundredths.
const WITHOUT_DECIMALS: &str = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF";
const WITH_THREE_DECIMALS: &str = "BHD IQD JOD KWD LYD OMR TND";

/// An amount that is divided without end, such as a third, is rounded to this many decimals.
const MAX_DECIMALS: u32 = 12;

const MONEY_WORDS: [&str; 14] = [
    "amount",
    "total",
    "subtotal",
    "price",
    "cost",
    "cents",
    "refunded",
    "refundable",
    "balance",
    "paid",
    "fee",
    "tax",
    "shipping",
    "remaining",
];
const OTHER_UNITS: [&str; 10] = ["at", "date", "time", "days", "count", "quantity", "items", "rate", "percent", "id"];

/// Reads a JSON number, or text such as `"49.99"`, which is how many services write amounts.
pub fn decimal(value: &Value) -> Option<Decimal> {
    match value {
        Value::Number(number) => plain_number(number).parse().ok(),
        Value::String(text) if !text.contains('_') => Decimal::from_str_exact(text.trim()).ok(),
        _ => None,
    }
}

/// How many decimals an amount of this currency has.
pub(crate) fn decimals_of(currency: &str) -> u32 {
    let is_in = |codes: &str| codes.split(' ').any(|it| it.eq_ignore_ascii_case(currency));
    match (is_in(WITHOUT_DECIMALS), is_in(WITH_THREE_DECIMALS)) {
        (true, _) => 0,
        (_, true) => 3,
        _ => 2,
    }
}

pub fn money(value: Decimal, currency: Option<&str>) -> Money {
    let value = value.round_dp(MAX_DECIMALS).normalize();
    let currency = currency.map(str::to_uppercase);
    let decimals = value.scale().max(currency.as_deref().map_or(2, decimals_of)) as usize;
    let digits = value.abs().to_string();
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    let number = format!("{}{}{fraction:0<decimals$}", groups.join(","), if decimals > 0 { "." } else { "" });
    let minus = if value.is_sign_negative() { "-" } else { "" };
    let text = match (SIGNS.iter().find(|(code, _)| Some(*code) == currency.as_deref()), &currency) {
        (Some((_, sign)), _) => format!("{minus}{sign}{number}"),
        (None, Some(code)) => format!("{minus}{number} {code}"),
        (None, None) => format!("{minus}{number}"),
    };
    Money { value: value.to_string(), currency, text }
}

/// Whether a field's name says that it holds money.
pub(crate) fn names_money(name: &str) -> bool {
    let words = words_of(name);
    words.iter().any(|it| MONEY_WORDS.contains(&it.as_str()))
        && !words.iter().any(|it| OTHER_UNITS.contains(&it.as_str()))
}

/// The unit in which a service writes money, as one call shows it: if 4999 is worth $49.99, it counts in cents.
#[derive(Clone, Debug, Default)]
pub struct Units {
    /// How many places the decimal point moves to the left. It is `None` if the call does not show that.
    shift: Option<u32>,
    currency: Option<String>,
    /// The service counts in each currency's smallest unit. A call in yen cannot show that by itself.
    are_minor: bool,
}

impl Units {
    pub fn of_call(briefing: &Briefing, arguments: &Value) -> Self {
        let written = briefing.amount_at.as_ref().and_then(|at| decimal(arguments.pointer(at)?));
        Self::of(briefing.amount.as_ref(), written).in_minor_units(briefing.in_minor_units)
    }

    /// `written` is a number that stands for `amount`.
    pub(crate) fn of(amount: Option<&Money>, written: Option<Decimal>) -> Self {
        let worth = amount.and_then(|it| it.value.parse::<Decimal>().ok()).filter(|it| !it.is_zero());
        let fits = |shift: &u32| worth.is_some() && written.map(|it| it * Decimal::new(1, *shift)) == worth;
        let shift = [0, 2, 3].into_iter().find(fits);
        Self { shift, currency: amount.and_then(|it| it.currency.clone()), are_minor: shift > Some(0) }
    }

    pub(crate) fn in_minor_units(self, is_declared: bool) -> Self {
        Self { are_minor: self.are_minor || is_declared, ..self }
    }

    pub(crate) fn currency(&self) -> Option<&str> {
        self.currency.as_deref()
    }

    /// The same units, for a record that names its own currency.
    pub fn in_currency(&self, currency: Option<&str>) -> Self {
        let Some(currency) = currency else { return self.clone() };
        let shift = if self.are_minor { Some(decimals_of(currency)) } else { self.shift };
        Self { shift, currency: Some(currency.into()), ..*self }
    }

    /// Returns what a number is worth in the main unit, if the units are known. Minor units are always whole.
    pub(crate) fn worth(&self, number: Decimal) -> Option<Decimal> {
        let shift = self.shift.filter(|shift| *shift == 0 || number.is_integer())?;
        Some(number * Decimal::new(1, shift))
    }

    /// Writes a number as money if the units are known, and otherwise as it is.
    pub(crate) fn write(&self, number: Decimal) -> String {
        match self.worth(number) {
            Some(worth) => money(worth, self.currency.as_deref()).text,
            None => number.normalize().to_string(),
        }
    }

    /// Writes a field as money, if its name says that it is money and its units are known.
    pub(crate) fn write_field(&self, name: &str, value: &Value) -> Option<String> {
        let number = decimal(value).filter(|_| names_money(name))?;
        let is_in_cents = words_of(name).iter().any(|it| it == "cents");
        let units = if is_in_cents { &Self { shift: Some(2), ..self.clone() } } else { self };
        units.worth(number).map(|_| units.write(number))
    }
}
