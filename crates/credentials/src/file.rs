//! Finds the unmistakable keys in a project's file. Source code mentions tokens and passwords all the time, so a name
//! alone never counts here.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::name::{is_opaque_parameter, names_a_secret};
use crate::randomness::{is_hexadecimal, is_random, is_random_non_word, is_unusual};
use crate::text::{in_paths, merge_ranges, pattern};

static SHAPES: LazyLock<Regex> = LazyLock::new(|| {
    let shapes = [
        r"(?:sk|rk)_(?:live|test)_[[:alnum:]]{16,}",
        r"(?:sk-|xox[a-z]-|gh[pousr]_|github_pat_|glpat-|ntn_|hf_|npm_|gsk_|whsec_|AIza)[[:alnum:]_-]{20,}",
        r"AKIA[A-Z0-9]{16}",
        r"eyJ[[:alnum:]_-]{8,}\.[[:alnum:]_-]{8,}\.[[:alnum:]_-]+",
        r"[0-9]{6,}:AA[[:alnum:]_-]{30,}",
    ];
    pattern(&format!(r"(?-u:\b)(?:{})", shapes.join("|")))
});

static URL_PASSWORD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"://[[:alnum:]_.%+-]*:([[:graph:]&&[^/"'`\\(){}<>\[\],;|]]+)@[[:alnum:]]"#));

/// This matches the name before a value in JSON, YAML, XML, a query, an assignment or `define('NAME', 'value')`. The
/// value follows the match.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"([[:alnum:]_-]+)(\\?["']\]?[ \t]*(?:=>|[=:,])|[ \t]*(?:=>|:=|[=:])|>)[ \t]*(\\?["'])?(?:Bearer |Basic |Token )?"#,
    )
});

/// Returns the range of each key. The ranges are sorted, and do not overlap.
pub fn keys_in_file(text: &str) -> Vec<Range<usize>> {
    let is_key = |it: &str| it.starts_with("AKIA") || it.contains("k_live_") || is_random_non_word(it);
    let shaped = SHAPES.find_iter(text).filter(|it| is_key(it.as_str())).map(|it| it.range());
    let passwords = URL_PASSWORD.captures_iter(text).filter_map(|it| it.get(1));
    let passwords = passwords.filter(|it| !is_placeholder(it.as_str())).map(|it| it.range());
    // Only a webhook's own address counts, and not a link to a page about webhooks.
    let hooks = in_paths(text).into_iter().filter(|it| it.is_certain && !is_hexadecimal(&text[it.place.clone()]));
    let hooks = hooks.map(|it| it.place).filter(|it| it.len() >= 20 && text[it.clone()].bytes().all(is_of_a_key));
    merge_ranges(shaped.chain(passwords).chain(hooks).chain(labelled(text)).chain(alone(text)).collect())
}

fn labelled(text: &str) -> Vec<Range<usize>> {
    let (mut values, mut end) = (vec![], 0);
    for label in LABEL.captures_iter(text) {
        let (name, is_quoted, place) = (&label[1], label.get(3).is_some(), label.get_match().range());
        let is_parameter = &label[2] == "=" && text[..place.start].ends_with(['?', '&']);
        let is_named_before = matches!(name, "value" | "const" | "default") && follows_a_name(text, place.start);
        if place.start < end || !(is_parameter || is_named_before || names_a_secret(name)) {
            continue;
        }
        let is_within = |it: &u8| is_of_a_key(*it) || b"!#%*@^".contains(it) || (is_quoted && b"$&?".contains(it));
        let length = text[place.end..].bytes().take(4096).take_while(is_within).count();
        let (value, rest) = text[place.end..].split_at(length);
        let is_literal = if is_quoted { rest.starts_with(['"', '\'', '\\']) } else { !rest.starts_with(['(', '[']) };
        let name = name.to_lowercase();
        let is_key = if is_named_before {
            is_random_non_word(value)
        } else if !names_a_secret(&label[1]) {
            is_opaque_parameter(&name, value) && !is_hexadecimal(value)
        } else if name.contains("public") || (&label[1] == "key" && is_hexadecimal(value)) {
            false
        } else {
            // Outside shell syntax, a short value without quotes is a variable's name and not a password.
            let is_text = is_quoted || (label[1] == name.to_uppercase() && !value.contains(['.', '_']));
            let is_password = ["pass", "pwd"].iter().any(|it| name.contains(it)) && is_text;
            is_random_non_word(value) || (is_password && value.contains(char::is_numeric) && is_unusual(value))
        };
        if is_literal && is_key && !is_placeholder(value) {
            end = place.end + length;
            values.push(place.end..end);
        }
    }
    values
}

/// Returns whether a secret's name comes just before `at`. Examples are Kubernetes' `name: API_KEY` before its
/// `value:`, and a schema's `"api_key": {"const": …}`.
fn follows_a_name(text: &str, at: usize) -> bool {
    let before = &text[text.ceil_char_boundary(at.saturating_sub(80))..at];
    let words = before.rsplit(|it: char| !it.is_ascii_alphanumeric() && !"_-".contains(it));
    words.filter(|it| !["", "type", "string"].contains(it)).take(1).any(names_a_secret)
}

/// Recognises a file that contains only a key. A file with only a hexadecimal hash usually names a commit, and is
/// skipped.
fn alone(text: &str) -> Option<Range<usize>> {
    let all = text.trim_end();
    let is_key = all.len() <= 256 && all.bytes().all(is_of_a_key) && !all.contains('.') && is_random(all);
    (is_key && is_random_non_word(all) && !is_hexadecimal(all)).then_some(0..all.len())
}

fn is_of_a_key(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/=_.~-".contains(&byte)
}

fn is_placeholder(value: &str) -> bool {
    let is_variable = value.starts_with('$') && value[1..].bytes().all(|it| it.is_ascii_alphabetic() || it == b'_');
    is_variable
        || value.starts_with("YOUR_")
        || ["%s", "%v", "password", "pass", "pw", "pwd", "secret", "token"].contains(&value.to_lowercase().as_str())
        || value.bytes().all(|it| b"*xX.".contains(&it))
}
