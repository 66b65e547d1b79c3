//! Tells the desktop when a call begins to wait while the window is not in front.

use std::collections::HashSet;
use std::time::Duration;

use countersign_protocol::{PendingCall, Update};
use countersign_types::Seq;
use countersign_workbench::Workbench;
use tauri::{AppHandle, Manager, UserAttentionType};

use crate::state::bench_of;

/// Calls that arrive within this time make one notification.
const GATHER: Duration = Duration::from_millis(500);

pub async fn announce_waiting_calls(app: AppHandle, bench: Workbench) {
    let question = |it: &PendingCall| it.call.question.as_ref().map(|question| question.asked);
    let mut updates = bench.subscribe();
    let mut known: HashSet<Seq> = bench.pending().iter().flatten().filter_map(question).collect();
    // This clone is dropped, since a restore needs all clones of the workbench to be gone.
    drop(bench);
    while let Some(update) = updates.recv().await {
        if !matches!(update, Update::Log { .. }) {
            continue;
        }
        tokio::time::sleep(GATHER).await;
        while updates.try_recv().is_ok() {}
        let pending = bench_of(&app).and_then(|bench| bench.pending().ok());
        let Some((pending, window)) = pending.zip(app.get_webview_window("main")) else { continue };
        let newest = pending.iter().rfind(|it| question(it).is_some_and(|asked| !known.contains(&asked)));
        if let Some(newest) = newest.filter(|_| !window.is_focused().unwrap_or(false)) {
            let _ = window.request_user_attention(Some(UserAttentionType::Informational));
            notify(&newest.call.tool, pending.len());
        }
        known = pending.iter().filter_map(question).collect();
    }
}

/// This shows only the tool's name, because a notification may appear on a locked screen and may render markup.
fn notify(tool: &str, waiting: usize) {
    let mut notification = notify_rust::Notification::new();
    let body = if waiting > 1 { format!("{waiting} calls wait in all.") } else { "Open Countersign to decide.".into() };
    notification.appname("Countersign").summary(&format!("{tool} waits for you")).body(&body);
    // Showing it blocks on the desktop's bus. A desktop without notifications is not an error.
    std::thread::spawn(move || notification.show().is_ok());
}
