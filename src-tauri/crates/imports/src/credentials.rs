//! Tells a credential by its name or its look.

use std::sync::LazyLock;

use countersign_tools::names_a_secret;
use regex::Regex;

use crate::names::joined;
use crate::placeholder::is_placeholder;

/// A `key` this long is a credential, and not the name of a setting.
const KEY_LENGTH: usize = 16;

/// For a header, variable or option. These are never the model's to fill in, so this errs towards yes.
pub fn is_secret_setting(name: &str) -> bool {
    let name = joined(name, "").to_lowercase();
    let words: Vec<_> = name.split('_').collect();
    let is_about_one = ["file", "path", "dir", "url", "uri", "name", "id", "type", "mode", "limit"];
    let telling = ["token", "secret", "password", "pass", "passphrase", "pat", "apikey", "credential", "dsn"];
    let has_telling_word = words.iter().any(|it| telling.contains(it)) || name.contains("api_key");
    let is_harmless = name.contains("idempotency")
        || (words.last().is_some_and(|it| is_about_one.contains(it)) && !words.contains(&"webhook"));
    !is_harmless && (names_a_secret(&name) || has_telling_word)
}

/// By its name, for a variable in a program's environment.
pub fn is_secret_variable(name: &str, value: &str) -> bool {
    is_secret_setting(name) && !is_switch(value)
}

/// By the word before it, as in `--api-key WORD`.
pub fn is_secret_argument(before: &str, word: &str) -> bool {
    let takes_a_value = before.starts_with('-') && !before.contains('=') && !before.starts_with("--no-");
    takes_a_value && !word.starts_with('-') && is_secret_variable(before, word)
}

/// Taken for a secret, `true` would be hidden in every result.
fn is_switch(value: &str) -> bool {
    ["true", "false", "0", "1", "none", "oauth"].contains(&value.to_lowercase().as_str())
}

/// For a field of a query or body, where `page_token` and `project_key` are ordinary arguments.
pub fn is_secret_field(name: &str) -> bool {
    // `app_id` is an id, but `appid` is what weather services call their key.
    let is_app_key = name.eq_ignore_ascii_case("appid") && name != "appId";
    let name = joined(name, "").replace('_', "").to_lowercase();
    let endings =
        ["apikey", "accesskey", "secretkey", "privatekey", "subscriptionkey", "secret", "password", "signature"];
    let tokens = ["api", "access", "auth", "private", "refresh", "session", "bearer", "security"];
    is_app_key
        || ["token", "auth", "sig", "appkey", "authorization", "passwd"].contains(&name.as_str())
        || endings.iter().any(|it| name.ends_with(it))
        || name.strip_suffix("token").is_some_and(|rest| tokens.iter().any(|it| rest.ends_with(it)))
}

pub fn is_secret_query(name: &str, value: &str) -> bool {
    let is_cursor = ["page", "next", "continuation", "sync"].iter().any(|it| name.to_lowercase().contains(it));
    let is_key =
        names_a_secret(name) && !is_cursor && (name == "key" || is_placeholder(value) || value.len() >= KEY_LENGTH);
    is_key || is_secret_field(name) || holds_a_secret(value)
}

/// An API may call its key's header anything, so a long run of letters and digits counts too.
pub fn is_secret_header(name: &str, value: &str) -> bool {
    let is_id =
        ["id", "version", "account", "organization", "project"].iter().any(|it| name.to_lowercase().ends_with(it));
    let is_random = |run: &str| {
        run.len() >= KEY_LENGTH && run.contains(|it: char| it.is_ascii_digit()) && !value.contains([' ', ';'])
    };
    let is_opaque = !is_id && value.split(|it: char| !it.is_ascii_alphanumeric() && !"-_".contains(it)).any(is_random);
    is_opaque || is_secret_setting(name) || holds_a_secret(value)
}

/// Whether `text` holds a credential, whatever it is called.
pub fn holds_a_secret(text: &str) -> bool {
    static SHAPES: LazyLock<Regex> = LazyLock::new(|| {
        let shapes = [
            r"://[^/\s:@]*:[^\s]+@",
            r"://[[:alnum:]_]{20,}@",
            r"(?i:\bbearer) \S",
            r"\b(sk|rk|xox[a-z]|gh[pousr]|github_pat|glpat|ntn|hf)[-_][[:alnum:]_-]{16,}",
            r"\b(AKIA|AIza)[[:alnum:]_-]{16,}",
            r"\beyJ[[:alnum:]_-]{8,}\.[[:alnum:]_-]{8,}\.",
            r"[0-9]{6,}:[[:alnum:]_-]{30,}",
            "PRIVATE KEY-----",
        ];
        Regex::new(&shapes.join("|")).expect("a valid pattern")
    });
    // As in a query, a connection string, a header or JSON.
    static PAIR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"([[:alnum:]_-]+)\\?["']?\s*[=:]"#).expect("a valid pattern"));
    SHAPES.is_match(text)
        || PAIR.captures_iter(text).any(|it| {
            let has_value = it.get(0).is_some_and(|pair| pair.end() < text.len());
            let is_image_tag = it[0].ends_with(':') && it.get(0).is_some_and(|it| text[..it.start()].ends_with('/'));
            has_value && !is_image_tag && (is_secret_setting(&it[1]) || it[1].eq_ignore_ascii_case("pwd"))
        })
}

/// The token of an `Authorization: Bearer …` header.
pub fn bearer_token<'a>(header: &str, value: &'a str) -> Option<&'a str> {
    let (scheme, token) = value.trim().split_once(char::is_whitespace).unwrap_or((value.trim(), ""));
    (header.eq_ignore_ascii_case("authorization") && scheme.eq_ignore_ascii_case("bearer")).then(|| token.trim())
}

/// A URL cannot name a secret, but a tool's `query` can. Gives `url` without each `name=value` that `is_secret`, and those decoded.
pub fn split_off_query(url: &str, is_secret: impl Fn(&str) -> bool) -> (String, Vec<(String, String)>) {
    let Some((address, query)) = url.split_once('?') else { return (url.into(), vec![]) };
    let (secret, plain): (Vec<_>, Vec<_>) = query.split('&').partition(|pair| is_secret(pair));
    let url = if plain.is_empty() { address.into() } else { format!("{address}?{}", plain.join("&")) };
    (url, url::form_urlencoded::parse(secret.join("&").as_bytes()).into_owned().collect())
}
