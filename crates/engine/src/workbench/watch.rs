//! Notices what other processes and editors change, and keeps the index of meanings up to date.

use std::sync::Arc;
use std::time::Duration;

use countersign_types::FrontEnd;
use countersign_types::view::Update;
use tokio::task::JoinHandle;

use crate::context::Context;
use crate::{erase, memory};

const INTERVAL: Duration = Duration::from_millis(250);

pub fn start(context: &Arc<Context>) {
    let config_stamp =
        |context: &Context| context.home.config().metadata().ok().map(|it| (it.modified().ok(), it.len()));
    let (mut log, mut config) = (context.store.foreign_version(), config_stamp(context));
    let context = Arc::downgrade(context);
    tokio::spawn(async move {
        let mut indexing = None::<JoinHandle<()>>;
        let mut was_erasure_due = false;
        loop {
            tokio::time::sleep(INTERVAL).await;
            let Some(context) = context.upgrade() else { return };
            if changes(&mut log, context.store.foreign_version()) | context.drivers.notice_departures(&context.home) {
                context.updates.send(Update::Log);
                context.meaning.note_work();
            }
            if changes(&mut config, config_stamp(&context)) {
                context.config().iter().for_each(|config| context.servers.prune(config));
                context.updates.send(Update::Config);
            }
            if context.servers.take_news() {
                context.updates.send(Update::Servers);
            }
            let is_due = erase::catch_up(&context);
            if changes(&mut was_erasure_due, is_due) || is_due {
                context.updates.send(Update::Erasure { is_due });
            }
            // A command would be slowed by work that it has not asked for.
            let is_free =
                context.front_end != FrontEnd::CommandLine && indexing.as_ref().is_none_or(JoinHandle::is_finished);
            if is_free && context.meaning.take_work() {
                indexing = Some(tokio::spawn(index(context)));
            }
        }
    });
}

async fn index(context: Arc<Context>) {
    if let Err(error) = memory::index(&context, u32::MAX).await {
        tracing::warn!("New entries could not be indexed by meaning. {error}");
    }
}

fn changes<T: PartialEq>(seen: &mut T, now: T) -> bool {
    std::mem::replace(seen, now) != *seen
}
