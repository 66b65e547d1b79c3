//! The ways in which the window ends.

use std::sync::{Mutex, PoisonError};

use tauri::ipc::Channel;
use tauri::{AppHandle, Manager, State, async_runtime};

use crate::desk::Desk;

/// The page's wish to be asked before the window closes. It serves once, so a page that hangs cannot keep it open.
#[derive(Default)]
pub struct CloseGuard(Mutex<Option<Channel<()>>>);

impl CloseGuard {
    pub fn replace(&self, channel: Option<Channel<()>>) -> Option<Channel<()>> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), channel)
    }
}

/// The next close is left to the page, which then calls `quit` or not.
#[tauri::command]
pub fn guard_close(guard: State<'_, CloseGuard>, channel: Channel<()>) {
    guard.replace(Some(channel));
}

pub fn close_or_ask(app: &AppHandle) {
    if app.state::<CloseGuard>().replace(None).is_none_or(|page| page.send(()).is_err()) {
        quit(app.clone());
    }
}

/// Exits once the gated calls that are running have their answers.
#[tauri::command]
pub fn quit(app: AppHandle) {
    async_runtime::spawn(async move {
        app.state::<Desk>().close().await;
        app.exit(0);
    });
}

/// A signal asks nobody.
pub async fn quit_on_signal(app: AppHandle) {
    tokio::select! {
        () = countersign_engine::termination() => {}
        Ok(()) = tokio::signal::ctrl_c() => {}
    }
    quit(app);
}
