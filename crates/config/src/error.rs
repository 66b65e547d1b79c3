//! Names an error in the config by its key and its line.

use std::ops::Range;
use std::path::Path;

use countersign_protocol::EntryError;
use countersign_types::{Error, ErrorCode};
use regex::Regex;
use toml_edit::{Document, Item};

pub struct ConfigError {
    place: Position,
    message: String,
}

enum Position {
    Key(Vec<String>),
    Offset(usize),
}

impl ConfigError {
    pub fn at(key: &[&str], message: impl Into<String>) -> Self {
        Self { place: Position::Key(key.iter().map(|&it| it.into()).collect()), message: message.into() }
    }

    /// Makes an error from the parser's message, and rewords its Rust terms for someone who edits the file.
    pub fn within(span: Option<Range<usize>>, message: &str) -> Self {
        let plainer = [
            // The value is not repeated, since text in the wrong place may be a secret.
            (r#"invalid type: string ".*", expected"#, "it is text, and should be"),
            (r"invalid type: (.*), expected", "it is $1, and should be"),
            (r"\bi64\b", "a whole number"),
            (r"\bf64\b", "a number"),
            (r"struct \w+|(a )?\bmap\b", "a table"),
            (r"(a )?sequence", "a list"),
            (r"(unknown|missing) field", "$1 key"),
            (r"unknown variant", "unknown value"),
        ];
        let message = plainer.iter().fold(message.trim().to_owned(), |message, (pattern, words)| {
            Regex::new(pattern).map_or(message.clone(), |it| it.replace_all(&message, *words).into())
        });
        Self { place: Position::Offset(span.map_or(0, |it| it.start)), message }
    }

    /// Names the key and does not quote the line, which may hold a secret that was pasted in.
    pub fn in_file(&self, path: &Path, text: &str) -> Error {
        let (key, line) = self.locate(text);
        let key = if key.is_empty() { key } else { format!(", {key}") };
        ErrorCode::Config.because(format!("{}, line {line}{key}: {}", path.display(), self.sentence()))
    }

    /// Reports the error as the reason that an edit was refused. `text` is what the edit would have written.
    pub fn in_edit(&self, text: &str) -> Error {
        let key = self.locate(text).0;
        ErrorCode::Usage.because(format!("Nothing was changed. {key}: {}", self.sentence()))
    }

    /// Reports the error to an editor, which knows the entry and needs only the key within it.
    pub fn in_entry(&self, text: &str) -> EntryError {
        let key = self.locate(text).0.splitn(3, '.').nth(2).unwrap_or_default().into();
        EntryError { key, message: self.sentence() }
    }

    fn sentence(&self) -> String {
        format!("{}{}", self.message, if self.message.ends_with(['.', '?']) { "" } else { "." })
    }

    fn locate(&self, text: &str) -> (String, usize) {
        let document = Document::parse(text).ok();
        let root = document.as_ref().map(Document::as_item);
        let (key, offset) = match &self.place {
            Position::Key(key) => (key.clone(), root.map_or(0, |root| offset_of(root, key))),
            Position::Offset(at) => (root.map_or_else(|| key_on_line(text, *at), |root| key_at(root, *at)), *at),
        };
        (key.join("."), 1 + text.bytes().take(offset).filter(|it| *it == b'\n').count())
    }
}

/// Returns the offset of the key or, if it is missing, of the nearest table above it.
fn offset_of(mut item: &Item, key: &[String]) -> usize {
    let mut offset = 0;
    for part in key {
        let Some((name, value)) = item.as_table_like().and_then(|table| table.get_key_value(part)) else { break };
        offset = name.span().map_or(offset, |it| it.start);
        item = value;
    }
    offset
}

/// The deepest key whose name or value covers `offset`.
fn key_at(item: &Item, offset: usize) -> Vec<String> {
    let Some(table) = item.as_table_like() else { return vec![] };
    let covers = |span: Option<Range<usize>>| span.is_some_and(|it| it.contains(&offset));
    let paths = table.iter().filter_map(|(name, value)| {
        let below = key_at(value, offset);
        let here = covers(value.span()) || covers(table.key(name).and_then(|it| it.span()));
        (here || !below.is_empty()).then(|| [vec![name.to_owned()], below].concat())
    });
    paths.max_by_key(Vec::len).unwrap_or_default()
}

/// Guesses the key from the line at `offset`, for text that does not parse.
fn key_on_line(text: &str, offset: usize) -> Vec<String> {
    let start = text[..text.floor_char_boundary(offset)].rfind('\n').map_or(0, |it| it + 1);
    let key = text[start..].lines().next().and_then(|line| line.split_once('=')).map(|(key, _)| key.trim().to_owned());
    key.into_iter().collect()
}

/// Says that `name` is unknown, and lists the names that are known.
pub fn unknown_name(kind: &str, name: &str, known: impl Iterator<Item = impl AsRef<str>>) -> String {
    let known: Vec<_> = known.map(|it| it.as_ref().to_owned()).collect();
    let choice = if known.is_empty() { "None is set up.".into() } else { format!("There are: {}.", known.join(", ")) };
    format!("There is no {kind} named {name:?}. {choice}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn an_error_is_named_by_its_key_and_line_and_its_value_is_not_repeated(
            fillers in prop::collection::vec("|# é = \\[世\\]|note = \'\'\'\nlimit = 1\n\'\'\'", 1..5),
            wrong: prop::sample::Index,
            value in "hunter2[a', é]{0,4}(, expected)?",
        ) {
            #[derive(Debug, serde::Deserialize)]
            struct Table {
                #[serde(rename = "limit")]
                _limit: i64,
            }
            let (wrong, mut text, mut line) = (wrong.index(fillers.len()), String::new(), 0);
            for (index, filler) in fillers.iter().enumerate() {
                text += &format!("[t{index}]\n{filler}\n");
                line = if index == wrong { text.lines().count() + 1 } else { line };
                text += &if index == wrong { format!("limit = \"{value}\"\n") } else { "limit = 1\n".into() };
            }
            let error = toml_edit::de::from_str::<std::collections::BTreeMap<String, Table>>(&text).unwrap_err();
            let expected = format!("config.toml, line {line}, t{wrong}.limit: it is text, and should be a whole number.");
            let by_key = ConfigError::at(&[&format!("t{wrong}"), "limit"], "it is text, and should be a whole number");
            for error in [ConfigError::within(error.span(), error.message()), by_key] {
                prop_assert_eq!(&error.in_file(Path::new("config.toml"), &text).message, &expected);
            }
        }
    }
}
