//! Removes secrets from text. The journal passes each event through here before it is stored or shown.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use countersign_types::{ErrorCode, Result, common_start};
use regex::{Regex, RegexBuilder};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::lock;

pub const REDACTED: &str = "[redacted]";

/// Shorter values are placeholders, such as `none` or `ollama`. Removing them would mangle ordinary text.
const MIN_SECRET_BYTES: usize = 8;

/// Fields that hold our own tags and the config's names. A password such as `postgres` must not break them.
const NAMES: &[&str] = &[
    "type",
    "name",
    "tool",
    "agent",
    "provider",
    "model",
    "format",
    "code",
    "check",
    "kind",
    "ending",
    "front_end",
    "grounding",
    "pointer",
];

/// Each secret that this process has met. None is forgotten, since a replaced key may still be echoed.
#[derive(Default)]
pub struct Secrets(Mutex<Arc<Redactor>>);

impl Secrets {
    pub fn learn<'a>(&self, values: impl IntoIterator<Item = &'a str>) {
        // In `Token abc…` or `--token=abc…`, the last part is the secret.
        let parts = values.into_iter().flat_map(|value| {
            [value, value.rsplit(' ').next().unwrap_or(value), value.split_once('=').map_or(value, |it| it.1)]
        });
        let mut current = lock(&self.0);
        let new: Vec<_> = parts.filter(|it| it.len() >= MIN_SECRET_BYTES && !current.secrets.contains(*it)).collect();
        if !new.is_empty() {
            *current = Arc::new(Redactor::of(
                current.secrets.iter().cloned().chain(new.into_iter().map(Into::into)).collect(),
            ));
        }
    }

    pub fn redactor(&self) -> Arc<Redactor> {
        lock(&self.0).clone()
    }
}

/// Matches a secret however JSON or a URL spells each of its characters, and also what a cut has left of it.
fn pattern(secret: &str) -> String {
    let character = |it: char| {
        let in_url: String = it.to_string().bytes().map(|byte| format!("%{byte:02x}")).collect();
        let in_json: String = it.encode_utf16(&mut [0; 2]).iter().map(|unit| format!(r"\\+u{unit:04x}")).collect();
        let plain = regex::escape(&it.to_string());
        let short = match it {
            '"' | '/' | '\\' => format!(r"|\\+{plain}"),
            '\n' => r"|\\+n".into(),
            ' ' => r"|\+".into(),
            _ => String::new(),
        };
        format!("(?:{plain}|(?i-u:{in_url}|{in_json}){short})")
    };
    let whole: String = secret.chars().map(character).collect();
    if secret.bytes().all(|it| it.is_ascii_lowercase()) && secret.len() <= 16 {
        // It may be an ordinary word, and part of a longer name.
        return format!(r"(?-u:\b|\\+[nrt]){whole}(?-u:\b)");
    }
    let start = regex::escape(&secret[..secret.ceil_char_boundary(MIN_SECRET_BYTES)]);
    format!("{whole}|{start}[!-~]*…")
}

#[derive(Default)]
pub struct Redactor {
    secrets: BTreeSet<String>,
    finder: Option<Regex>,
}

impl Redactor {
    fn of(secrets: BTreeSet<String>) -> Self {
        // In reverse, so that of two secrets with the same start, the longer is tried first.
        let patterns: Vec<_> = secrets.iter().rev().map(|it| pattern(it)).collect();
        let finder = RegexBuilder::new(&patterns.join("|")).size_limit(usize::MAX).build();
        Self { secrets, finder: Some(finder.unwrap_or_else(|_| unreachable!("each character is escaped"))) }
    }

    pub fn finds_any(&self, text: &str) -> bool {
        self.finder.as_ref().is_some_and(|it| it.is_match(text))
    }

    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.finder.as_ref().map_or(text.into(), |it| it.replace_all(text, REDACTED))
    }

    /// As `text`, without reading again the strings that `json` shares with the start of `clean`, which holds no secret.
    pub fn json_after(&self, clean: &str, json: &str) -> String {
        let shared = &json[..common_start(clean, json)];
        // Within a string a quote follows a backslash, so this one begins or ends a string.
        let (known, new) = json.split_at(shared.rfind("{\"").unwrap_or(0));
        [known, &self.text(new)].concat()
    }

    /// Cleans each string in `data`, but for names.
    pub fn data<T: Serialize + DeserializeOwned>(&self, data: T) -> Result<T> {
        let failed = |_| ErrorCode::Storage.because("A secret could not be removed, so nothing was kept.");
        if self.finder.is_none() {
            return Ok(data);
        }
        let mut value = serde_json::to_value(&data).map_err(failed)?;
        if self.strings(&mut value) { serde_json::from_value(value).map_err(failed) } else { Ok(data) }
    }

    /// Returns whether anything changed.
    fn strings(&self, value: &mut Value) -> bool {
        match value {
            Value::String(text) if self.finds_any(text) => {
                *text = self.text(text).into_owned();
                true
            }
            Value::Array(items) => items.iter_mut().fold(false, |changed, it| self.strings(it) | changed),
            Value::Object(object) => {
                let is_name = |key: &str, it: &Value| NAMES.contains(&key) && it.as_str().is_some_and(is_plain_name);
                object.iter_mut().fold(false, |changed, (key, it)| (!is_name(key, it) && self.strings(it)) | changed)
            }
            _ => false,
        }
    }

    /// Takes from `pending` the part of a stream that is safe to show. What may begin a secret stays behind.
    pub fn release(&self, pending: &mut String) -> String {
        let begins_secret = |at: &usize| {
            let tail = &pending[*at..];
            self.secrets.iter().any(|it| it.len() > tail.len() && it.starts_with(tail))
        };
        let last_found = self.finder.as_ref().and_then(|it| it.find_iter(pending).last()).map_or(0, |it| it.end());
        let mut starts = pending[last_found..].char_indices().map(|(at, _)| last_found + at);
        let safe = starts.find(begins_secret).unwrap_or(pending.len());
        let released = self.text(&pending[..safe]).into_owned();
        pending.drain(..safe);
        released
    }
}

/// A real key that strays into a name's place has digits or capitals, and is still removed.
fn is_plain_name(text: &str) -> bool {
    text.bytes().all(|it| it.is_ascii_lowercase() || b"_-/".contains(&it))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    fn knowing(secret: &str) -> Arc<Redactor> {
        let all = Secrets::default();
        all.learn([secret]);
        all.redactor()
    }

    #[test]
    fn a_secret_is_found_as_json_and_urls_carry_it() {
        let redactor = knowing("pa/ss \"wör+d\"");
        for text in [
            "pa/ss \"wör+d\"",
            r#"pa\/ss \"w\u00f6r\u002Bd\""#,
            r#"\\u0070a/ss \\\"wör+d\\\""#,
            "pa%2Fss+%22w%C3%B6r%2bd%22",
        ] {
            assert_eq!(redactor.text(&format!("<{text}>")), "<[redacted]>");
        }
    }

    #[test]
    fn a_secret_is_found_without_its_scheme_and_after_a_cut() {
        let redactor = knowing("Token abcDEF123ghiJKL456");
        assert_eq!(
            redactor.text("bad token abcDEF123ghiJKL456, or abcDEF123gh…"),
            "bad token [redacted], or [redacted]"
        );
    }

    #[test]
    fn a_secret_that_is_an_ordinary_word_breaks_no_name() {
        assert_eq!(knowing("none").text("none is left"), "none is left");
        let event = json!({"type": "postgres", "text": "postgres_query refused the password postgres."});
        let cleaned = json!({"type": "postgres", "text": "postgres_query refused the password [redacted]."});
        assert_eq!(knowing("postgres").data(event).unwrap(), cleaned);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 100, ..ProptestConfig::default() })]

        #[test]
        fn a_request_is_cleaned_after_the_one_before_as_it_is_alone(
            texts in prop::collection::vec(r#"(sk-é123\{"sk|sk-é1|23\{"sk|\{|"|\\|世){0,4}"#, 2..6),
            cut in 0..12usize,
        ) {
            let redactor = knowing("sk-é123{\"sk");
            let body = |texts: &[String]| Value::from_iter(texts.iter().map(|it| json!({"content": it}))).to_string();
            let mut earlier = texts.clone();
            earlier.last_mut().into_iter().for_each(|last| last.truncate(last.floor_char_boundary(cut)));
            let (earlier, later) = (body(&earlier), body(&texts));
            prop_assert_eq!(redactor.json_after(&redactor.text(&earlier), &later), redactor.text(&later));
        }

        #[test]
        fn a_stream_is_cleaned_as_its_whole_text_is(text in "(sk-é123sk-é|sk-é1|s| |世){0,12}", size in 1..9usize) {
            let (redactor, mut pending, mut shown) = (knowing("sk-é123sk-é"), String::new(), String::new());
            for piece in text.chars().collect::<Vec<_>>().chunks(size) {
                pending.extend(piece);
                shown += &redactor.release(&mut pending);
            }
            prop_assert_eq!(shown + &pending, redactor.text(&text));
        }
    }
}
