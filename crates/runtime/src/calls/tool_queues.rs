//! Lines up the sessions of this process that want a tool whose calls run one at a time.
//!
//! Without a line, each call that starts would make all the others look their facts up again.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

#[derive(Clone, Default)]
pub struct ToolQueues(Arc<Mutex<HashMap<String, Arc<Semaphore>>>>);

/// The first place in a tool's queue. Dropping it lets the next session go on.
pub type ToolPermit = OwnedSemaphorePermit;

impl ToolQueues {
    pub(super) fn try_enter(&self, tool: &str) -> Option<ToolPermit> {
        self.queue(tool).try_acquire_owned().ok()
    }

    pub(super) fn enter(&self, tool: &str) -> impl Future<Output = Option<ToolPermit>> + use<> {
        let queue = self.queue(tool);
        async move { queue.acquire_owned().await.ok() }
    }

    fn queue(&self, tool: &str) -> Arc<Semaphore> {
        self.0.lock().entry(tool.into()).or_insert_with(|| Semaphore::new(1).into()).clone()
    }
}
