use reqwest::header::{HeaderMap, HeaderName, HeaderValue};

/// The error says what a name must be, as a clause.
pub fn check_header_name(name: &str) -> Result<(), &'static str> {
    HeaderName::try_from(name).map(drop).map_err(|_| "a header's name has only letters, digits and -")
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
