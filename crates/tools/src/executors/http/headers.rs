use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use serde::{Deserialize, Serialize};

/// This is a header name that HTTP allows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct HeaderKey(String);

impl TryFrom<String> for HeaderKey {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        HeaderName::try_from(&name).map(|_| Self(name)).map_err(|_| "a header's name has only letters, digits and -")
    }
}

impl From<HeaderKey> for String {
    fn from(key: HeaderKey) -> Self {
        key.0
    }
}

impl HeaderKey {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Builds headers that are marked as sensitive. If a name occurs twice, the later value wins.
pub(crate) fn header_map(pairs: impl IntoIterator<Item = (String, String)>) -> Result<HeaderMap, String> {
    let mut headers = HeaderMap::new();
    for (name, value) in pairs {
        let (Ok(key), Ok(mut value)) = (HeaderName::try_from(&name), HeaderValue::try_from(value)) else {
            return Err(format!("The header {name} has a name or value that HTTP does not allow."));
        };
        value.set_sensitive(true);
        headers.insert(key, value);
    }
    Ok(headers)
}
