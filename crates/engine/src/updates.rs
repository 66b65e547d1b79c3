use std::sync::Mutex;

use countersign_types::view::Update;
use tokio::sync::Notify;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::lock;

/// Tells listeners in this process what has changed.
#[derive(Default)]
pub struct Updates {
    listeners: Mutex<Vec<UnboundedSender<Update>>>,
    /// Wakes drivers, which look for a Stop or a decision.
    pub log_changed: Notify,
}

impl Updates {
    pub fn listen(&self) -> UnboundedReceiver<Update> {
        let (sender, receiver) = unbounded_channel();
        lock(&self.listeners).push(sender);
        receiver
    }

    pub fn send(&self, update: Update) {
        if update == Update::Log {
            self.log_changed.notify_waiters();
        }
        lock(&self.listeners).retain(|listener| listener.send(update.clone()).is_ok());
    }
}
