//! Searches a text for all of a call's values at once, so the work grows with the text and not with the number of
//! values.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use regex::Regex;

use super::amounts::{may_be_amount, may_be_minor_units};
use super::boundary::{is_whole, is_whole_currency};
use super::needle::Needle;
use super::normalized::{NormalizedText, in_ascii_digits};
use super::numbers::{interpretations, numbers};
use crate::currency::{currency_spelt, is_currency_code, is_currency_sign, other_spellings};

/// Codes with fewer digits are not written in groups, and would match by chance.
const MIN_GROUPED_DIGITS: usize = 8;

/// This matches groups that each hold a digit, as in a card, phone or account number. The second group of an IBAN may
/// be all letters.
static GROUPS: LazyLock<Regex> = LazyLock::new(|| {
    let group = r"\(?[a-z]{0,4}[0-9][a-z0-9]*\)?";
    Regex::new(&format!(r"(?:[a-z]{{2}}[0-9]{{2}} [a-z]{{4}} )?{group}(?:[ \u{{a0}}-]{group})*"))
        .expect("this pattern is valid")
});

/// This maps each spelling to the indexes of the values that count as found where it appears.
type Spellings = HashMap<String, Vec<usize>>;

pub struct Finder {
    numbers: Spellings,
    main_units: Spellings,
    minor_units: Spellings,
    /// A call has one amount, so all of `main_units` are in this currency.
    amount_currency: Option<String>,
    codes: Spellings,
    currencies: Spellings,
    texts: Vec<(String, Vec<usize>)>,
    text_finder: Option<AhoCorasick>,
}

impl Finder {
    pub fn new(values: &[&Needle]) -> Self {
        let [mut numbers, mut codes, mut texts, mut currencies] = <[Spellings; 4]>::default();
        let [mut main_units, mut minor_units] = <[Spellings; 2]>::default();
        let mut amount_currency = None;
        for (index, value) in values.iter().enumerate() {
            let want = |spellings: &mut Spellings, spelling| spellings.entry(spelling).or_default().push(index);
            let spelling = match value {
                Needle::Number(number) => number.clone(),
                Needle::MainUnits(number, currency) => {
                    amount_currency = currency.map(String::from);
                    want(&mut main_units, number.clone());
                    continue;
                }
                Needle::MinorUnits(number) => {
                    want(&mut minor_units, number.clone());
                    continue;
                }
                Needle::Currency(code) => {
                    want(&mut currencies, code.to_lowercase());
                    other_spellings(code).iter().for_each(|it| want(&mut currencies, it.to_string()));
                    continue;
                }
                Needle::Text(text) => {
                    lower_case(in_ascii_digits(text).trim().trim_start_matches('#').trim_matches(is_currency_sign))
                }
            };
            let is_code = spelling.chars().all(|it| it.is_ascii_alphanumeric() || "+-() ".contains(it))
                && !spelling.starts_with('-');
            if is_code && spelling.chars().filter(char::is_ascii_digit).count() >= MIN_GROUPED_DIGITS {
                want(&mut codes, ungrouped(&spelling));
            }
            match value {
                Needle::Number(_) => want(&mut numbers, spelling),
                _ if spelling.is_empty() => {}
                _ => {
                    // An ambiguous number from the model, such as `1.049`, gets only its first reading, so it cannot
                    // match by luck.
                    interpretations(&spelling, true).into_iter().take(1).for_each(|number| want(&mut numbers, number));
                    want(&mut texts, spelling);
                }
            }
        }
        let texts: Vec<_> = texts.into_iter().collect();
        // If the automaton cannot be built, no text value counts as found, and so a person is asked.
        let text_finder = AhoCorasick::new(texts.iter().map(|(spelling, _)| spelling)).ok();
        Self { numbers, main_units, minor_units, amount_currency, codes, currencies, texts, text_finder }
    }

    /// Returns where each value first appears as a whole value, by the value's index.
    pub fn find(&self, passage: &NormalizedText) -> BTreeMap<usize, Range<usize>> {
        let (text, mut found, mut seen) = (lower_case(&passage.text), BTreeMap::new(), HashSet::new());
        let mut note = |values: Option<&Vec<usize>>, place: Range<usize>| {
            // Equal values share one list, which needs to be recorded only at its first match.
            if let Some(values) = values.filter(|values| seen.insert(std::ptr::from_ref(*values))) {
                for index in values {
                    found.entry(*index).or_insert(place.clone());
                }
            }
        };
        for hit in self.text_finder.iter().flat_map(|it| it.find_overlapping_iter(&text)) {
            if is_whole(&text, hit.range()) {
                note(Some(&self.texts[hit.pattern()].1), hit.range());
            }
        }
        if !self.numbers.is_empty() {
            numbers(&text, passage.is_json).for_each(|(number, place)| note(self.numbers.get(&number), place));
        }
        if !self.main_units.is_empty() || !self.minor_units.is_empty() {
            for (number, place) in numbers(&text, passage.is_json) {
                if may_be_minor_units(&text, place.clone(), passage.has_fields) {
                    note(self.minor_units.get(&number), place);
                } else if may_be_amount(&text, place.clone(), self.amount_currency.as_deref()) {
                    note(self.main_units.get(&number), place);
                }
            }
        }
        if !self.codes.is_empty() {
            let whole = GROUPS.find_iter(&text).filter(|it| is_whole(&text, it.range()));
            whole.for_each(|it| note(self.codes.get(&ungrouped(it.as_str())), it.range()));
        }
        for (spelling, values) in &self.currencies {
            let mut places = text.match_indices(spelling).map(|(at, _)| at..at + spelling.len());
            // A code that is also a word, as TRY is, counts only in capitals or as a value in JSON.
            let may_be_a_word = !passage.is_json && !is_currency_code(spelling) && currency_spelt(spelling).is_none();
            let is_meant = |it: &Range<usize>| !may_be_a_word || passage.text[it.clone()] == spelling.to_uppercase();
            places
                .find(|it| is_whole_currency(&text, it.clone()) && is_meant(it))
                .into_iter()
                .for_each(|it| note(Some(values), it));
        }
        found
    }
}

fn ungrouped(code: &str) -> String {
    code.chars().filter(char::is_ascii_alphanumeric).collect()
}

/// Converts to lower case without changing any character's length in bytes, so offsets in the result also fit `text`.
fn lower_case(text: &str) -> String {
    text.chars()
        .map(|it| it.to_lowercase().next().filter(|lower| lower.len_utf8() == it.len_utf8()).unwrap_or(it))
        .collect()
}
