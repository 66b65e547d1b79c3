//! The folder that the window and the command line share, and the locks by which they take turns.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use countersign_store::{file_error, private_file};
use countersign_types::{ErrorCode, Result, SessionId};

/// For a command that is about to end.
const WAIT_FOR_OTHERS: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct Home(PathBuf);

/// The right to drive a session. The operating system takes it back when the process dies.
pub(crate) struct SessionLock(File);

impl Drop for SessionLock {
    fn drop(&mut self) {
        // Closing alone is not enough while a child, between its fork and its exec, shares the file.
        let _ = self.0.unlock();
    }
}

/// Like a session's lock, for something that concerns the whole home.
pub(crate) struct HomeLock(File);

impl Drop for HomeLock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// Makes it if it is missing, for its owner alone.
pub(crate) fn private_folder(folder: &Path) -> Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(|it| file_error(folder, it))
}

impl Home {
    /// Makes the folder if it is missing, for its owner alone.
    pub fn at(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = std::path::absolute(&folder).map_err(|it| file_error(folder.as_ref(), it))?;
        private_folder(&folder)?;
        private_folder(&folder.join("locks"))?;
        Ok(Self(folder))
    }

    /// `COUNTERSIGN_HOME`, or else `countersign` in the platform's data folder.
    pub fn locate() -> Result<Self> {
        let named = std::env::var_os("COUNTERSIGN_HOME").filter(|it| !it.is_empty()).map(PathBuf::from);
        let folder = named.or_else(|| Some(dirs::data_dir()?.join("countersign")));
        Self::at(folder.ok_or_else(|| ErrorCode::Usage.because("There is no data folder. Set COUNTERSIGN_HOME."))?)
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    pub fn config(&self) -> PathBuf {
        self.0.join("config.toml")
    }

    pub fn database(&self) -> PathBuf {
        self.0.join("countersign.db")
    }

    pub fn logs(&self) -> PathBuf {
        self.0.join("logs")
    }

    pub(crate) fn backups(&self) -> PathBuf {
        self.0.join("backups")
    }

    /// For a backup or a restore that is under way.
    pub(crate) fn scratch(&self) -> PathBuf {
        self.0.join(".unfinished")
    }

    /// It exists while the database file holds text that was deleted.
    pub(crate) fn erasure_note(&self) -> PathBuf {
        self.lock_path("erasure-due")
    }

    pub(crate) fn shop(&self) -> PathBuf {
        self.0.join("shop.db")
    }

    pub(crate) fn cases(&self) -> PathBuf {
        self.0.join("cases")
    }

    pub(crate) fn models(&self) -> PathBuf {
        self.0.join("models")
    }

    pub(crate) fn attachments(&self, session: &SessionId) -> PathBuf {
        self.0.join("attachments").join(session.as_str())
    }

    /// Held while the config is read, changed and written back.
    pub(crate) fn lock_config(&self) -> Result<HomeLock> {
        self.lock("config")
    }

    /// Waits for whoever has the lock of this name.
    pub(crate) fn lock(&self, name: &str) -> Result<HomeLock> {
        let path = self.lock_path(name);
        let file = private_file(&path)?;
        file.lock().map_err(|it| file_error(&path, it))?;
        Ok(HomeLock(file))
    }

    /// As `lock`, unless someone has it.
    pub(crate) fn lock_if_free(&self, name: &str) -> Option<HomeLock> {
        let file = private_file(&self.lock_path(name)).ok()?;
        file.try_lock().ok().map(|()| HomeLock(file))
    }

    /// Held by all who use the home's data. It waits for a restore, and finishes one that a crash cut off.
    pub(crate) fn enter(&self) -> Result<HomeLock> {
        let path = self.lock_path("in-use");
        let held = HomeLock(private_file(&path)?);
        held.0.lock_shared().map_err(|it| file_error(&path, it))?;
        crate::backup::finish_interrupted(self)?;
        crate::backup::remove_abandoned_scratch(self);
        Ok(held)
    }

    /// Held by a restore.
    pub(crate) fn enter_alone(&self) -> Result<HomeLock> {
        let (path, since) = (self.lock_path("in-use"), Instant::now());
        let file = private_file(&path)?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(HomeLock(file)),
                Err(TryLockError::Error(error)) => return Err(file_error(&path, error)),
                Err(_) if since.elapsed() < WAIT_FOR_OTHERS => std::thread::sleep(Duration::from_millis(20)),
                Err(_) => {
                    return Err(ErrorCode::Conflict.because(
                        "The data is in use by a window, a command, a test run or a download. \
                         Close it or let it finish, and try again. Nothing was changed.",
                    ));
                }
            }
        }
    }

    pub(crate) fn try_lock(&self, session: &SessionId) -> Result<Option<SessionLock>> {
        let path = self.lock_path(session.as_str());
        let file = private_file(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(SessionLock(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(file_error(&path, error)),
        }
    }

    pub(crate) fn is_locked(&self, session: &SessionId) -> bool {
        let Ok(probe) = File::open(self.lock_path(session.as_str())).map(SessionLock) else { return false };
        matches!(probe.0.try_lock_shared(), Err(TryLockError::WouldBlock))
    }

    /// For a session that is gone.
    pub(crate) fn remove_lock(&self, session: &SessionId) {
        let _ = fs::remove_file(self.lock_path(session.as_str()));
    }

    fn lock_path(&self, name: &str) -> PathBuf {
        self.0.join("locks").join(name)
    }
}
