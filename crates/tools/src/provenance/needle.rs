//! Picks the values in a call's arguments that we search for.

use std::collections::HashSet;

use countersign_types::Level;
use serde_json::Value;

use crate::currency::{currency_spelt, is_currency, is_currency_code, is_currency_sign};
use crate::pointer_below;
use crate::values::{Shape, addresses_in, amount_with_unit, names_an_id, plain_number, recipients, shape};

/// Longer prose is not searched for as a whole, since nobody needs its source.
pub const MAX_PROSE_BYTES: usize = 200;

#[derive(Clone)]
pub enum Needle<'a> {
    /// The number is normalised, as in `1049.9`.
    Number(String),
    /// An amount in the main unit of this currency. It is not found in another currency, as an order's number, or as a
    /// whole number in a result's field, which may be cents.
    MainUnits(String, Option<&'a str>),
    /// An amount in a smaller unit, such as cents. It counts as a result's field, or with the word "cents".
    MinorUnits(String),
    Text(&'a str),
    Currency(&'a str),
}

/// This is one value to search for, which is an argument or a part of one.
pub struct ValueToFind<'a> {
    pub pointer: String,
    pub wanted: Needle<'a>,
    /// This is set if the value is only a part of its argument, such as a link in a text.
    pub part: Option<&'a str>,
    /// The value is flagged at this level if it has no source. Prose and plain words have `None`, and are not flagged.
    pub if_missing: Option<Level>,
}

pub fn collect(arguments: &Value) -> Vec<ValueToFind<'_>> {
    let mut all = vec![];
    walk("", arguments, String::new(), &mut all);
    all
}

fn walk<'a>(name: &str, value: &'a Value, pointer: String, all: &mut Vec<ValueToFind<'a>>) {
    let checked = |pointer, wanted| ValueToFind { pointer, wanted, part: None, if_missing: Some(Level::Warning) };
    match value {
        Value::Object(object) => {
            for (key, it) in object {
                // A key can be a value too, as in `{"SKU-991": 2}`. A key with only a digit or two, such as `line1`, is
                // just a name.
                let is_value = key.contains('@') || key.chars().filter(char::is_ascii_digit).count() >= 3;
                if is_value && shape(key) != Shape::Prose {
                    all.push(ValueToFind {
                        part: Some(key),
                        ..checked(pointer_below(&pointer, key), Needle::Text(key))
                    });
                }
                walk(key, it, pointer_below(&pointer, key), all);
            }
        }
        Value::Array(items) => {
            (0..).zip(items).for_each(|(at, it): (usize, _)| walk(name, it, format!("{pointer}/{at}"), all))
        }
        Value::Number(number) => all.push(checked(pointer, Needle::Number(plain_number(number)))),
        Value::String(text) if is_currency(name, text) => all.push(checked(pointer, Needle::Currency(text))),
        Value::String(text) => {
            let sought =
                |(wanted, part, if_missing)| ValueToFind { pointer: pointer.clone(), wanted, part, if_missing };
            all.extend(within(name, text).into_iter().map(sought));
        }
        Value::Bool(_) | Value::Null => {}
    }
}

fn within<'a>(name: &str, text: &'a str) -> Vec<(Needle<'a>, Option<&'a str>, Option<Level>)> {
    let whole = |if_missing| (Needle::Text(text), None, if_missing);
    let part = |it| (Needle::Text(it), (it != text).then_some(it), Some(Level::Warning));
    match shape(text) {
        Shape::Identifier => vec![whole(Some(Level::Warning))],
        // A date gets only a note, because a model rightly turns "next Friday" into a date that nobody wrote.
        Shape::Date => vec![whole(Some(Level::Note))],
        Shape::Recipients => recipients(text.trim()).into_iter().flatten().map(part).collect(),
        Shape::Amount => {
            let Some(amount) = amount_with_unit(text.trim()) else { return vec![] };
            let mut parts = vec![(Needle::Number(amount.number), None, Some(Level::Warning))];
            // We do not infer a currency from `$`, which many currencies share, or from a word, since "pounds" may be a
            // weight.
            let by_sign =
                currency_spelt(amount.unit).filter(|_| amount.unit != "$" && amount.unit.chars().all(is_currency_sign));
            let currency = by_sign.or(is_currency_code(amount.unit).then_some(amount.unit));
            parts.extend(currency.map(|code| (Needle::Currency(code), Some(amount.unit), Some(Level::Warning))));
            parts
        }
        // An id needs a source unless it is a lower-case word, such as `me` or `primary`, which services use as an
        // alias.
        Shape::Word | Shape::Prose
            if names_an_id(name) && text.contains(|it: char| it.is_uppercase() || it.is_numeric()) =>
        {
            text.split(',').map(str::trim).filter(|it| !it.is_empty()).map(part).collect()
        }
        Shape::Word | Shape::Prose => {
            let mut seen = HashSet::new();
            let addresses = addresses_in(text).filter(|it| seen.insert(*it)).map(part);
            (text.len() <= MAX_PROSE_BYTES).then(|| whole(None)).into_iter().chain(addresses).collect()
        }
    }
}
