//! Swaps a home's files for unpacked ones. If a swap is interrupted, the next process to start finishes it.
//!
//! The name of the folder of new files says how far the swap has come, and each step can be repeated.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use countersign_files::{Home, file_error, private_file, private_folder};
use countersign_types::Result;

use super::contents::{is_data, own_names};
use super::folders::sync_folder;

/// The folder's name before the swap begins, while the home is still untouched.
pub const UNPACKED: &str = "unpacked";
/// The folder's name while the home's old files are being moved out.
const READY: &str = "ready";
/// The folder's name once all old files are out, so that any data in the home is new.
const MOVING_IN: &str = "moving-in";
const OLD: &str = "old";
/// The file that names a folder under `backups` for the old files, if they are to be kept.
const KEEP_AS: &str = "keep-as";

pub fn is_under_way(scratch: &Path) -> bool {
    scratch.join(READY).exists() || scratch.join(MOVING_IN).exists()
}

/// Swaps the files. The caller must have the home to itself.
/// The old files are deleted, unless `keep_as` names a folder.
pub fn swap(home: &Home, keep_as: Option<&Path>) -> Result<()> {
    let scratch = home.scratch();
    if let Some(name) = keep_as.and_then(Path::file_name) {
        let mut note = private_file(&scratch.join(KEEP_AS))?;
        note.write_all(name.as_encoded_bytes())
            .and_then(|()| note.sync_all())
            .map_err(|it| file_error(&scratch, it))?;
    }
    sync_folder(home.folder());
    advance(&scratch, UNPACKED, READY)?;
    finish(home)
}

/// Finishes a swap that was interrupted. Each process calls this before it touches the home's data.
pub fn finish_interrupted(home: &Home) -> Result<()> {
    if !is_under_way(&home.scratch()) {
        return Ok(());
    }
    let _lock = home.lock("swap")?;
    tracing::info!("finishing a restore that was cut off");
    finish(home)
}

fn finish(home: &Home) -> Result<()> {
    let moved = move_out(home).and_then(|()| move_in(home));
    moved.map_err(|it| it.code.because(format!("A restore is not finished, and goes on at the next start. {it}")))
}

fn move_out(home: &Home) -> Result<()> {
    let scratch = home.scratch();
    if !scratch.join(READY).exists() {
        return Ok(());
    }
    let old = match fs::read_to_string(scratch.join(KEEP_AS)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => scratch.join(OLD),
        name => home.backups().join(name.map_err(|it| file_error(&scratch, it))?),
    };
    private_folder(&old)?;
    for name in own_names().map(OsString::from).chain(data_in(&scratch.join(READY))?) {
        let path = home.folder().join(&name);
        if path.symlink_metadata().is_ok() {
            fs::rename(&path, old.join(name)).map_err(|it| file_error(&path, it))?;
        }
    }
    [&old, &home.backups(), home.folder()].into_iter().for_each(sync_folder);
    advance(&scratch, READY, MOVING_IN)
}

fn move_in(home: &Home) -> Result<()> {
    let (scratch, new) = (home.scratch(), home.scratch().join(MOVING_IN));
    if !new.exists() {
        return Ok(());
    }
    for name in data_in(&new)? {
        let path = home.folder().join(&name);
        fs::rename(new.join(name), &path).map_err(|it| file_error(&path, it))?;
    }
    sync_folder(home.folder());
    let _ = fs::remove_dir_all(scratch.join(OLD));
    fs::remove_dir_all(&new).map_err(|it| file_error(&new, it))
}

fn advance(scratch: &Path, from: &str, to: &str) -> Result<()> {
    fs::rename(scratch.join(from), scratch.join(to)).map_err(|it| file_error(scratch, it))?;
    sync_folder(scratch);
    Ok(())
}

fn data_in(folder: &Path) -> Result<Vec<OsString>> {
    let names = fs::read_dir(folder).and_then(|entries| entries.map(|it| Ok(it?.file_name())).collect());
    let names: Vec<OsString> = names.map_err(|it| file_error(folder, it))?;
    Ok(names.into_iter().filter(|it| is_data(&it.to_string_lossy())).collect())
}
