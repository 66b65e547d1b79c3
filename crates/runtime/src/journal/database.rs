//! An open database, with the listeners to tell when it is written.

use std::sync::{Arc, Weak};

use countersign_credentials::{KnownSecrets, Redactor};
use countersign_files::FileLock;
use countersign_protocol::Update;
use countersign_store::{Durability, Store, Tx};
use countersign_types::{Result, SessionId, TurnNumber};

use super::cache::FoldCache;
use crate::updates::Updates;

/// Clones share one connection.
#[derive(Clone)]
pub struct Database(Arc<Inner>);

/// A handle that does not keep the database open.
pub(crate) struct WeakDatabase(Weak<Inner>);

impl WeakDatabase {
    pub fn upgrade(&self) -> Option<Database> {
        self.0.upgrade().map(Database)
    }
}

struct Inner {
    store: Store,
    updates: Arc<Updates>,
    secrets: Arc<KnownSecrets>,
    folds: FoldCache,
    /// This field is last, so that the store is closed before a restore can take the home.
    _home_lock: Option<FileLock>,
}

impl Database {
    /// `home_lock` is held for as long as any clone of the database is in use.
    pub fn new(store: Store, secrets: Arc<KnownSecrets>, home_lock: Option<FileLock>) -> Self {
        Self(Arc::new(Inner {
            store,
            updates: Arc::default(),
            secrets,
            folds: FoldCache::default(),
            _home_lock: home_lock,
        }))
    }

    /// The store itself, for work that no listener needs to hear of, such as keeping an index up to date.
    pub fn store(&self) -> &Store {
        &self.0.store
    }

    pub fn updates(&self) -> &Arc<Updates> {
        &self.0.updates
    }

    pub fn secrets(&self) -> &Arc<KnownSecrets> {
        &self.0.secrets
    }

    /// Returns a redactor for the secrets that are known now.
    pub fn redactor(&self) -> Arc<Redactor> {
        self.0.secrets.redactor()
    }

    pub fn read<T>(&self, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        self.0.store.read(work)
    }

    /// Writes something that belongs to no one session, and tells the listeners.
    pub fn write<T>(&self, durability: Durability, work: impl FnOnce(&Tx) -> Result<T>) -> Result<T> {
        let output = self.0.store.write(durability, work)?;
        self.0.updates.send(Update::Log { session: None });
        Ok(output)
    }

    /// Writes something of `session`, and tells the listeners. Events are written through a journal instead.
    pub fn write_in<T>(
        &self,
        session: &SessionId,
        durability: Durability,
        work: impl FnOnce(&Tx) -> Result<T>,
    ) -> Result<T> {
        let output = self.0.store.write(durability, work)?;
        self.0.updates.send(Update::Log { session: Some(session.clone()) });
        Ok(output)
    }

    /// The number of a session's newest turn. It fails if there is no such session, so the id is then safe in a path.
    pub fn last_turn(&self, session: &SessionId) -> Result<TurnNumber> {
        self.read(|tx| tx.session(session).and_then(|_| tx.last_turn(session)))
    }

    /// Drops what this process holds in memory of a session that has been deleted.
    pub fn forget(&self, session: &SessionId) {
        self.0.folds.forget(session);
    }

    pub(crate) fn downgrade(&self) -> WeakDatabase {
        WeakDatabase(Arc::downgrade(&self.0))
    }

    pub(super) fn folds(&self) -> &FoldCache {
        &self.0.folds
    }
}
