//! Helpers for the folders that backups are kept in.

use std::fs::File;
use std::path::{Path, PathBuf};

/// One with the time in it, that neither a folder nor a `.zip` has.
pub fn dated_name(folder: &Path, stem: &str) -> PathBuf {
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
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|it| it.sync_all());
}
