use std::path::Path;

use countersign_files::disk_full;
use countersign_types::{Error, ErrorCode};
use rusqlite::ffi;

pub fn database_error(path: &Path, error: rusqlite::Error) -> Error {
    match error.sqlite_error() {
        // SQLite reports a full disk as `SQLITE_IOERR_SHMSIZE` when it creates its shared-memory file on opening.
        Some(it) if it.code == ffi::ErrorCode::DiskFull || it.extended_code == ffi::SQLITE_IOERR_SHMSIZE => {
            disk_full(path)
        }
        Some(it) if it.code == ffi::ErrorCode::DatabaseCorrupt => ErrorCode::Storage.because(format!(
            "{} is damaged. For the way on, see Health in Settings, or run: countersign doctor",
            path.display()
        )),
        _ => ErrorCode::Storage.because(format!("Cannot use {}: {error}.", path.display())),
    }
}
