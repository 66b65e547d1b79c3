//! Tells listeners in this process what has changed.

use std::time::Duration;

use countersign_protocol::Update;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

/// How often a waiting task looks for a Stop or a decision from another process.
pub(crate) const POLL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Updates {
    listeners: Mutex<Vec<UnboundedSender<Update>>>,
    log_changed: Notify,
}

impl Updates {
    pub fn listen(&self) -> UnboundedReceiver<Update> {
        let (sender, receiver) = unbounded_channel();
        self.listeners.lock().push(sender);
        receiver
    }

    pub fn send(&self, update: Update) {
        if matches!(update, Update::Log { .. }) {
            self.log_changed.notify_waiters();
        }
        self.listeners.lock().retain(|listener| listener.send(update.clone()).is_ok());
    }

    /// Returns when this process has written, or when it is time to look for another process's writes.
    pub(crate) async fn log_may_have_changed(&self) {
        let _ = tokio::time::timeout(POLL, self.log_changed.notified()).await;
    }
}
