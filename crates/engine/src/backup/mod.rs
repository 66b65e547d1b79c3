//! A home's data in one file, and the way back.

mod afresh;
mod archive;
mod contents;
mod reconcile;
mod restore;
mod swap;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use countersign_files::NewFile;
use countersign_store::{Store, Tx, file_error, snapshot};
use countersign_types::view::Backup;
use countersign_types::{ErrorCode, Result};

pub use restore::Restore;
pub use swap::finish_interrupted;

use crate::home::{HomeLock, private_folder};
use crate::{Home, VERSION, now};
use archive::{Archive, Manifest};
use contents::{Contents, DATABASE, DATABASES};

impl Home {
    /// Writes all of the user's data to one file, also while the home is in use. The keychain is not part of it.
    ///
    /// `replace` lets it take the place of an earlier backup, and of no other file.
    pub fn back_up(&self, to: &Path, replace: bool) -> Result<Backup> {
        let to = std::path::absolute(to).map_err(|it| file_error(to, it))?;
        let refuse = |why: &str| Err(ErrorCode::Conflict.because(format!("{} {why}", to.display())));
        let mut replaced = Manifest::default();
        match to.symlink_metadata() {
            Ok(it) if !it.is_file() => return refuse("is a folder or a link. Name a file."),
            Ok(_) if !replace => return refuse("exists already. Choose another name, or replace it with --force."),
            Ok(it) if it.len() > 0 => match Archive::open(&to) {
                Ok(earlier) => replaced = earlier.manifest,
                Err(_) => return refuse("is not a backup, so it is not replaced. Choose another name."),
            },
            _ => {}
        }
        let scratch = Scratch::take(self)?;
        let _in_use = self.enter()?;
        // A nightly job must not replace the last good backup after a fresh start, or when the whole home is gone.
        if replaced.database.is_some() && replaced.database != self.ask_database(|tx| tx.identity())? {
            return refuse(
                "is a backup of another database, so it is not replaced. \
                 Restore it if you have lost that data. Otherwise choose another name, or delete it first.",
            );
        } else if replaced.database.is_none() && replaced.sessions > 0 && !self.ask_database(|tx| tx.has_history())? {
            return refuse("holds chats, and this home has never had one, so it is not replaced. Choose another name.");
        }
        write(self, &scratch, &to, replace)
    }

    fn ask_database<T: Default>(&self, question: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        self.check_database()?;
        if self.database().exists() { Store::read_only(&self.database())?.read(question) } else { Ok(T::default()) }
    }

    /// As `back_up`, under a new name in the user's downloads folder or else in their own, where it outlives the home.
    pub fn save_backup(&self) -> Result<Backup> {
        let folder = dirs::download_dir().filter(|it| it.is_dir()).or_else(dirs::home_dir);
        let folder = folder.ok_or_else(|| ErrorCode::Usage.because("There is no folder to save it in. Set HOME."))?;
        self.back_up(&unused_name(&folder, "countersign-backup").with_extension("zip"), false)
    }
}

fn write(home: &Home, scratch: &Scratch, to: &Path, replace: bool) -> Result<Backup> {
    home.check_database().map_err(|it| it.code.because(format!("No backup was made: {it}")))?;
    // The databases come first: a file is stored before a message speaks of it.
    let (mut snapshots, mut sessions, mut database) = (vec![], 0, None);
    for name in DATABASES.into_iter().filter(|name| home.folder().join(name).exists()) {
        let (original, copy) = (home.folder().join(name), scratch.folder.join(name));
        snapshot(&original, &copy)?;
        let store = Store::read_only(&copy)?;
        if let Some(damage) = store.read(|tx| tx.damage())? {
            let why = format!("No backup was made: {} is damaged ({damage}).", original.display());
            return Err(ErrorCode::Storage.because(why));
        }
        if name == DATABASE {
            (sessions, database) = store.read(|tx| Ok((tx.count_sessions()?, tx.identity()?)))?;
        }
        snapshots.push((name.to_owned(), copy));
    }
    let Contents { items, left_out } = Contents::of(home, to)?;
    if snapshots.is_empty() && items.is_empty() {
        return Err(ErrorCode::Usage.because(format!("There is nothing to back up in {}.", home.folder().display())));
    }

    let (folder, failed) = (to.parent().unwrap_or(to), |error| file_error(to, error));
    if !folder.is_dir() {
        return Err(ErrorCode::Usage.because(format!("There is no folder {}.", folder.display())));
    }
    let mut draft = NewFile::in_folder(folder).map_err(failed)?;
    let manifest =
        Manifest { made_at: now(), version: VERSION.into(), sessions, database, left_out, ..Manifest::default() };
    let manifest = archive::write(draft.file(), to, manifest, snapshots.into_iter().chain(items))?;
    if replace { draft.save_over(to) } else { draft.save_as(to) }.map_err(failed)?;
    sync_folder(folder);
    manifest.describe(to)
}

/// A folder in the home for work under way, which one backup or restore has at a time.
struct Scratch {
    folder: PathBuf,
    _turn: HomeLock,
}

impl Scratch {
    fn take(home: &Home) -> Result<Self> {
        let turn = home.lock("backup")?;
        // A restore that a crash cut off has its files there. Entering finishes it.
        drop(home.enter()?);
        let folder = home.scratch();
        match fs::remove_dir_all(&folder) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(file_error(&folder, error)),
            _ => private_folder(&folder).map(|()| Self { folder, _turn: turn }),
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if !swap::is_under_way(&self.folder) {
            let _ = fs::remove_dir_all(&self.folder);
        }
    }
}

/// A backup or a restore that was killed leaves a copy of the data there, which no later deletion would reach.
pub fn remove_abandoned_scratch(home: &Home) {
    if home.scratch().exists()
        && let Some(turn) = home.lock_if_free("backup")
    {
        drop(Scratch { folder: home.scratch(), _turn: turn });
    }
}

/// One with the time in it, that neither a folder nor a `.zip` has.
fn unused_name(folder: &Path, stem: &str) -> PathBuf {
    let stem = format!("{stem}-{}", jiff::Timestamp::now().strftime("%Y-%m-%d-%H%M%SZ"));
    let mut name = folder.join(&stem);
    for number in 2.. {
        if !name.exists() && !name.with_extension("zip").exists() {
            break;
        }
        name = folder.join(format!("{stem}-{number}"));
    }
    name
}

/// Makes its names survive a power cut, on the systems that let a folder be synced.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|it| it.sync_all());
}
