//! Notices what other processes and editors change, and tells the listeners.

use std::sync::{Arc, Once};
use std::time::{Duration, SystemTime};

use countersign_config::ConfigFile;
use countersign_files::Home;
use countersign_protocol::Update;
use countersign_runtime::toolbox::ServerPool;
use countersign_runtime::{Database, SessionLocks};
use countersign_types::{Result, Seq};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinHandle;

use crate::erase::Eraser;
use crate::memory::Embeddings;

const INTERVAL: Duration = Duration::from_millis(250);

pub struct Watcher {
    pub home: Home,
    pub database: Database,
    pub locks: Arc<SessionLocks>,
    pub config: Arc<ConfigFile>,
    pub servers: Arc<ServerPool>,
    pub eraser: Eraser,
    /// If this is set, new entries of the memory are indexed in the background.
    pub embeddings: Option<Arc<Embeddings>>,
    pub started: Once,
}

/// The state that the watcher saw at its last check.
struct LastSeen {
    database_version: Result<i64>,
    newest_event: Seq,
    config_stamp: Option<(Option<SystemTime>, u64)>,
    is_erasure_due: bool,
    indexing: Option<JoinHandle<()>>,
}

impl Watcher {
    /// Adds a listener. Watching begins with the first one, and ends when the watcher is dropped.
    pub fn subscribe(self: &Arc<Self>) -> UnboundedReceiver<Update> {
        let updates = self.database.updates().listen();
        self.started.call_once(|| {
            let mut seen = LastSeen {
                database_version: self.database.store().data_version(),
                newest_event: self.database.read(|tx| tx.newest_event()).unwrap_or_default(),
                config_stamp: self.config_stamp(),
                is_erasure_due: false,
                indexing: None,
            };
            let watcher = Arc::downgrade(self);
            tokio::spawn(async move {
                loop {
                    tokio::time::sleep(INTERVAL).await;
                    let Some(watcher) = watcher.upgrade() else { return };
                    watcher.look(&mut seen);
                }
            });
        });
        updates
    }

    fn look(&self, seen: &mut LastSeen) {
        let updates = self.database.updates();
        if has_changed(&mut seen.database_version, self.database.store().data_version()) {
            let changed = self.database.read(|tx| tx.sessions_changed_after(seen.newest_event)).unwrap_or_default();
            for (session, newest) in changed {
                seen.newest_event = seen.newest_event.max(newest);
                updates.send(Update::Log { session: Some(session) });
            }
            // The other process may also have changed what has no events, such as a title or a memory.
            updates.send(Update::Log { session: None });
            self.embeddings.iter().for_each(|embeddings| embeddings.note_new_entries());
        }
        for session in self.locks.take_released() {
            updates.send(Update::Log { session: Some(session) });
        }
        if has_changed(&mut seen.config_stamp, self.config_stamp()) {
            if let Ok(config) = self.config.current() {
                self.servers.prune(&config);
            }
            updates.send(Update::Config);
        }
        if self.servers.take_changed() {
            updates.send(Update::Servers);
        }
        let is_due = self.eraser.catch_up();
        if has_changed(&mut seen.is_erasure_due, is_due) || is_due {
            updates.send(Update::Erasure { is_due });
        }
        if let Some(embeddings) = &self.embeddings
            && seen.indexing.as_ref().is_none_or(JoinHandle::is_finished)
            && embeddings.take_new_entries()
        {
            seen.indexing = Some(tokio::spawn(index(embeddings.clone())));
        }
    }

    fn config_stamp(&self) -> Option<(Option<SystemTime>, u64)> {
        self.home.config().metadata().ok().map(|file| (file.modified().ok(), file.len()))
    }
}

async fn index(embeddings: Arc<Embeddings>) {
    if let Err(error) = embeddings.index(u32::MAX).await {
        tracing::warn!("New entries could not be indexed by meaning. {error}");
    }
}

/// Stores `now` in `seen`, and returns whether that was a change.
fn has_changed<T: PartialEq>(seen: &mut T, now: T) -> bool {
    std::mem::replace(seen, now) != *seen
}
