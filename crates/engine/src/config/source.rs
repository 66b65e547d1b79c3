//! Reads and writes the file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use countersign_store::file_error;
use countersign_tools::{Tool, Vault};
use countersign_types::view::EntryFault;
use countersign_types::{ErrorCode, Result};

use super::mistake::Mistake;
use super::resolve::Resolver;
use super::stamp::Stamp;
use super::{Config, Edit, RuleSlip};
use crate::{Home, lock};

const FIRST_RUN: &str = include_str!("first-run.toml");
const MAX_BYTES: u64 = 16 << 20;

type FindSlips<'a> = &'a dyn Fn(&Config) -> Vec<RuleSlip>;

pub struct ConfigFile {
    home: Home,
    resolver: Resolver,
    last: Mutex<Option<Reading>>,
}

struct Reading {
    text: String,
    config: Result<Arc<Config>>,
    /// While the file has this stamp, it has this text.
    stamp: Option<Stamp>,
}

impl ConfigFile {
    /// A home without a config gets the refund desk's.
    pub fn open(home: Home, functions: Vec<Tool>, vault: Vault) -> Result<Self> {
        let path = home.config();
        if !path.exists() {
            let _turn = home.lock_config()?;
            if fs::symlink_metadata(&path).is_err() {
                write(&path, FIRST_RUN)?;
            }
        }
        let resolver = Resolver { folder: home.folder().into(), functions, clients: Default::default(), vault };
        Ok(Self { home, resolver, last: Mutex::default() })
    }

    /// The config as the file has it now. It is read again only if it was touched, and parsed only if it has changed.
    pub fn current(&self) -> Result<Arc<Config>> {
        let (path, mut last) = (self.home.config(), lock(&self.last));
        let stamp = Stamp::of(&path);
        if let Some(last) = last.as_ref().filter(|it| stamp.is_some() && it.stamp == stamp) {
            return last.config.clone();
        }
        let saved = self.read()?;
        let config = last.take().filter(|it| it.text == saved).map_or_else(
            || {
                let text = normalize(&saved);
                self.resolver.resolve(&text).map(Arc::new).map_err(|it| it.in_file(&path, &text))
            },
            |it| it.config,
        );
        last.insert(Reading { text: saved, config, stamp }).config.clone()
    }

    /// The file's own keys and values, with nothing filled in.
    pub fn as_json(&self) -> Result<serde_json::Value> {
        let text = normalize(&self.read()?);
        toml_edit::de::from_str(&text)
            .map_err(|it| Mistake::within(it.span(), it.message()).in_file(&self.home.config(), &text))
    }

    pub fn is_built_in(&self, tool: &str) -> bool {
        self.resolver.built_in(&Default::default()).any(|it| it.name == tool)
    }

    /// Changes the file, unless the result would have a mistake, or one more of the rules that `slips` finds.
    pub fn edit(&self, change: impl FnOnce(&mut Edit) -> Result<()>, slips: FindSlips) -> Result<()> {
        let (path, _turn) = (self.home.config(), self.home.lock_config()?);
        let saved = self.read()?;
        let text = self.changed(&saved, change)?;
        self.check(&text, slips).map_err(|it| it.in_edit(&text))?;
        let text = if saved.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
        if text.len() as u64 > MAX_BYTES {
            return Err(ErrorCode::Usage.because(format!(
                "Nothing was changed: the config would be over {} MiB. Import fewer tools.",
                MAX_BYTES >> 20
            )));
        }
        // Through a link, to keep it one.
        write(&fs::canonicalize(&path).map_err(|it| file_error(&path, it))?, &text)
    }

    /// The mistake that a change to one entry would make. Nothing is written.
    pub fn try_out(
        &self,
        change: impl FnOnce(&mut Edit) -> Result<()>,
        slips: FindSlips,
    ) -> Result<Option<EntryFault>> {
        let text = self.changed(&self.read()?, change)?;
        Ok(self.check(&text, slips).err().map(|it| it.in_entry(&text)))
    }

    /// A slip that the file already has must not block a change to something else.
    fn check(&self, text: &str, slips: FindSlips) -> Result<(), Mistake> {
        let after = slips(&self.resolver.resolve(text)?);
        let before = self.current().ok().filter(|_| !after.is_empty()).map(|it| slips(&it)).unwrap_or_default();
        let new = after.iter().find(|it| !before.contains(it));
        new.map_or(Ok(()), |slip| Err(Mistake::at(&["tools", &slip.tool, slip.key], slip.sentence())))
    }

    fn changed(&self, saved: &str, change: impl FnOnce(&mut Edit) -> Result<()>) -> Result<String> {
        let text = normalize(saved);
        let unparsed = |error: toml_edit::TomlError| {
            Mistake::within(error.span(), error.message()).in_file(&self.home.config(), &text)
        };
        let mut edit = Edit(text.parse().map_err(unparsed)?);
        change(&mut edit).map(|()| edit.text())
    }

    fn read(&self) -> Result<String> {
        let (path, mut text) = (self.home.config(), String::new());
        let why = match File::open(&path).and_then(|file| file.take(MAX_BYTES + 1).read_to_string(&mut text)) {
            Ok(length) if length as u64 <= MAX_BYTES => return Ok(text),
            Ok(_) => format!("it is over the limit of {} MiB", MAX_BYTES >> 20),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                "it is not UTF-8. Save it again as UTF-8".into()
            }
            Err(error) => error.to_string(),
        };
        Err(ErrorCode::Config.because(format!("Cannot read {}: {why}.", path.display())))
    }
}

fn normalize(saved: &str) -> String {
    saved.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// All or nothing, and for the owner alone.
fn write(path: &Path, text: &str) -> Result<()> {
    let replace = || {
        let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|it| it.error)
    };
    replace().map_err(|it| file_error(path, it))
}
