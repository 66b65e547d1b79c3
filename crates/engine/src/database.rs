//! Tells a home that has lost its database from one that never had any.

use countersign_store::{Store, create, loss};
use countersign_types::{Error, ErrorCode, Result};

use crate::Home;

pub const WAY_ON: &str =
    "Restore a backup with: countersign restore FILE. To go on without its data, run: countersign start-afresh";

impl Home {
    /// Makes the database at a first start, and at no other time.
    pub(crate) fn open_database(&self) -> Result<Store> {
        let _turn = self.lock("database")?;
        if !self.has_had_database() {
            create(&self.database())?;
        } else if let Some(what) = loss(&self.database()) {
            return Err(self.lost(what));
        }
        Store::open(&self.database())
    }

    /// What has become of the database, if the home had one and it is not whole. It completes "It …".
    pub(crate) fn database_loss(&self) -> Result<Option<&'static str>> {
        let _turn = self.lock("database")?;
        Ok(if self.has_had_database() { loss(&self.database()) } else { None })
    }

    pub(crate) fn check_database(&self) -> Result<()> {
        self.database_loss()?.map_or(Ok(()), |what| Err(self.lost(what)))
    }

    /// Whoever opens the database leaves `countersign.lock` beside it, and nothing removes that.
    fn has_had_database(&self) -> bool {
        ["db", "db-wal", "lock"].iter().any(|ending| self.database().with_extension(ending).symlink_metadata().is_ok())
    }

    fn lost(&self, what: &str) -> Error {
        let path = self.database().display().to_string();
        ErrorCode::DataLost
            .because(format!("{path} {what}. It held the chats, the memory and the audit log.\n{WAY_ON}"))
    }
}
