//! What counts as a secret. Imports, editors, exports and redaction all ask here, so that they cannot disagree.
//!
//! Nothing here does I/O.

mod address;
mod command;
mod file;
mod look;
mod name;
mod redact;
mod text;

use std::ops::Range;

pub use address::keys_in_path;
pub use file::keys_in_file;
pub use look::{is_plain_setting, is_unusual, may_be_ordinary};
pub use name::{is_secret_field, names_a_secret};
pub use redact::{KnownSecrets, Redactor};
pub use text::{hide_doubtful_keys, holds_a_secret, replace, secrets_in};

/// Stands in the place of a secret.
pub const REDACTED: &str = "[redacted]";

/// A shorter value may well be a word or a number that also means something else.
pub const LONG_SECRET_BYTES: usize = 8;

/// Where a value stands in a tool's, server's or provider's settings.
#[derive(Clone, Copy, Debug)]
pub enum Place<'a> {
    /// An environment variable of this name.
    Named(&'a str),
    Query(&'a str),
    Header(&'a str),
    /// A word of a command, after this one. See [`Self::after`].
    After(&'a str),
    /// A word of a program that takes its password as `-pPASSWORD`, after this one.
    OfMysql(&'a str),
    Bearer,
    BasicPassword,
    /// With its password, if that is known.
    BasicUser(Option<&'a str>),
    /// An HTTP tool's address, which often has the id of a record in it.
    ToolAddress,
    /// Any other address, or text that has no name.
    Text,
}

impl Place<'_> {
    /// Whether `value` is a secret here, or holds one.
    pub fn has_secret(self, value: &str) -> bool {
        !self.find(value).is_empty()
    }

    /// The parts of `value` that are secret. That is all of it if the place says so.
    pub fn find(self, value: &str) -> Vec<Range<usize>> {
        let start = match self {
            _ if self.is_whole_secret(value) => 0,
            Self::OfMysql(_) if command::is_joined_password(value) => "-p".len(),
            _ => return secrets_in(value),
        };
        std::iter::once(start..value.len()).collect()
    }

    /// What is to be removed from all other text: each part that `find` gives, also as a server would read it from a
    /// URL. A part of a path that may as well be an id is left out, since calls and messages must be able to name it.
    pub fn secrets(self, value: &str) -> Vec<String> {
        let mut secrets = vec![];
        let is_sure = matches!(self, Self::Text) || self.is_whole_secret(value);
        let doubtful = if is_sure { vec![] } else { text::doubtful_keys(value) };
        for part in self.find(value).into_iter().filter(|it| !doubtful.contains(it)) {
            let written = &value[part];
            secrets.push(written.to_owned());
            let decoded = percent_encoding::percent_decode_str(written).decode_utf8_lossy();
            if decoded != written {
                secrets.push(decoded.into());
            }
        }
        secrets
    }

    /// Whether the place alone makes `value` a secret.
    pub fn is_whole_secret(self, value: &str) -> bool {
        if value.trim().is_empty() {
            return false;
        }
        match self {
            Self::Named(name) => name::is_secret_pair(name, value),
            Self::Query(name) => name::is_secret_pair(name, value) || name::is_opaque_parameter(name, value),
            Self::Header(name) => name::is_secret_pair(name, value) || name::is_opaque_header(name, value),
            Self::After(before) | Self::OfMysql(before) => name::is_secret_argument(before, value),
            Self::Bearer => true,
            Self::BasicPassword => !is_filler(value),
            Self::BasicUser(password) => password.is_some_and(is_filler),
            Self::ToolAddress | Self::Text => false,
        }
    }
}

/// Many APIs take the key as the Basic user, with a password that is empty or a fixed word.
pub fn is_filler(password: &str) -> bool {
    ["", "x", "X", "api_token", "x-oauth-basic"].contains(&password)
}
