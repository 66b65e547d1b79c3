//! Decides what counts as a secret. Imports, editors, exports and redaction all use this crate, so they cannot
//! disagree.
//!
//! Nothing here does I/O.

mod address;
mod command;
mod file;
mod name;
mod randomness;
mod redact;
mod text;

use std::ops::Range;

pub use address::keys_in_path;
pub use file::keys_in_file;
pub use name::{is_secret_field, names_a_secret};
pub use randomness::{is_plain_setting, is_unusual, may_occur_in_text};
pub use redact::{KnownSecrets, Redactor};
pub use text::{holds_a_secret, redact_possible_keys, replace, secrets_in};

/// This text replaces a secret.
pub const REDACTED: &str = "[redacted]";

/// A secret shorter than this may also occur as an ordinary word or number.
pub const LONG_SECRET_BYTES: usize = 8;

/// This says where a value appears in the settings of a tool, a server or a provider.
#[derive(Clone, Copy, Debug)]
pub enum SettingLocation<'a> {
    /// The value belongs to an environment variable with this name.
    Named(&'a str),
    Query(&'a str),
    Header(&'a str),
    /// The value is a word of a command, and follows this word. [`Self::after`] builds this variant.
    After(&'a str),
    /// The value follows this word, in a command that takes its password as `-pPASSWORD`.
    MysqlArgument(&'a str),
    Bearer,
    BasicPassword,
    /// The value is a Basic user name. The variant holds the password, if that is known.
    BasicUser(Option<&'a str>),
    /// The value is an HTTP tool's address, which often contains the id of a record.
    ToolAddress,
    /// The value is any other address, or text that has no name.
    Text,
}

impl SettingLocation<'_> {
    /// Returns whether `value` is a secret in this position, or contains one.
    pub fn has_secret(self, value: &str) -> bool {
        !self.find(value).is_empty()
    }

    /// Returns the secret parts of `value`. That is the whole value if its position makes it a secret.
    pub fn find(self, value: &str) -> Vec<Range<usize>> {
        let start = match self {
            _ if self.is_whole_secret(value) => 0,
            Self::MysqlArgument(_) if command::is_joined_password(value) => "-p".len(),
            _ => return secrets_in(value),
        };
        std::iter::once(start..value.len()).collect()
    }

    /// Returns the strings to redact from all other text: each part that `find` gives, and its percent-decoded form. A
    /// path segment that could be an id is left out, since calls and messages must be able to mention it.
    pub fn secrets(self, value: &str) -> Vec<String> {
        let mut secrets = vec![];
        let is_certain = matches!(self, Self::Text) || self.is_whole_secret(value);
        let doubtful = if is_certain { vec![] } else { text::possible_keys(value) };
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

    /// Returns whether this position makes the whole of `value` a secret.
    pub fn is_whole_secret(self, value: &str) -> bool {
        if value.trim().is_empty() {
            return false;
        }
        match self {
            Self::Named(name) => name::is_secret_pair(name, value),
            Self::Query(name) => name::is_secret_pair(name, value) || name::is_opaque_parameter(name, value),
            Self::Header(name) => name::is_secret_pair(name, value) || name::is_opaque_header(name, value),
            Self::After(before) | Self::MysqlArgument(before) => name::is_secret_argument(before, value),
            Self::Bearer => true,
            Self::BasicPassword => !is_placeholder_password(value),
            Self::BasicUser(password) => password.is_some_and(is_placeholder_password),
            Self::ToolAddress | Self::Text => false,
        }
    }
}

/// Returns whether a Basic password is only a placeholder. Many APIs take the key as the user name, with a password
/// that is empty or a fixed word.
pub fn is_placeholder_password(password: &str) -> bool {
    ["", "x", "X", "api_token", "x-oauth-basic"].contains(&password)
}
