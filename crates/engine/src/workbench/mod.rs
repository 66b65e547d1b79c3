//! The only way in, for the window, the command line and other Rust programs alike.

mod audit;
mod cases;
mod catalog;
mod decisions;
mod editing;
mod edits;
mod files;
mod forks;
mod imports;
mod insights;
mod memory;
mod messages;
mod models;
mod pages;
mod providers;
mod reading;
mod search;
mod sessions;
mod starters;
mod summaries;
mod traces;
mod trials;
mod watch;

use std::sync::{Arc, Mutex, Once};

use countersign_tools::Tool;
use countersign_types::view::{Checkup, Update};
use countersign_types::{ErrorCode, FrontEnd, Result, SessionId, TurnNumber};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinHandle;

pub use files::MAX_ATTACHMENT_BYTES;
pub use messages::MAX_MESSAGE_BYTES;

use crate::context::Context;
use crate::{Home, doctor, erase};

/// One home, opened. Methods that start work need a Tokio runtime, and return before the work is done.
#[derive(Clone)]
pub struct Workbench {
    context: Arc<Context>,
    endings: Arc<sessions::Endings>,
    watching: Arc<Once>,
    previewed: Arc<Mutex<Option<edits::Previewed>>>,
}

/// Work that goes on in the background, whether or not this is kept.
pub struct Started {
    pub session: SessionId,
    pub turn: TurnNumber,
    task: Option<JoinHandle<Result<()>>>,
}

impl Started {
    /// Returns when the session rests. A turn that fails is no error here: only a log that cannot be written is.
    pub async fn finished(&mut self) -> Result<()> {
        let Some(task) = &mut self.task else { return Ok(()) };
        let ended = task.await;
        self.task = None;
        ended.unwrap_or_else(|error| Err(ErrorCode::Interrupted.because(format!("The loop ended early: {error}."))))
    }
}

impl Workbench {
    /// `functions` join the built-in tools, for agents to list by name.
    pub fn open(home: Home, front_end: FrontEnd, functions: Vec<Tool>) -> Result<Self> {
        let context = Context::open(home, front_end, functions)?;
        erase::catch_up(&context);
        Ok(Self {
            context: context.into(),
            endings: Arc::default(),
            watching: Once::new().into(),
            previewed: Arc::default(),
        })
    }

    /// What changes from now on, in this process or another.
    pub fn subscribe(&self) -> UnboundedReceiver<Update> {
        let updates = self.context.updates.listen();
        self.watching.call_once(|| watch::start(&self.context));
        updates
    }

    pub fn check_config(&self) -> Result<()> {
        self.context.config().map(drop)
    }

    /// As [`crate::examine`], but it knows of the servers that have failed here, and starts none a second time.
    pub async fn examine(&self, online: bool) -> Checkup {
        doctor::examine_in(&self.context, online).await
    }

    /// Closes it so that a [`crate::Restore`] can be applied, once each clone is dropped. Refused while an agent works.
    pub async fn close_if_idle(&self) -> Result<()> {
        if !self.context.drivers.are_idle() {
            return Err(ErrorCode::Conflict.because("An agent is at work. Stop it or let it finish, and try again."));
        }
        self.close().await;
        Ok(())
    }

    /// Starts nothing more, waits for the gated calls that are running, and ends the MCP servers.
    /// What waits for a person stays.
    pub async fn close(&self) {
        if !self.context.drivers.are_idle() {
            self.context.updates.send(Update::Quitting);
        }
        self.context.drivers.close().await;
        self.context.servers.stop_all().await;
        erase::catch_up(&self.context);
    }
}
