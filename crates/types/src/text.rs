//! Small functions that hash, shorten and compare text.

use std::borrow::Cow;

use sha2::{Digest, Sha256};

pub fn sha256(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// Keeps at most `limit` bytes of `text`, and adds an ellipsis if any are left out.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit { text.into() } else { format!("{}…", &text[..text.floor_char_boundary(limit)]).into() }
}

/// Turns each run of white space into one space, and shortens the text to `limit` bytes.
pub fn one_line(text: &str, limit: usize) -> String {
    shorten(&text.split_whitespace().take(limit).collect::<Vec<_>>().join(" "), limit).into_owned()
}

/// How many bytes of whole characters two texts share at their start.
pub fn common_start(one: &str, other: &str) -> usize {
    const BLOCK: usize = 256;
    let (a, b) = (one.as_bytes(), other.as_bytes());
    let skipped = a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK)).take_while(|(a, b)| a == b).count() * BLOCK;
    one.floor_char_boundary(skipped + a[skipped..].iter().zip(&b[skipped..]).take_while(|(a, b)| a == b).count())
}

/// Writes a number with its noun, as in "1 call" and "2 calls".
pub fn counted(number: impl ToString, one: &str, many: &str) -> String {
    let number = number.to_string();
    format!("{number} {}", if number == "1" { one } else { many })
}
