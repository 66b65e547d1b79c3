//! Tells what a machine made up from what a person wrote.

const MIN_RANDOM_BYTES: usize = 16;

/// Whether `text` is a long jumble, unlike `getOrdersByStatus` or `prompt-caching-2024-07-31`.
pub fn is_random(text: &str) -> bool {
    let changes = |from: fn(&u8) -> bool, to: fn(&u8) -> bool| {
        text.as_bytes().windows(2).filter(|pair| from(&pair[0]) && to(&pair[1])).count()
    };
    let digit_changes =
        changes(u8::is_ascii_alphabetic, u8::is_ascii_digit) + changes(u8::is_ascii_digit, u8::is_ascii_alphabetic);
    let capitals = text.bytes().filter(u8::is_ascii_uppercase).count();
    let has_jumbled_case = capitals * 3 >= text.len() && changes(u8::is_ascii_lowercase, u8::is_ascii_uppercase) >= 3;
    let is_hexadecimal = text.bytes().all(|it| it.is_ascii_hexdigit() || it == b'-') && digit_changes > 0;
    text.len() >= MIN_RANDOM_BYTES && (digit_changes >= 4 || has_jumbled_case || is_hexadecimal)
}

/// Whether a short secret, such as `hunter2`, is unlikely to be ordinary text too, as `admin`, `4471` or `eu-1` is.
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
