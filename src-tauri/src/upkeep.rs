//! The commands for backups and checks. They work also where the workbench could not be opened.

use std::path::PathBuf;

use countersign_engine::{Restore, log_failure};
use countersign_types::Result;
use countersign_types::view::{Backup, Checkup, Restored};
use tauri::{AppHandle, Manager, State, Window};

use crate::desk::{Desk, blocking};
use crate::dialogs;

/// Saves a new file in the downloads folder or, without one, in the user's own.
#[tauri::command]
pub async fn save_backup(desk: State<'_, Desk>) -> Result<Backup> {
    let home = desk.home.clone()?;
    blocking(move || home.save_backup()).await.inspect_err(|error| log_failure("save_backup", error))
}

/// Opens the system's own dialog. `None` if it is cancelled.
#[tauri::command]
pub async fn pick_backup(window: Window) -> Option<String> {
    let (picked, answer) = tokio::sync::oneshot::channel();
    let dialog = dialogs::at(&window, window.path().download_dir().or_else(|_| window.path().home_dir()))
        .add_filter("Countersign backup", &["zip"]);
    dialog.pick_file(|file| drop(picked.send(file)));
    Some(answer.await.ok()??.to_string())
}

/// Makes each check of a restore, and changes nothing.
#[tauri::command]
pub async fn check_backup(desk: State<'_, Desk>, file: PathBuf) -> Result<Backup> {
    let home = desk.home.clone()?;
    blocking(move || Ok(Restore::prepare(&home, &file)?.backup().clone())).await
}

#[tauri::command]
pub async fn restore_backup(app: AppHandle, desk: State<'_, Desk>, file: PathBuf) -> Result<Restored> {
    desk.restore(&app, file).await.inspect_err(|error| log_failure("restore_backup", error))
}

#[tauri::command]
pub async fn start_afresh(app: AppHandle, desk: State<'_, Desk>) -> Result<()> {
    desk.start_afresh(&app).await.inspect_err(|error| log_failure("start_afresh", error))
}

#[tauri::command]
pub async fn examine(desk: State<'_, Desk>, online: bool) -> Result<Checkup> {
    Ok(match desk.bench() {
        Ok(bench) => bench.examine(online).await,
        Err(_) => countersign_engine::examine(desk.home.clone(), online).await,
    })
}
