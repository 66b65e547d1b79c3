//! Reads JSON leniently. A field that is missing, null or of the wrong type counts as absent.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

/// `Fields` parses one level of an object. Values stay as text until they are read, so a call's arguments pass through
/// unchanged.
#[derive(Default)]
pub struct Fields<'a>(Vec<(Text<'a>, &'a RawValue)>);

impl<'a> Fields<'a> {
    pub fn parse(json: &'a str) -> Option<Self> {
        serde_json::from_str(json).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the field's JSON exactly as it was written.
    pub fn raw(&self, name: &str) -> Option<&'a str> {
        self.0.iter().rfind(|(key, _)| key.0 == name).map(|(_, value)| value.get()).filter(|it| *it != "null")
    }

    pub fn has(&self, name: &str) -> bool {
        self.raw(name).is_some()
    }

    pub fn get<T: Deserialize<'a>>(&self, name: &str) -> Option<T> {
        serde_json::from_str(self.raw(name)?).ok()
    }

    pub fn text(&self, name: &str) -> Cow<'a, str> {
        self.raw(name).and_then(string).unwrap_or_default()
    }

    /// Returns the text of a string, or the JSON of any other value.
    pub fn text_or_json(&self, name: &str) -> Cow<'a, str> {
        self.raw(name).map(|raw| string(raw).unwrap_or(raw.into())).unwrap_or_default()
    }

    pub fn count(&self, name: &str) -> u64 {
        self.get(name).unwrap_or(0)
    }

    pub fn object(&self, name: &str) -> Fields<'a> {
        self.get(name).unwrap_or_default()
    }

    pub fn objects(&self, name: &str) -> Vec<Fields<'a>> {
        self.raw(name).map(objects).unwrap_or_default()
    }

    /// Returns an owned copy without null fields, to send back to the provider later.
    pub fn to_map(&self) -> Map<String, Value> {
        let parsed = self.0.iter().filter_map(|(key, raw)| Some((key, serde_json::from_str::<Value>(raw.get()).ok()?)));
        let mut map: Map<_, _> = parsed.map(|(key, value)| (key.0.to_string(), value)).collect();
        map.retain(|_, value| !value.is_null());
        map
    }
}

/// Returns the objects in a JSON list, and skips its other items.
pub fn objects(json: &str) -> Vec<Fields<'_>> {
    let items: Vec<&RawValue> = serde_json::from_str(json).unwrap_or_default();
    items.into_iter().filter_map(|it| Fields::parse(it.get())).collect()
}

/// Returns the string under `name`, or an empty string.
pub fn text_in<'a>(map: &'a Map<String, Value>, name: &str) -> &'a str {
    map.get(name).and_then(Value::as_str).unwrap_or_default()
}

/// Appends to the string under `name`, and creates it if needed.
pub fn append(map: &mut Map<String, Value>, name: &str, piece: &str) {
    match map.get_mut(name) {
        Some(Value::String(text)) => text.push_str(piece),
        _ => drop(map.insert(name.into(), piece.into())),
    }
}

fn string(raw: &str) -> Option<Cow<'_, str>> {
    serde_json::from_str::<Text>(raw).ok().map(|it| it.0)
}

/// This string is read as bytes, so that half a surrogate pair spoils one character and not the whole string.
struct Text<'a>(Cow<'a, str>);

impl<'de> Deserialize<'de> for Text<'de> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Lossy;
        impl<'de> Visitor<'de> for Lossy {
            type Value = Text<'de>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a string")
            }

            fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self::Value, E> {
                Ok(Text(String::from_utf8_lossy(bytes)))
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
                Ok(Text(String::from_utf8_lossy(bytes).into_owned().into()))
            }
        }
        from.deserialize_bytes(Lossy)
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Fields<'a> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Entries;
        impl<'de> Visitor<'de> for Entries {
            type Value = Fields<'de>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Fields)
            }
        }
        from.deserialize_map(Entries)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn fields_agree_with_a_strict_reader_and_keep_their_spelling(
            entries in prop::collection::vec(("[abé]", r#"null|1\.10|true|\[ ?1\]|\{ "a": null\}|"(x|é|\\n|\\"|\\ud83d\\ude42){0,3}""#), 0..5),
        ) {
            let json = format!("{{{}}}", Vec::from_iter(entries.iter().map(|(key, it)| format!("\"{key}\" : {it} "))).join(","));
            let (fields, mut strict) = (Fields::parse(&json).unwrap(), serde_json::from_str::<Map<_, _>>(&json).unwrap());
            strict.retain(|_, it| !it.is_null());
            for key in ["a", "b", "é"] {
                let written = entries.iter().rfind(|it| it.0 == key).map(|it| &*it.1).filter(|it| *it != "null");
                prop_assert_eq!((fields.raw(key), &*fields.text(key)), (written, text_in(&strict, key)));
            }
            prop_assert_eq!(fields.to_map(), strict);
        }
    }
}
