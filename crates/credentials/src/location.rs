//! Decides whether a value is a secret by where it stands in a tool, a server or a provider.

use std::ops::Range;

use crate::text::secrets_in;
use crate::{name, text};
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

impl<'a> SettingLocation<'a> {
    /// Returns whether `value` is a secret in this position, or contains one.
    pub fn has_secret(self, value: &str) -> bool {
        !self.find(value).is_empty()
    }

    /// Returns the secret parts of `value`. That is the whole value if its position makes it a secret.
    pub fn find(self, value: &str) -> Vec<Range<usize>> {
        let start = match self {
            _ if self.is_whole_secret(value) => 0,
            Self::MysqlArgument(_) if is_joined_password(value) => "-p".len(),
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

    /// Describes the position of the word that follows `words` in a command.
    ///
    /// Some programs take a password through an option whose name does not suggest one, such as `mysql -p`.
    pub fn after(words: &'a [impl AsRef<str>]) -> Self {
        let last = words.last().map_or("", AsRef::as_ref);
        let programs = || words.iter().rev().map(|it| it.as_ref().rsplit(['/', '\\']).next().unwrap_or_default());
        // Only sshpass's own `-p` is a password. A later `-p` belongs to the program that it starts, and is a port.
        let is_of_sshpass = || programs().find(|it| !it.starts_with('-')) == Some("sshpass");
        let is_of_redis = || programs().any(|it| matches!(it, "redis-cli" | "valkey-cli"));
        if (last == "-p" && is_of_sshpass()) || (last == "-a" && is_of_redis()) {
            Self::After("--password")
        } else if programs().any(|it| it.starts_with("mysql") || it.starts_with("mariadb")) {
            Self::MysqlArgument(last)
        } else {
            Self::After(last)
        }
    }
}

/// Returns whether a Basic password is only a placeholder. Many APIs take the key as the user name, with a password
/// that is empty or a fixed word.
pub fn is_placeholder_password(password: &str) -> bool {
    ["", "x", "X", "api_token", "x-oauth-basic"].contains(&password)
}

/// Recognises `-pPASSWORD`, but not the ports in `docker run --name mysql -p3306:3306`.
fn is_joined_password(word: &str) -> bool {
    let is_ports = |rest: &str| rest.contains(':') && rest.bytes().all(|it| it.is_ascii_digit() || b":.".contains(&it));
    word.strip_prefix("-p").is_some_and(|rest| !rest.is_empty() && !rest.starts_with('$') && !is_ports(rest))
}
