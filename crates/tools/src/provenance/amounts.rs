//! Tells from the words around a number what kind of amount it can be. All text here is in lower case.

use std::ops::Range;

use crate::currency::{currency_spelt, is_currency_code, is_currency_sign, other_spellings};

/// A whole number after one of these words says which record is meant, and not how much.
const BEFORE_A_REFERENCE: [&str; 12] =
    ["order", "orders", "ticket", "invoice", "booking", "account", "case", "number", "no", "nr", "id", "ref"];

/// Whether a number is followed by the word "cents", or is a whole field of a service's answer, with no unit.
pub fn may_be_minor_units(text: &str, place: Range<usize>, has_fields: bool) -> bool {
    let before = text[..place.start].trim_end_matches([' ', '-']);
    let after = text[place.end..].trim_start_matches(' ');
    let word_after = after.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
    let is_field = before.ends_with([':', '=', '[', ',', '"', '|', '>', '\t'])
        && (after.is_empty() || after.starts_with([',', ';', '}', ']', '"', '|', '<', '\t', '\r', '\n']));
    let is_whole = text[place].bytes().all(|it| it.is_ascii_digit());
    ["cent", "cents", "pence"].contains(&word_after) || after.starts_with('¢') || (has_fields && is_field && is_whole)
}

/// Whether a number that is not in minor units can be an amount of `currency`.
pub fn may_be_amount(text: &str, place: Range<usize>, currency: Option<&str>) -> bool {
    let (before, after) = (text[..place.start].trim_end_matches(' '), text[place.end..].trim_start_matches(' '));
    let word_before =
        before.trim_end_matches([':', '.']).rsplit(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
    let word_after = after.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
    let is_unit = |word: &&str| is_currency_code(word) || currency_spelt(word).is_some();
    let sign_before = before.strip_suffix(is_currency_sign).map(|rest| &before[rest.len()..]);
    // A sign that has digits after it belongs to the next number.
    let sign_after = after.strip_prefix(is_currency_sign).filter(|rest| !rest.starts_with(char::is_numeric));
    let sign = sign_before.or(sign_after.map(|rest| &after[..after.len() - rest.len()]));
    match (
        [word_after, word_before]
            .into_iter()
            .find(is_unit)
            .filter(|it| sign.is_none() || is_currency_code(it))
            .or(sign),
        currency,
    ) {
        (Some(unit), Some(currency)) => may_stand_for(unit, currency),
        (Some(_), None) => true,
        (None, _) => {
            let is_whole = text[place].bytes().all(|it| it.is_ascii_digit());
            !is_whole || !(before.ends_with('#') || BEFORE_A_REFERENCE.contains(&word_before))
        }
    }
}

fn may_stand_for(unit: &str, currency: &str) -> bool {
    if is_currency_code(unit) {
        return unit.eq_ignore_ascii_case(currency);
    }
    // Many currencies are written with a dollar sign, or as pounds or rupees. So a unit rules out only a currency
    // that is known to be written otherwise.
    let spellings = other_spellings(currency);
    let is_a_dollar = currency_spelt(unit) == Some("USD") && spellings.iter().any(|it| it.contains('$'));
    spellings.is_empty() || spellings.contains(&unit) || is_a_dollar || currency_spelt(unit).is_none()
}
