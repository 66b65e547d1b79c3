use std::collections::BTreeMap;

use countersign_types::Placement;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

use crate::executors::as_text;

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// This is a URL in whose path or query each `{name}` is replaced by an argument.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct UrlTemplate(String);

impl TryFrom<String> for UrlTemplate {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let template = Self(text.trim().into());
        let (one, other) = (template.expand(|_| Ok("1".into()))?, template.expand(|_| Ok("2".into()))?);
        if !matches!(one.scheme(), "http" | "https") {
            Err("the URL must start with http:// or https://".into())
        } else if one.origin() != other.origin() {
            Err("an argument may stand in the URL's path or query, but may not choose its host".into())
        } else if !one.username().is_empty() || one.password().is_some() {
            Err("the URL holds a user or password; give them as basic = { user = …, password = { env = … } }".into())
        } else {
            Ok(template)
        }
    }
}

impl UrlTemplate {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0))
    }

    pub fn origin(&self) -> String {
        self.expand(|_| Ok("1".into())).map(|url| url.origin().ascii_serialization()).unwrap_or_default()
    }

    /// Fills in the arguments. Each is encoded as one path segment or query value, so it cannot change the rest of the
    /// URL.
    pub(crate) fn fill(&self, arguments: &Value, send: &BTreeMap<String, Placement>) -> Result<Url, String> {
        self.expand(|name| {
            let join = send.get(name).and_then(|it| it.join.as_deref());
            let value = arguments.get(name).filter(|it| !it.is_null()).map(|it| encode(it, join)).unwrap_or_default();
            if matches!(value.as_str(), "" | "." | "..") {
                return Err(format!(r#"{name} goes into the URL, so it cannot be missing, empty, "." or ".."."#));
            }
            Ok(value)
        })
    }

    fn expand(&self, value_of: impl Fn(&str) -> Result<String, String>) -> Result<Url, String> {
        let mut pieces = self.0.split('{');
        let mut url = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once('}').ok_or("the URL has a { without its }")?;
            url += &(value_of(name)? + rest);
        }
        Url::parse(&url)
            .map_err(|error| format!("the URL is not valid ({error}); it should look like https://host/path"))
    }
}

/// Percent-encodes a value. The commas that join a list stay unencoded, so a server can tell them from a comma in an
/// item.
pub(super) fn encode(value: &Value, join: Option<&str>) -> String {
    let encode = |text: &str| utf8_percent_encode(text, RESERVED).to_string();
    match value.as_array().zip(join) {
        Some((items, join)) => {
            items.iter().map(|it| encode(&as_text(it))).collect::<Vec<_>>().join(&encode(join).replace("%2C", ","))
        }
        None => encode(&as_text(value)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn an_argument_is_one_segment_or_value_and_reads_back_whole(
            segment in r"([/\\?#&=%.+ {}@:\té]|%2e|%2F|\.\.){0,4}",
            value in r"[/?#&=%+ {}a\né]{1,6}",
        ) {
            let template = UrlTemplate::try_from("https://shop.example/a/{segment}/b?x={value}&y=1".to_owned()).unwrap();
            let filled = template.fill(&json!({"segment": segment, "value": value}), &BTreeMap::new());
            prop_assert_eq!(filled.is_err(), ["", ".", ".."].contains(&&*segment));
            if let Ok(url) = filled {
                let decoded = |it| percent_encoding::percent_decode_str(it).decode_utf8().unwrap();
                prop_assert_eq!(Vec::from_iter(url.path_segments().unwrap().map(decoded)), ["a", &segment, "b"]);
                prop_assert_eq!(Vec::from_iter(url.query_pairs()), [("x".into(), value.into()), ("y".into(), "1".into())]);
            }
        }

        #[test]
        fn no_argument_moves_a_template_that_was_accepted_to_another_origin(
            text in r"https?:/{0,3}(shop|\.example|\{a\}|[/?#@:\\.]|80|%){1,5}",
            value in "[a-z0-9.@:/]{1,4}",
        ) {
            if let Ok(template) = UrlTemplate::try_from(text)
                && let Ok(url) = template.fill(&json!({"a": value}), &BTreeMap::new())
            {
                prop_assert_eq!(url.origin().ascii_serialization(), template.origin());
            }
        }
    }
}
