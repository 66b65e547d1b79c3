//! Distinguishes randomly generated strings from text that a person wrote.

use std::sync::LazyLock;

use regex::Regex;

/// A secret shorter than this may also occur as an ordinary word or number.
pub const LONG_SECRET_BYTES: usize = 8;

const MIN_RANDOM_BYTES: usize = 16;

/// Returns whether `text` is long and looks random. `getOrdersByStatus` and `prompt-caching-2024-07-31` do not.
pub fn is_random(text: &str) -> bool {
    let changes = |from: fn(&u8) -> bool, to: fn(&u8) -> bool| {
        text.as_bytes().windows(2).filter(|pair| from(&pair[0]) && to(&pair[1])).count()
    };
    let digit_changes =
        changes(u8::is_ascii_alphabetic, u8::is_ascii_digit) + changes(u8::is_ascii_digit, u8::is_ascii_alphabetic);
    let capitals = text.bytes().filter(u8::is_ascii_uppercase).count();
    let has_jumbled_case = capitals * 3 >= text.len() && changes(u8::is_ascii_lowercase, u8::is_ascii_uppercase) >= 3;
    let is_hash = is_hexadecimal(text) && digit_changes > 0;
    text.len() >= MIN_RANDOM_BYTES && (digit_changes >= 4 || has_jumbled_case || is_hash)
}

/// Returns whether `text` is hexadecimal. Dashes are allowed, so a UUID counts.
pub fn is_hexadecimal(text: &str) -> bool {
    text.bytes().all(|it| it.is_ascii_hexdigit() || it == b'-')
}

/// Returns whether a short secret is unlikely to occur as ordinary text. That holds for `hunter2`, but not for `admin`,
/// `4471` or `eu-1`.
pub fn is_unusual(secret: &str) -> bool {
    let has_inner_capital = secret.chars().skip(1).any(char::is_uppercase) && secret.contains(char::is_lowercase);
    let kinds = [
        secret.contains(char::is_alphabetic),
        secret.contains(char::is_numeric),
        secret.contains(|it: char| !it.is_alphanumeric() && !"-_.,/:' ".contains(it)),
        has_inner_capital,
    ];
    match kinds.into_iter().filter(|it| *it).count() {
        0 | 1 => false,
        2 => secret.len() >= 6,
        _ => secret.len() >= 4,
    }
}

/// Returns whether `text` looks random and is not mostly words, as the name `base64UrlEncodeSha256Digest` is.
pub fn is_random_non_word(text: &str) -> bool {
    static RUNS: LazyLock<Regex> = LazyLock::new(|| Regex::new("[A-Z]?[a-z]{3,}|[A-Z]{3,}").expect("a valid pattern"));
    let in_words = || RUNS.find_iter(text).filter(|it| is_pronounceable(it.as_str())).map(|it| it.len()).sum::<usize>();
    let is_hash = text.bytes().all(|it| it.is_ascii_hexdigit());
    is_random(text) && (is_hash || in_words() * 2 <= text.bytes().filter(u8::is_ascii_alphanumeric).count())
}

fn is_pronounceable(letters: &str) -> bool {
    letters.bytes().filter(|it| b"aeiouyAEIOUY".contains(it)).count() * 4 >= letters.len()
}

/// Returns whether a secret could appear in a text by chance, because it is short or a plain word such as `postgres`.
pub fn may_occur_in_text(secret: &str) -> bool {
    let is_word = || secret.bytes().all(|it| it.is_ascii_lowercase()) && is_pronounceable(secret);
    secret.len() < LONG_SECRET_BYTES || (secret.len() < MIN_RANDOM_BYTES && is_word())
}

/// Returns whether a value looks like an ordinary setting, such as `localhost`, `eu-west-1` or `127.0.0.1`.
pub fn is_plain_setting(value: &str) -> bool {
    let is_plain = |part: &str| {
        let letters = part.trim_end_matches(|it: char| it.is_ascii_digit());
        let most_digits = if letters.is_empty() { 3 } else { 1 };
        part.len() - letters.len() <= most_digits
            && letters.bytes().all(|it| it.is_ascii_lowercase())
            && may_occur_in_text(letters)
    };
    value.len() <= 20 && value.split(['-', '.', '_']).all(is_plain)
}
