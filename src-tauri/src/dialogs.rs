use std::path::PathBuf;

use tauri::{Window, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};

/// The system's own dialog. Without a folder to start in, GTK's shows recent files, where no folder can be chosen.
pub fn at(window: &Window, start: tauri::Result<PathBuf>) -> FileDialogBuilder<Wry> {
    start.into_iter().fold(window.dialog().file().set_parent(window), FileDialogBuilder::set_directory)
}
