//! The way on for a home that has lost its database, and has no backup.

use std::fs;
use std::path::PathBuf;

use countersign_store::{Store, create, file_error};
use countersign_types::{ErrorCode, Result};

use super::{sync_folder, unused_name};
use crate::Home;
use crate::home::private_folder;

/// What belongs to the lost database. A write-ahead log must never meet a new one, so that goes first.
const REMAINS: [&str; 5] =
    ["countersign.db-wal", "countersign.db-shm", "countersign.db-journal", "attachments", "countersign.db"];

impl Home {
    /// Makes an empty database in the place of a lost or damaged one. The config and the test cases stay.
    ///
    /// Returns the folder to which the remains were moved, if there were any.
    pub fn start_afresh(&self) -> Result<Option<PathBuf>> {
        drop(self.enter()?);
        let _alone = self.enter_alone()?;
        if self.database_loss()?.is_none() && !self.has_damaged_database()? {
            return Err(ErrorCode::Conflict.because("The database is neither lost nor damaged. Nothing was changed."));
        }
        let (folder, mut kept) = (unused_name(&self.backups(), "before-fresh-start"), None);
        for name in REMAINS {
            let path = self.folder().join(name);
            if path.symlink_metadata().is_ok() {
                private_folder(&folder)?;
                fs::rename(&path, folder.join(name)).map_err(|it| file_error(&path, it))?;
                kept = Some(folder.clone());
            }
        }
        create(&self.database())?;
        sync_folder(self.folder());
        tracing::info!("started afresh");
        Ok(kept)
    }

    fn has_damaged_database(&self) -> Result<bool> {
        if !self.database().exists() {
            return Ok(false);
        }
        // Some damage ends the check itself.
        Ok(Store::read_only(&self.database())?.read(|tx| tx.damage()) != Ok(None))
    }
}
