//! Carries the workbench's updates to the web view, in batches: it cannot take one message for each token.

use std::time::Duration;

use countersign_engine::Workbench;
use countersign_types::view::Update;
use tauri::ipc::Channel;

const FRAME: Duration = Duration::from_millis(16);

pub fn forward(bench: &Workbench, channel: Channel<Vec<Update>>) {
    let mut updates = bench.subscribe();
    tauri::async_runtime::spawn(async move {
        let mut arrived = vec![];
        while updates.recv_many(&mut arrived, usize::MAX).await > 0 && channel.send(merge(arrived.drain(..))).is_ok() {
            tokio::time::sleep(FRAME).await;
        }
    });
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
            (Some(Update::Log), Update::Log) | (Some(Update::Memory), Update::Memory) => {}
            (_, update) => batch.push(update),
        }
    }
    batch
}
