//! Files and folders that only their owner can open, and the errors that using them can give.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::Path;

use countersign_types::{Error, ErrorCode, Result};

/// Opens a file. If it is missing, creates it so that only its owner can read it.
pub fn private_file(path: &Path) -> Result<File> {
    let mut options = OpenOptions::new();
    options.create(true).truncate(false).read(true).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path).map_err(|it| file_error(path, it))
}

/// Makes the folder if it is missing. Only its owner can open it.
pub fn private_folder(folder: &Path) -> Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(|it| file_error(folder, it))
}

pub fn file_error(path: &Path, error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => disk_full(path),
        _ => ErrorCode::Storage.because(format!("Cannot use {}: {error}.", path.display())),
    }
}

pub fn disk_full(path: &Path) -> Error {
    let path = path.display();
    ErrorCode::DiskFull
        .because(format!("The disk is full, so {path} cannot be written. Free some space and try again."))
}
