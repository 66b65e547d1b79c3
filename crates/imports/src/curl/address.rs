//! Splits a command's URL into parts. We do not use a URL parser, because it would percent-encode the placeholders.

use countersign_types::is_loopback;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::placeholder::MARKED;

pub struct Address {
    pub origin: String,
    pub host: String,
    /// The credentials have the form `user:password`.
    pub user: Option<String>,
    pub path: String,
    pub query: String,
}

impl Address {
    pub fn parse(url: &str, notes: &mut Vec<String>) -> Result<Self, String> {
        let url = url.trim().split('#').next().unwrap_or_default();
        // Browsers escape brackets and braces, because curl would read them as ranges.
        let url = ["[", "]", "{", "}"].iter().fold(url.to_owned(), |url, it| url.replace(&format!("\\{it}"), it));
        let (url, query) = url.split_once('?').unwrap_or((&url, ""));
        let (scheme, rest) = url.split_once("://").map_or((None, url), |(scheme, rest)| (Some(scheme), rest));
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (user, host) = authority.rsplit_once('@').map_or((None, authority), |(user, host)| (Some(user), host));
        if MARKED.is_match(host) || host.contains('$') {
            return Err(
                "The URL's host is a placeholder. Write your own in its place: an argument may not choose it.".into()
            );
        }
        let parse = |scheme| Url::parse(&format!("{scheme}://{host}")).ok();
        let guessed = if parse("http").is_some_and(|it| is_loopback(&it)) { "http" } else { "https" };
        let base = parse(scheme.unwrap_or(guessed)).filter(|it| matches!(it.scheme(), "http" | "https"));
        let base = base.ok_or("The URL must look like https://host/path.")?;
        notes.extend(scheme.is_none().then(|| format!("The URL has no scheme, so {guessed}:// was taken.")));
        Ok(Self {
            origin: base.origin().ascii_serialization(),
            host: base.host_str().unwrap_or_default().into(),
            user: user.map(|it| percent_decode_str(it).decode_utf8_lossy().into()),
            path: path.into(),
            query: query.into(),
        })
    }
}
