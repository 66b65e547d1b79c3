//! Finds the secrets within a text, such as an address, a connection string or a command line.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::address::{Key, keys};
use crate::name::{is_opaque_parameter, is_secret_argument, is_secret_pair, names_a_secret};

/// An export has this in place of a key that cannot be named as a secret. It is never taken for a secret itself.
pub const KEY_PLACEHOLDER: &str = "YOUR_KEY";

/// This text replaces a secret.
pub const REDACTED: &str = "[redacted]";

/// In each pattern, the secret is the capture group if there is one, and otherwise the whole match.
static SHAPES: LazyLock<Regex> = LazyLock::new(|| {
    let shapes = [
        r"://[^/ \t\n:@]*:([^ \t\n/?]+|[^0-9 \t\n][^ \t\n]*)@",
        r"://([[:alnum:]_]{20,})@",
        r"(?-u:\b)(?i-u:bearer) ([[:alnum:]_.~+/=-]+)",
        r"(?-u:\b)(?:sk|rk|xox[a-z]|gh[pousr]|github_pat|glpat|ntn|hf)[-_][[:alnum:]_-]{16,}",
        r"(?-u:\b)(?:AKIA|AIza)[[:alnum:]_-]{16,}",
        r"(?-u:\b)eyJ[[:alnum:]_-]{8,}\.[[:alnum:]_-]{8,}\.[[:alnum:]_-]*",
        r"[0-9]{6,}:[[:alnum:]_-]{30,}",
        r#"(?-u:\b)(?:mysql|mariadb)[a-z_-]*(?: [^ \n|;&]+)*? -p["']?([^ \t\n"'$`;|&:]+)(?:[ \t\n"';|&]|$)"#,
        r#"(?-u:\b)sshpass(?: -[a-oq-z])* -p ?["']?([^ \t\n"'$`;|&]+)"#,
        r#"(?-u:\b)(?:redis|valkey)-cli(?: [^ \n|;&]+)*? -a ["']?([^ \t\n"'$`;|&]+)"#,
        r"PRIVATE KEY-----[ \r\n]*([[:alnum:]+/=\\ \r\n]+)",
    ];
    pattern(&shapes.join("|"))
});

/// This matches the name before a value in a query, a connection string, a header, JSON or a command line. The value
/// follows the match.
static LABEL: LazyLock<Regex> = LazyLock::new(|| pattern(r#"([[:alnum:]_-]+)(\\*["']? *[=:] *| +)(\\*["'])?"#));

static URL: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(https?://[^/ \t\n]+)(/[^?# \t\n"'\\]*)"#));

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// Returns whether `text` contains a secret, judging by the text alone.
pub fn holds_a_secret(text: &str) -> bool {
    !secrets_in(text).is_empty()
}

/// Returns the range of each secret. The ranges are sorted, and do not overlap.
pub fn secrets_in(text: &str) -> Vec<Range<usize>> {
    let shaped = SHAPES.captures_iter(text).filter_map(|it| Some(it.iter().flatten().last()?.range()));
    merge_ranges(shaped.chain(labelled(text)).chain(in_paths(text).into_iter().map(|it| it.place)).collect())
}

/// Returns the long random segments of URL paths that could be either keys or ids.
pub fn possible_keys(text: &str) -> Vec<Range<usize>> {
    let doubtful = in_paths(text).into_iter().filter(|it| !it.is_certain).map(|it| it.place);
    doubtful.filter(|it| !SHAPES.is_match(&text[it.clone()])).collect()
}

/// Redacts the path segments that could be keys, in an address or a command that will be stored. General redaction
/// leaves them alone, since they may be ids.
pub fn redact_possible_keys(text: &str) -> String {
    replace(text, possible_keys(text), REDACTED)
}

/// Sorts ranges, and merges those that overlap.
pub fn merge_ranges(mut found: Vec<Range<usize>>) -> Vec<Range<usize>> {
    found.sort_by_key(|it| it.start);
    found.dedup_by(|next, kept| {
        let overlaps = next.start < kept.end;
        if overlaps {
            kept.end = kept.end.max(next.end);
        }
        overlaps
    });
    found
}

/// Replaces each of `parts` in `text` with `mark`. The parts must be sorted, and must not overlap.
pub fn replace(text: &str, parts: impl IntoIterator<Item = Range<usize>>, mark: &str) -> String {
    let (mut replaced, mut end) = (String::new(), 0);
    for part in parts {
        replaced.extend([&text[end..part.start], mark]);
        end = part.end;
    }
    replaced + &text[end..]
}

pub fn in_paths(text: &str) -> Vec<Key> {
    let in_url = |url: regex::Captures| url.get(2).map(|path| keys(&url[1], path.as_str(), path.start()));
    URL.captures_iter(text).filter_map(in_url).flatten().collect()
}

fn labelled(text: &str) -> Vec<Range<usize>> {
    let mut values: Vec<Range<usize>> = vec![];
    for label in LABEL.captures_iter(text) {
        let (name, joint, is_quoted, place) = (&label[1], &label[2], label.get(3).is_some(), label.get_match().range());
        let is_parameter = joint == "=" && text[..place.start].ends_with(['?', '&']);
        let may_tell = is_parameter || matches!(name, "-u" | "--user") || names_a_secret(name);
        if !may_tell || values.last().is_some_and(|it| place.start < it.end) {
            continue;
        }
        let is_image_tag = joint == ":" && text[..place.start].ends_with('/');
        let is_assignment = joint.starts_with(' ') && joint.contains('=') && !is_quoted;
        let value = value_at(text, place.end, is_quoted);
        let is_secret = match &text[value.clone()] {
            word if is_image_tag || is_assignment || is_placeholder_or_code(word) => false,
            word if joint.trim().is_empty() => is_secret_argument(name, word),
            word => is_secret_pair(name, word) || (is_parameter && is_opaque_parameter(name, word)),
        };
        if is_secret {
            values.push(value);
        }
    }
    values
}

fn value_at(text: &str, start: usize, is_quoted: bool) -> Range<usize> {
    let schemes = ["Bearer ", "Basic ", "Token "];
    let start = start + schemes.iter().find(|it| text[start..].starts_with(**it)).map_or(0, |it| it.len());
    let ends = |it: char| "\"'\\\n".contains(it) || (!is_quoted && (it.is_whitespace() || "&;,}".contains(it)));
    start..text[start..].find(ends).map_or(text.len(), |length| start + length)
}

/// Returns whether a value is a placeholder, a variable or a piece of code, and so is not the secret itself.
fn is_placeholder_or_code(value: &str) -> bool {
    let after_name = value.trim_start_matches(|it: char| it.is_ascii_lowercase() || "_.".contains(it));
    value.is_empty()
        || after_name.starts_with(['(', ')', '['])
        || value.starts_with(['$', '{', '<', '`'])
        || value.starts_with("YOUR_")
}
