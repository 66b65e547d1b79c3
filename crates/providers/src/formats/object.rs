//! JSON under construction. It borrows its texts, since the whole history is written again for each request.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

/// Keys keep their order, and what is unset or empty is left out.
///
/// In a request the history follows all that stays the same, so that one request is a prefix of the next. Only what
/// may change from step to step comes after it.
pub struct Object<'a>(Vec<(&'a str, Part<'a>)>);

#[derive(Serialize)]
#[serde(untagged)]
pub enum Part<'a> {
    Text(Cow<'a, str>),
    Object(Object<'a>),
    List(Vec<Part<'a>>),
    /// As a provider sent it.
    Kept(&'a Map<String, Value>),
    Value(Box<Value>),
    Unset,
}

impl<'a> Object<'a> {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(4))
    }

    /// Each name is given once.
    pub(super) fn with(mut self, name: &'a str, value: impl Into<Part<'a>>) -> Self {
        match value.into() {
            Part::Unset => {}
            Part::List(items) if items.is_empty() => {}
            Part::Value(value) if value.as_array().is_some_and(Vec::is_empty) => {}
            part => self.0.push((name, part)),
        }
        self
    }

    pub(super) fn unless_empty(self) -> Option<Self> {
        (!self.0.is_empty()).then_some(self)
    }
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, part)| (name, part)))
    }
}

impl From<Object<'_>> for Value {
    fn from(object: Object) -> Self {
        serde_json::json!(object)
    }
}

impl<'a> From<Object<'a>> for Part<'a> {
    fn from(object: Object<'a>) -> Self {
        Self::Object(object)
    }
}

impl<'a> From<Cow<'a, str>> for Part<'a> {
    fn from(text: Cow<'a, str>) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a str> for Part<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a Map<String, Value>> for Part<'a> {
    fn from(kept: &'a Map<String, Value>) -> Self {
        Self::Kept(kept)
    }
}

impl From<Value> for Part<'_> {
    fn from(value: Value) -> Self {
        if value.is_null() { Self::Unset } else { Self::Value(value.into()) }
    }
}

impl<'a, T: Into<Part<'a>>> From<Option<T>> for Part<'a> {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Unset, Into::into)
    }
}

impl<'a, T: Into<Part<'a>>> From<Vec<T>> for Part<'a> {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<'a, T: Into<Part<'a>>> FromIterator<T> for Part<'a> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

macro_rules! parts_by_way_of_value {
    ($($kind:ty),*) => {
        $(impl From<$kind> for Part<'_> {
            fn from(value: $kind) -> Self {
                Value::from(value).into()
            }
        })*
    };
}

parts_by_way_of_value!(bool, u32, f64, String, Map<String, Value>);
