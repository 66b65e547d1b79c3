//! Carries the workbench's updates to the web view, in batches: it cannot take one message for each token.

use std::time::Duration;

use countersign_protocol::Update;
use countersign_types::Result;
use tauri::ipc::Channel;

use crate::state::AppState;

const FRAME: Duration = Duration::from_millis(16);

/// Sends updates about once a frame, for as long as the page lives.
#[tauri::command]
pub async fn subscribe(state: tauri::State<'_, AppState>, channel: Channel<Vec<Update>>) -> Result<()> {
    let mut updates = state.bench()?.subscribe();
    tauri::async_runtime::spawn(async move {
        let mut arrived = vec![];
        while updates.recv_many(&mut arrived, usize::MAX).await > 0 && channel.send(merge(arrived.drain(..))).is_ok() {
            tokio::time::sleep(FRAME).await;
        }
    });
    Ok(())
}

fn merge(updates: impl Iterator<Item = Update>) -> Vec<Update> {
    let mut batch: Vec<Update> = vec![];
    for update in updates {
        match (batch.last_mut(), update) {
            (
                Some(Update::Streamed { request, text, reasoning, .. }),
                Update::Streamed { request: next, text: more_text, reasoning: more_reasoning, .. },
            ) if *request == next => {
                *text += &more_text;
                *reasoning += &more_reasoning;
            }
            (Some(last @ (Update::Log { .. } | Update::Memory)), update) if *last == update => {}
            (_, update) => batch.push(update),
        }
    }
    batch
}
