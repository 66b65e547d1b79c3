use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use countersign_tools::mcp::{Listener, Server};
use countersign_types::CallId;
use countersign_types::view::{Progress, Update};

use crate::config::Config;
use crate::lock;
use crate::secrets::Secrets;
use crate::updates::Updates;

/// This process's MCP servers. One whose entry has changed is let go, and ends when its last call does.
pub struct Pool {
    servers: Mutex<HashMap<String, Arc<Server>>>,
    news: Arc<News>,
}

struct News {
    /// Only noted, since a noisy server logs faster than anyone can be told.
    has_changed: AtomicBool,
    updates: Arc<Updates>,
    secrets: Arc<Secrets>,
}

impl Listener for News {
    fn changed(&self) {
        self.has_changed.store(true, Ordering::Relaxed);
    }

    fn progress(&self, call: &CallId, progress: Progress) {
        let message = progress.message.as_deref().map(|it| self.secrets.redactor().text(it).into_owned());
        self.updates.send(Update::Progress { call: call.clone(), progress: Progress { message, ..progress } });
    }
}

impl Pool {
    pub fn new(updates: Arc<Updates>, secrets: Arc<Secrets>) -> Self {
        Self {
            servers: Mutex::default(),
            news: Arc::new(News { has_changed: AtomicBool::new(false), updates, secrets }),
        }
    }

    /// The server as `config` has it. It is not started here.
    pub fn get(&self, config: &Config, name: &str) -> Option<Arc<Server>> {
        self.prune(config);
        let new = || Some(Server::new(name, config.servers.get(name)?.transport.clone(), self.news.clone()));
        let mut servers = lock(&self.servers);
        let server = servers.get(name).cloned().or_else(new)?;
        servers.insert(name.into(), server.clone());
        Some(server)
    }

    /// The server of this name, if this process has used it.
    pub fn known(&self, name: &str) -> Option<Arc<Server>> {
        lock(&self.servers).get(name).cloned()
    }

    pub fn prune(&self, config: &Config) {
        let is_current = |name: &String, server: &mut Arc<Server>| {
            config.servers.get(name).is_some_and(|it| it.transport.setup() == server.transport.setup())
        };
        lock(&self.servers).retain(is_current);
    }

    /// The next use starts it afresh.
    pub fn forget(&self, name: &str) {
        lock(&self.servers).remove(name);
        self.news.changed();
    }

    /// Whether anything has changed since this was last asked.
    pub fn take_news(&self) -> bool {
        self.news.has_changed.swap(false, Ordering::Relaxed)
    }

    pub async fn stop_all(&self) {
        let servers = std::mem::take(&mut *lock(&self.servers));
        futures::future::join_all(servers.values().map(|server| server.stop())).await;
    }
}
