use std::io;
use std::path::Path;

use countersign_types::{Error, ErrorCode};
use rusqlite::ffi;

pub fn database_error(path: &Path, error: rusqlite::Error) -> Error {
    match error.sqlite_error() {
        // SQLite reports a full disk as `SQLITE_IOERR_SHMSIZE` when it creates its shared-memory file on opening.
        Some(it) if it.code == ffi::ErrorCode::DiskFull || it.extended_code == ffi::SQLITE_IOERR_SHMSIZE => full(path),
        Some(it) if it.code == ffi::ErrorCode::DatabaseCorrupt => ErrorCode::Storage.because(format!(
            "{} is damaged. For the way on, see Health in Settings, or run: countersign doctor",
            path.display()
        )),
        _ => ErrorCode::Storage.because(format!("Cannot use {}: {error}.", path.display())),
    }
}

pub fn file_error(path: &Path, error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => full(path),
        _ => ErrorCode::Storage.because(format!("Cannot use {}: {error}.", path.display())),
    }
}

fn full(path: &Path) -> Error {
    let path = path.display();
    ErrorCode::DiskFull
        .because(format!("The disk is full, so {path} cannot be written. Free some space and try again."))
}
