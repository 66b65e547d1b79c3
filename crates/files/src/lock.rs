//! Locks between processes. The operating system releases a lock when its process dies.

use std::fs::{File, TryLockError};
use std::path::Path;

use countersign_types::Result;

use crate::private::{file_error, private_file};

/// The lock is held until this is dropped.
pub struct FileLock(File);

impl FileLock {
    /// Waits until nobody else holds the lock.
    pub fn exclusive(path: &Path) -> Result<Self> {
        let file = private_file(path)?;
        file.lock().map_err(|error| file_error(path, error))?;
        Ok(Self(file))
    }

    /// Waits until nobody holds the lock exclusively. Many processes can share it.
    pub fn shared(path: &Path) -> Result<Self> {
        let file = private_file(path)?;
        file.lock_shared().map_err(|error| file_error(path, error))?;
        Ok(Self(file))
    }

    /// Takes the lock without waiting. Returns `None` if someone else holds it.
    pub fn try_exclusive(path: &Path) -> Result<Option<Self>> {
        let file = private_file(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(file_error(path, error)),
        }
    }

    /// Whether someone holds the lock exclusively. This makes no file.
    pub fn is_taken(path: &Path) -> bool {
        let Ok(probe) = File::open(path).map(Self) else { return false };
        matches!(probe.0.try_lock_shared(), Err(TryLockError::WouldBlock))
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // Closing the file is not enough, because a child process shares it between its fork and its exec.
        let _ = self.0.unlock();
    }
}
