//! Recognises programs that take a password through an option whose name does not suggest one, such as `mysql -p`.

use crate::SettingLocation;

impl<'a> SettingLocation<'a> {
    /// Describes the position of the word that follows `words` in a command.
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

/// Recognises `-pPASSWORD`, but not the ports in `docker run --name mysql -p3306:3306`.
pub fn is_joined_password(word: &str) -> bool {
    let is_ports = |rest: &str| rest.contains(':') && rest.bytes().all(|it| it.is_ascii_digit() || b":.".contains(&it));
    word.strip_prefix("-p").is_some_and(|rest| !rest.is_empty() && !rest.starts_with('$') && !is_ports(rest))
}
