//! Decides whether a match is a whole value or only part of a longer one. All text here is in lower case.

use std::ops::Range;

/// People write these words directly before or after a number, with no space.
const ATTACHED: &[&str] = &[
    "usd", "eur", "gbp", "jpy", "cny", "rmb", "inr", "chf", "cad", "aud", "nzd", "sek", "nok", "dkk", "pln", "czk",
    "brl", "mxn", "zar", "sgd", "hkd", "kr", "rs", "zł", "kč", "euro", "euros", "dollar", "dollars", "rp", "rm", "ft",
    "tl", "lei", "ksh", "đ", "руб", "грн", "лв", "nº", "nr", "order",
];
const UNITS: &[&str] = &["kg", "lb", "lbs", "km", "cm", "mm", "ml", "gb", "mb", "pcs", "x", "st", "nd", "rd", "th"];

/// Returns whether a character continues a word. Characters of scripts without spaces do not, except the numerals that
/// multiply a number. Hebrew letters do not either, since Hebrew attaches its prefixes to a value.
fn is_word(it: char) -> bool {
    "百千万萬億亿".contains(it) || (it.is_alphanumeric() && !needs_no_spaces(it) && !('א'..='ת').contains(&it))
}

pub fn is_whole(text: &str, found: Range<usize>) -> bool {
    let (before, value, after) = (&text[..found.start], &text[found.clone()], &text[found.end..]);
    !continues(value, value.chars().next(), before.chars().rev())
        && (!continues(value, value.chars().next_back(), after.chars()) || is_date_of_a_timestamp(value, after))
}

/// Returns whether a currency stands by itself. It may touch a number, as in `49usd` or `$49`, but not other letters.
pub fn is_whole_currency(text: &str, found: Range<usize>) -> bool {
    let is_letter = |it: char| is_word(it) && !it.is_numeric();
    // In `C$49` the sign means Canadian dollars, so it must not match USD.
    let is_joined_in_front = text[..found.start].ends_with(is_letter) && !text[..found.start].ends_with("us");
    let is_joined_behind = text[..found.end].ends_with(is_letter) && text[found.end..].starts_with(is_letter);
    !is_joined_in_front && !is_joined_behind
}

pub fn is_whole_number(text: &str, found: Range<usize>) -> bool {
    let (before, value, after) = (&text[..found.start], &text[found.clone()], &text[found.end..]);
    let word_before = &before[before.trim_end_matches(is_word).len()..];
    let word_in = |text: &str| text.len() - text.trim_start_matches(is_word).len();
    let word_after = &after[..word_in(after)];
    // The number in "a 30-day trial" is whole, although a hyphen follows it.
    let is_attribute = after
        .strip_prefix('-')
        .is_some_and(|rest| word_in(rest) >= 3 && !rest[..word_in(rest)].contains(char::is_numeric));
    // Both numbers in `4471/4472` are whole. A date would have a shorter part on one side of the slash.
    let is_long = |digits: &str| digits.len() >= 4 && digits.bytes().all(|it| it.is_ascii_digit());
    let before = before
        .strip_suffix('/')
        .filter(|it| is_long(value) && is_long(&it[it.trim_end_matches(is_word).len()..]))
        .map_or(before, |_| "");
    let after =
        after.strip_prefix('/').filter(|it| is_long(value) && is_long(&it[..word_in(it)])).map_or(after, |_| "");
    let digit = Some('0');
    (ATTACHED.contains(&word_before) || !continues(value, digit, before.chars().rev()))
        && (ATTACHED.contains(&word_after)
            || UNITS.contains(&word_after)
            || is_attribute
            || !continues(value, digit, after.chars()))
}

/// Returns whether the text next to a value is part of the same value. `edge` is the value's first or last character,
/// and `outward` yields the characters that lead away from it.
fn continues(value: &str, edge: Option<char>, mut outward: impl Iterator<Item = char>) -> bool {
    let Some(next) = outward.next() else { return false };
    let beyond = outward.next().unwrap_or(' ');
    let is_between_digits = edge.is_some_and(|it| it.is_ascii_digit()) && beyond.is_ascii_digit();
    let is_address = value.contains(['@', '/']) || (value.contains('.') && value.ends_with(char::is_alphabetic));
    match next {
        // A domain counts as found in an email address at that domain.
        '@' if is_address && !value.contains('@') && !value.contains('/') => false,
        '-' | '_' | '@' => is_word(beyond),
        '.' => is_between_digits || (is_address && is_word(beyond)),
        ',' | ':' | '€' => is_between_digits,
        '/' => is_between_digits || (value.contains('/') && is_word(beyond)),
        '+' => value.contains('@') && is_word(beyond),
        _ => is_word(next) && edge.is_none_or(|it| is_word(it) || !it.is_alphanumeric()),
    }
}

fn is_date_of_a_timestamp(value: &str, after: &str) -> bool {
    let is_date =
        value.len() == 10 && value.bytes().enumerate().all(|(at, it)| it.is_ascii_digit() != matches!(at, 4 | 7));
    is_date && after.strip_prefix('t').is_some_and(|time| time.starts_with(|it: char| it.is_ascii_digit()))
}

/// Returns whether a character belongs to a script that puts no spaces between words, or attaches particles to them.
pub fn needs_no_spaces(it: char) -> bool {
    matches!(it, '\u{0e00}'..='\u{0eff}' | '\u{1000}'..='\u{11ff}' | '\u{2e80}'..='\u{d7ff}' | '\u{f900}'..)
}
