//! The files in a granted folder that hold keys. No tool reads one, since what it reads goes to a model's provider.
//! Any other file is passed on without the keys that stand in it.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use countersign_credentials::{REDACTED, keys_in_file, replace};
use ignore::WalkBuilder;
use regex::bytes::Regex;

pub const REFUSAL: &str = "This file holds keys or passwords, so no tool reads or changes it. \
    Ask the user for what you need from it.";

/// Patterns for a whole path, in lower case and with `/` between its parts.
const FOLDERS: &[&str] = &[
    r"\.(git|hg|svn|ssh|gnupg|aws|azure|kube|password-store|secrets)",
    r"\.config/(gcloud|gh|rclone|op)",
    r"\.local/share/keyrings",
];
const FILES: &[&str] = &[
    r"\.env([._-][^/]*)?|[^/]*\.env|\.envrc|\.flaskenv|\.dev\.vars|env\.(local|dev|development|prod|production)",
    r"\.(npmrc|pypirc|netrc|pgpass|my\.cnf|git-credentials|htpasswd|vault-token|s3cfg|boto|dockercfg|secrets)|_netrc",
    r"\.docker/config\.json|\.m2/settings\.xml|\.[a-z]+_history|kubeconfig",
    r"\.?credentials|(\.?credentials|\.?secrets?|client_secret[^/]*)\.(json|ya?ml|toml|ini|csv|txt|xml|properties)",
    r"[^/]*service[_-]?account[^/]*\.json|token\.json|\.?(codex|composer)/auth\.json",
    r"([^/]*[._-])?(api[_-]?key|token|password)\.txt",
    r"id_(rsa|dsa|ecdsa|ed25519)[^/.]*",
    r"[^/]*\.(key|p8|p12|pfx|jks|keystore|ppk|kdbx|tfvars|tfvars\.json|tfstate)",
];
const COPIES: &str = r"(~|\.(bak|backup|old|orig|save|sw[op]|[0-9]+))*";

/// A file with one of these words in its name shows what to fill in, as `.env.example` does.
const TEMPLATES: &[&str] = &["example", "sample", "template", "dist"];

/// In these, `credentials.json` has the words of a sign-in page.
const TRANSLATIONS: &[&str] = &["locales", "locale", "i18n", "l10n", "lang", "translations"];

/// The folders in Countersign's home that are its own.
const OWN_FOLDERS: &[&str] = &["attachments", "backups", "cases", "logs", ".unfinished"];

/// So that the search for a file's other names ends in a large folder.
const MAX_WALKED: usize = 200_000;

/// Those of one granted folder.
pub struct KeyFiles {
    /// With no link in it.
    folder: PathBuf,
    hard_linked: OnceCell<HashSet<(u64, u64)>>,
}

impl KeyFiles {
    pub fn of(folder: &Path) -> Self {
        Self { folder: folder.canonicalize().unwrap_or_else(|_| folder.into()), hard_linked: OnceCell::new() }
    }

    /// Whether the file at `inner` is one: by the name that it was asked for, by another of its names, or by `content`.
    pub fn include(&self, inner: &Path, content: &[u8]) -> bool {
        if self.are_attachments() {
            return false;
        }
        let asked = self.folder.join(inner);
        let real = asked.canonicalize().unwrap_or_else(|_| asked.clone());
        self.is_named_as_one(&asked)
            || self.is_named_as_one(&real)
            || holds_private_key(content)
            || shared_identity(real.metadata().ok()).is_some_and(|it| self.hard_linked().contains(&it))
    }

    /// The user chose each of those files for the model to read.
    pub fn are_attachments(&self) -> bool {
        self.folder.parent().is_some_and(|it| it.ends_with("attachments") && it.parent().is_some_and(is_home))
    }

    fn is_named_as_one(&self, path: &Path) -> bool {
        let is_own_folder = |folder: &Path| {
            OWN_FOLDERS.iter().any(|name| folder.ends_with(name)) && folder.parent().is_some_and(is_home)
        };
        has_telling_name(path) || path.parent().is_some_and(is_home) || path.ancestors().any(is_own_folder)
    }

    fn hard_linked(&self) -> &HashSet<(u64, u64)> {
        self.hard_linked.get_or_init(|| {
            let mut walk = WalkBuilder::new(&self.folder);
            // Builds and package managers make hard links by the thousand.
            walk.standard_filters(false)
                .filter_entry(|it| it.file_name() != "node_modules" && it.file_name() != "target");
            let named = walk.build().flatten().take(MAX_WALKED).filter(|it| self.is_named_as_one(it.path()));
            named.filter_map(|it| shared_identity(it.metadata().ok())).collect()
        })
    }
}

pub fn without_keys(text: &str) -> String {
    replace(text, keys_in_file(text), REDACTED)
}

/// Of any Countersign, not only this one.
fn is_home(folder: &Path) -> bool {
    folder.join("countersign.db").exists()
}

fn has_telling_name(path: &Path) -> bool {
    static IN_FOLDER: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("/({})/", FOLDERS.join("|"))));
    static FILE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("/({}){COPIES}$", FILES.join("|"))));
    // Windows opens `.env.` as `.env`.
    let parts =
        path.components().map(|it| it.as_os_str().to_string_lossy().trim_end_matches(['.', ' ']).to_lowercase());
    let parts: Vec<_> = parts.collect();
    let is_template = parts.last().is_some_and(|name| {
        // In `example.com.key`, the word is a part of a host's name.
        !name.ends_with(".key") && name.split(['.', '-', '_']).any(|word| TEMPLATES.contains(&word))
    });
    let is_translation = parts.last().is_some_and(|name| name.starts_with("credentials."))
        && parts.iter().rev().take(3).any(|it| TRANSLATIONS.contains(&it.as_str()));
    let path = parts.join("/");
    IN_FOLDER.is_match(path.as_bytes()) || (FILE.is_match(path.as_bytes()) && !is_template && !is_translation)
}

/// Code that only speaks of the marker has no key after it.
fn holds_private_key(content: &[u8]) -> bool {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"PRIVATE KEY( BLOCK)?-----(\\[rn]|\s|[A-Za-z-]+: [^\n]*\n)*[[:alnum:]+/_]{16}",
            r#"|"type"\s*:\s*"(service_account|authorized_user)"[^}]*"(private_key|refresh_token)"\s*:\s*"[^"]"#,
            r"|PuTTY-User-Key-File-[0-9]: ",
        ))
    });
    KEY.is_match(content)
}

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?-u){text}")).expect("a valid pattern")
}

/// The device and inode of a file that has more than one name.
#[cfg(unix)]
fn shared_identity(file: Option<Metadata>) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    file.filter(|it| it.is_file() && it.nlink() > 1).map(|it| (it.dev(), it.ino()))
}

#[cfg(not(unix))]
fn shared_identity(_: Option<Metadata>) -> Option<(u64, u64)> {
    None
}
