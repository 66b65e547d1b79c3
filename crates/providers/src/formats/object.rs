//! Builds the JSON of a request. It borrows its strings, since the whole history is rendered again for each request.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

/// An `Object` keeps its keys in order, and leaves out values that are unset or empty lists.
///
/// In a request, put the fixed keys first, then the history, and then anything that may change between steps. Each
/// request then starts with the bytes of the one before, which lets providers cache it.
pub struct Object<'a>(Vec<(&'a str, Json<'a>)>);

#[derive(Serialize)]
#[serde(untagged)]
pub enum Json<'a> {
    Text(Cow<'a, str>),
    Object(Object<'a>),
    List(Vec<Json<'a>>),
    /// This object is sent back exactly as the provider sent it.
    Verbatim(&'a Map<String, Value>),
    Value(Box<Value>),
    Unset,
}

impl<'a> Object<'a> {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(4))
    }

    /// Adds a key, unless its value is unset or an empty list. The caller must not add the same name twice.
    pub(super) fn with(mut self, name: &'a str, value: impl Into<Json<'a>>) -> Self {
        match value.into() {
            Json::Unset => {}
            Json::List(items) if items.is_empty() => {}
            Json::Value(value) if value.as_array().is_some_and(Vec::is_empty) => {}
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

impl<'a> From<Object<'a>> for Json<'a> {
    fn from(object: Object<'a>) -> Self {
        Self::Object(object)
    }
}

impl<'a> From<Cow<'a, str>> for Json<'a> {
    fn from(text: Cow<'a, str>) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a str> for Json<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a Map<String, Value>> for Json<'a> {
    fn from(kept: &'a Map<String, Value>) -> Self {
        Self::Verbatim(kept)
    }
}

impl From<Value> for Json<'_> {
    fn from(value: Value) -> Self {
        if value.is_null() { Self::Unset } else { Self::Value(value.into()) }
    }
}

impl<'a, T: Into<Json<'a>>> From<Option<T>> for Json<'a> {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Unset, Into::into)
    }
}

impl<'a, T: Into<Json<'a>>> From<Vec<T>> for Json<'a> {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<'a, T: Into<Json<'a>>> FromIterator<T> for Json<'a> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

macro_rules! parts_by_way_of_value {
    ($($kind:ty),*) => {
        $(impl From<$kind> for Json<'_> {
            fn from(value: $kind) -> Self {
                Value::from(value).into()
            }
        })*
    };
}

parts_by_way_of_value!(bool, u32, f64, String, Map<String, Value>);
