//! Long work that its caller can follow and cancel by a name of its own choosing.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use countersign_protocol::Update;
use countersign_runtime::Updates;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

pub struct Jobs {
    running: Mutex<HashMap<String, Weak<CancellationToken>>>,
    updates: Arc<Updates>,
}

impl Jobs {
    pub fn new(updates: Arc<Updates>) -> Self {
        Self { running: Mutex::default(), updates }
    }

    /// Registers a job, which lasts for as long as the returned token is kept.
    pub fn begin(&self, name: &str) -> Arc<CancellationToken> {
        let token = Arc::default();
        let mut running = self.running.lock();
        running.retain(|_, token| token.strong_count() > 0);
        running.insert(name.into(), Arc::downgrade(&token));
        token
    }

    pub fn report_progress(&self, name: &str, done: usize, total: usize) {
        self.updates.send(Update::Job { job: name.into(), done: done as u32, total: total as u32 });
    }

    pub fn cancel(&self, name: &str) {
        if let Some(token) = self.running.lock().get(name).and_then(Weak::upgrade) {
            token.cancel();
        }
    }
}
