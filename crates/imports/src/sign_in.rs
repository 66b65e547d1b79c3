//! Extracts credentials from headers and URLs.

use countersign_types::{HttpEntry, Setting};

/// Returns the token of an `Authorization: Bearer …` header.
pub fn bearer_token<'a>(header: &str, value: &'a str) -> Option<&'a str> {
    let (scheme, token) = value.trim().split_once(char::is_whitespace).unwrap_or((value.trim(), ""));
    (header.eq_ignore_ascii_case("authorization") && scheme.eq_ignore_ascii_case("bearer")).then(|| token.trim())
}

/// Moves each `name=value` that `is_secret` accepts from the URL to the tool's `query`. A `query` value can refer to a
/// secret, and a URL cannot.
pub fn move_out_of_url(http: &mut HttpEntry, is_secret: impl Fn(&str) -> bool) {
    let Some((address, query)) = http.url.split_once('?') else { return };
    let (secret, plain): (Vec<_>, Vec<_>) = query.split('&').partition(|pair| !pair.contains('{') && is_secret(pair));
    for (name, value) in url::form_urlencoded::parse(secret.join("&").as_bytes()) {
        http.query.insert(name.into(), Setting::Text(value.into()));
    }
    http.url = if plain.is_empty() { address.into() } else { format!("{address}?{}", plain.join("&")) };
}
