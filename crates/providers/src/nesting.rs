//! Checks the depth of a call's arguments without allocating them, since every earlier call is checked for each
//! request.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// Servers limit the depth of a whole request. Gemini's limit is about a hundred protobuf levels.
const LEVELS_BELOW_THE_ROOT: u32 = 30;

pub fn is_shallow_object(json: &str) -> bool {
    let mut reader = serde_json::Deserializer::from_str(json);
    reader.deserialize_map(DepthLimit(LEVELS_BELOW_THE_ROOT + 1)).and_then(|()| reader.end()).is_ok()
}

/// This visitor accepts any value that is nested at most this deep.
#[derive(Clone, Copy)]
struct DepthLimit(u32);

impl DepthLimit {
    fn below<E: Error>(self) -> Result<Self, E> {
        self.0.checked_sub(1).map(Self).ok_or_else(|| E::custom("nested too deep"))
    }
}

impl<'de> DeserializeSeed<'de> for DepthLimit {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

macro_rules! takes {
    ($($visit:ident($($kind:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $kind)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for DepthLimit {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("JSON")
    }

    takes!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let below = self.below()?;
        while items.next_element_seed(below)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let below = self.below()?;
        while fields.next_entry_seed(below, below)?.is_some() {}
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::{Map, Value};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_takes_the_objects_that_can_be_read_and_are_not_too_deep(
            value in r#"(1|-2\.5|1e999|null|true|"é"|"\\ud800"|tru|)"#,
            depth in 28..33usize,
            (before, after) in prop::sample::select(&[(r#"{"a": "#, "}"), (r#" {"a": "#, "} x"), ("[", "]")][..]),
        ) {
            let json = format!("{before}{}{value}{}{after}", "[".repeat(depth), "]".repeat(depth));
            let is_object = serde_json::from_str::<Map<String, Value>>(&json).is_ok();
            prop_assert_eq!(is_shallow_object(&json), is_object && depth <= 30);
        }
    }
}
