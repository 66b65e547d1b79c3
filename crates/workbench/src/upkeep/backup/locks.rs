//! The locks that keep a backup, a restore and the users of a home out of each other's way.

use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, io};

use countersign_files::{FileLock, Home, file_error, private_folder};
use countersign_types::{ErrorCode, Result};

use super::swap::{finish_interrupted, is_under_way};

/// A restore waits this long for a command that is about to end.
const WAIT_FOR_OTHERS: Duration = Duration::from_secs(2);

/// Takes the shared lock that each user of the home holds. This waits for a restore, or finishes one that crashed.
pub fn enter_home(home: &Home) -> Result<FileLock> {
    let lock = FileLock::shared(&home.lock_path("in-use"))?;
    finish_interrupted(home)?;
    remove_abandoned_scratch(home);
    Ok(lock)
}

/// Takes the home's lock exclusively, as a restore must. This fails if anyone else goes on using the home.
pub fn enter_home_alone(home: &Home) -> Result<FileLock> {
    let since = Instant::now();
    loop {
        if let Some(lock) = FileLock::try_exclusive(&home.lock_path("in-use"))? {
            return Ok(lock);
        }
        if since.elapsed() >= WAIT_FOR_OTHERS {
            return Err(ErrorCode::Conflict.because(
                "The data is in use by a window, a command, a test run or a download. \
                 Close it or let it finish, and try again. Nothing was changed.",
            ));
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A folder in the home for work under way, which one backup or restore has at a time.
pub struct Scratch {
    pub folder: PathBuf,
    _lock: FileLock,
}

impl Scratch {
    pub fn take(home: &Home) -> Result<Self> {
        let lock = home.lock("backup")?;
        // A restore that crashed still has its files in the scratch folder. Entering the home finishes that restore.
        drop(enter_home(home)?);
        let folder = home.scratch();
        match fs::remove_dir_all(&folder) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(file_error(&folder, error)),
            _ => private_folder(&folder).map(|()| Self { folder, _lock: lock }),
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if !is_under_way(&self.folder) {
            let _ = fs::remove_dir_all(&self.folder);
        }
    }
}

/// Removes the copy of the data that a killed backup or restore has left, which no later deletion would reach.
fn remove_abandoned_scratch(home: &Home) {
    if home.scratch().exists()
        && let Ok(Some(lock)) = FileLock::try_exclusive(&home.lock_path("backup"))
    {
        drop(Scratch { folder: home.scratch(), _lock: lock });
    }
}
