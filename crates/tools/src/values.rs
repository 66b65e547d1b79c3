//! Classifies strings, to separate words that a model may choose freely from values that need a source.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::currency::{currency_spelt, is_currency_code, is_currency_sign};
use crate::provenance::boundary::needs_no_spaces;
use crate::provenance::numbers::interpretations;

/// A code with fewer digits is not written in groups.
const MIN_GROUPED_DIGITS: usize = 6;

/// In a script without spaces, a text of this many characters counts as a phrase and not as a name.
const MIN_UNSPACED_PHRASE: usize = 6;

/// These endings count as domains, as do those of countries. Most other endings are also words, as in `user.name`.
const GENERIC_DOMAINS: [&str; 22] = [
    "com", "net", "org", "edu", "gov", "mil", "int", "info", "biz", "app", "dev", "xyz", "top", "site", "online",
    "shop", "store", "cloud", "tech", "example", "invalid", "onion",
];

/// Two letters after a dot count as a country's domain, except these, which far more often end a file name or a field.
const FILE_ENDINGS: [&str; 24] = [
    "py", "rs", "md", "js", "ts", "sh", "go", "rb", "pl", "cs", "cc", "hs", "kt", "ml", "ex", "gz", "xz", "db", "so",
    "tf", "ps", "mk", "el", "id",
];

const EMAIL: &str = r"[A-Za-z0-9._%+'-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+";
const IBAN: &str = r"(?-u:\b)[A-Z]{2}[0-9]{2}(?: ?[A-Z0-9]{4}){3,7}(?: ?[0-9]{1,3})?(?-u:\b)";
const MONTH: &str =
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:t|uary|ruary|ch|il|e|y|ust|tember|ober|ember)?";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns here are valid")
}

static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#"(?:https?://|www\.)[!#-&*-;=?-Z_a-z~]*[A-Za-z0-9/=_-]|{EMAIL}|{IBAN}"#)));
static RECIPIENT: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^(?:[^<>@]{{0,80}}<({EMAIL})>|({EMAIL}))$")));
static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let (day, month, year) = ("(?:0?[1-9]|[12][0-9]|3[01])", "(?:0?[1-9]|1[0-2])", "(?:19|20)[0-9]{2}");
    let time = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?(?:z|[+-][0-9]{2}:?[0-9]{2})?";
    let in_digits = format!("{year}[-/]{month}[-/]{day}|{day}[-/.]{day}[-/.]{year}");
    let in_words = format!("(?:{day} {MONTH}|{MONTH} {day})(?:,? {year})?");
    pattern(&format!("(?i-u)^(?:{in_digits}|{in_words})(?:[t ]{time})?$|^{time}$"))
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// The text is an order number, an account, a path, an address or a domain.
    Identifier,
    /// The text is a number with decimals or with a unit, such as `49.99 USD`.
    Amount,
    /// The text is a date, a time of day, or both.
    Date,
    /// The text lists email addresses, with or without names: `Bob <bob@shop.example>, eve@shop.example`.
    Recipients,
    Word,
    Prose,
}

pub fn shape(text: &str) -> Shape {
    let text = text.trim();
    let has_digit = text.contains(char::is_numeric);
    if has_digit && DATE.is_match(text) {
        Shape::Date
    } else if has_digit && amount_with_unit(text).is_some() {
        Shape::Amount
    } else if recipients(text).is_some() {
        Shape::Recipients
    } else if is_prose(text) {
        Shape::Prose
    } else if has_digit || text.contains(['@', '/']) || is_domain(text) || is_opaque_id(text) {
        Shape::Identifier
    } else {
        Shape::Word
    }
}

/// Returns the last word of a name, in lower case and singular. Both `order_ids` and `orderId` give `id`.
pub fn last_word(name: &str) -> String {
    let name = name.strip_suffix('s').unwrap_or(name).rsplit(['_', '-', '.']).next().unwrap_or_default();
    let is_word_start =
        |at: &usize| name.as_bytes()[*at].is_ascii_uppercase() && name.as_bytes()[at - 1].is_ascii_lowercase();
    name[(1..name.len()).rfind(is_word_start).unwrap_or(0)..].to_lowercase()
}

/// Splits a name such as `amount_refunded` or `totalPrice` into its words, in lower case.
pub fn words_of(name: &str) -> Vec<String> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Lu}+\p{Ll}*[0-9]*|[\p{Ll}\p{Lo}0-9]+"));
    WORD.find_iter(name).map(|it| it.as_str().to_lowercase()).collect()
}

pub fn names_an_id(name: &str) -> bool {
    last_word(name) == "id"
}

/// Returns whether the argument's name says that it identifies a record, even if its value does not look like an id.
pub fn names_an_identifier(name: &str, value: &Value) -> bool {
    let is_numbered = value.is_u64() && ["number", "no", "nr", "order"].contains(&&*last_word(name));
    is_numbered || (names_an_id(name) && !value.is_boolean())
}

/// Whether a value stands for a record, judging by its name or by its look. A date never does.
pub fn is_identifier(name: &str, value: &Value) -> bool {
    match value {
        Value::String(text) => match shape(text) {
            Shape::Identifier => true,
            Shape::Word => !text.is_empty() && names_an_id(name),
            _ => false,
        },
        Value::Number(_) => names_an_identifier(name, value),
        _ => false,
    }
}

/// Writes a string or a number in one spelling, so that `"#W4471"` equals `"w4471"`, and `4471` equals `"4471"`.
pub fn comparable(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().trim_start_matches('#').to_lowercase()).filter(|it| !it.is_empty()),
        Value::Number(number) => Some(plain_number(number)),
        _ => None,
    }
}

/// Formats a value for a URL, a form, a log or a card. A string loses its quotes.
pub fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        // `5.0` passes as a schema's "integer", but a server would not accept it as an id, so it is sent as `5`.
        Value::Number(number) => plain_number(number),
        other => other.to_string(),
    }
}

/// Replaces each digit and each letter with one of its kind, so that identifiers of one sort look alike.
pub fn look_of(text: &str) -> String {
    match text.rsplit_once('_') {
        Some((prefix, _)) if !prefix.contains(char::is_numeric) => format!("{prefix}_"),
        _ if text.contains(char::is_alphabetic) => text.replace(char::is_alphanumeric, "a"),
        _ => text.replace(char::is_numeric, "0"),
    }
}

/// Recognises an id such as `cus_NffrFeUfNVtHib`, which need not contain a digit.
fn is_opaque_id(text: &str) -> bool {
    let Some((_, rest)) = text.rsplit_once('_') else { return false };
    let has = |kind: fn(&u8) -> bool| rest.bytes().filter(kind).count() >= 3;
    rest.len() >= 10 && has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase)
}

pub struct Amount<'a> {
    /// The number is normalised, as in `1049.9`.
    pub number: String,
    /// The unit is a currency's code or sign, or a word. It is empty for a bare number.
    pub unit: &'a str,
}

/// Parses an amount. A whole number with no unit gives `None`, since it could just as well be an order number.
pub fn amount_with_unit(text: &str) -> Option<Amount<'_>> {
    let is_digit = |it: char| it.is_ascii_digit();
    let (start, end) = (text.find(is_digit)?, text.rfind(is_digit)? + 1);
    let (before, digits, after) = (&text[..start], &text[start..end], &text[end..]);
    let is_sign = |it: char| it.is_whitespace() || it == '%' || is_currency_sign(it);
    let is_negative = before.starts_with('-') || before.ends_with(" -");
    let (leading, trailing) =
        (before.trim_matches(|it| is_sign(it) || (is_negative && it == '-')), after.trim_matches(is_sign));
    let is_word = after.starts_with(' ')
        && match trailing.split_once(' ') {
            // A unit of two words must end in a currency, as "US dollars" does.
            Some((_, last)) => currency_spelt(last).is_some(),
            None => trailing.chars().all(char::is_alphabetic),
        };
    let unit = match (leading, trailing) {
        ("", "") if before.is_empty() && after.is_empty() && !digits.contains(['.', ',']) => return None,
        ("", unit) if unit.is_empty() || is_word || is_currency_code(unit) => unit,
        (unit, "") if is_currency_code(unit) => unit,
        _ => return None,
    };
    let sign = || text.matches(is_currency_sign).next().unwrap_or_default();
    let unit = if unit.is_empty() { sign() } else { unit };
    // An ambiguous number from the model, such as `1.049`, gets only its first reading, so it cannot match by luck.
    let number = interpretations(digits, true).into_iter().next()?;
    Some(Amount { number: if is_negative { format!("-{number}") } else { number }, unit })
}

/// Returns the email addresses in `text`, if it is only a list of them.
pub fn recipients(text: &str) -> Option<Vec<&str>> {
    let address = |piece| RECIPIENT.captures(piece)?.iter().skip(1).flatten().next().map(|it| it.as_str());
    if text.contains('@') { text.split([',', ';']).map(str::trim).map(address).collect() } else { None }
}

/// Returns the email addresses, links and IBANs within a text, and any domain that is a word by itself.
pub fn addresses_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split_whitespace().map(|word| word.trim_matches(|it: char| !it.is_alphanumeric()));
    // Source code is full of names with one dot, so within a text only the best-known endings count as domains.
    let is_bare_link = |word: &&str| {
        let host = word.split('/').next().unwrap_or_default();
        is_domain(host)
            && !host.starts_with("www.")
            && [".com", ".net", ".org", ".example"].iter().any(|it| host.ends_with(it))
    };
    // We drop the scheme, because people write a link without one and a model rightly adds it.
    let bare = |it| ["https://", "http://", "'"].iter().fold(it, |it, start| str::trim_start_matches(it, start));
    ADDRESS.find_iter(text).map(move |it| bare(it.as_str())).chain(words.filter(is_bare_link))
}

fn is_domain(text: &str) -> bool {
    let is_label = |label: &str| !label.is_empty() && label.chars().all(|it| it.is_alphanumeric() || it == '-');
    let Some((_, ending)) = text.rsplit_once('.').filter(|_| text.split('.').all(is_label)) else { return false };
    let ending = ending.to_lowercase();
    GENERIC_DOMAINS.contains(&&*ending) || (ending.len() == 2 && !FILE_ENDINGS.contains(&&*ending))
}

pub fn is_prose(text: &str) -> bool {
    let has_spaces = text.trim().contains(char::is_whitespace) && !is_grouped_code(text);
    has_spaces || text.chars().filter(|it| needs_no_spaces(*it)).count() >= MIN_UNSPACED_PHRASE
}

/// Recognises an account, card or phone number that is written in groups, such as `GB29 NWBK 6016 1331 9268 19`.
fn is_grouped_code(text: &str) -> bool {
    // Lower-case letters are allowed only in an IBAN. Otherwise any short sentence with a number would count as a code.
    let is_iban = matches!(text.trim().as_bytes(), [a, b, b'0'..=b'9', b'0'..=b'9', ..] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic());
    let is_letter = |it: char| it.is_ascii_uppercase() || (is_iban && it.is_ascii_lowercase());
    let is_group = |word: &str| {
        word.chars().all(|it| it.is_ascii_digit() || is_letter(it) || "+-()".contains(it))
            && (word.len() <= 4 || word.contains(|it: char| it.is_ascii_digit()))
    };
    text.split_whitespace().all(is_group) && text.chars().filter(char::is_ascii_digit).count() >= MIN_GROUPED_DIGITS
}

/// Formats a number without an exponent or trailing zeros.
pub fn plain_number(number: &serde_json::Number) -> String {
    number.as_f64().filter(|_| number.is_f64()).map_or_else(|| number.to_string(), |it| (it + 0.0).to_string())
}
