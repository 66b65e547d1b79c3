//! The agent loop and all around it, behind one API: [`Workbench`].

mod answers;
mod audit;
mod backup;
mod cases;
mod config;
mod context;
mod database;
mod desk;
mod doctor;
mod driver;
mod entries;
mod erase;
mod fold;
mod gate;
mod home;
mod insights;
mod jobs;
mod journal;
mod logs;
mod markdown;
mod memory;
mod process;
mod secrets;
mod spreadsheet;
mod summary;
mod team;
mod telemetry;
mod toolbox;
mod trial;
mod updates;
mod view;
mod windows;
mod workbench;

pub use backup::Restore;
pub use countersign_tools::{Tool, adopt_shell_path};
pub use countersign_types as types;
pub use doctor::examine;
pub use home::Home;
pub use logs::{log_failure, start_logging};
pub use process::termination;
pub use workbench::{MAX_ATTACHMENT_BYTES, MAX_MESSAGE_BYTES, Started, Workbench};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Locks past a panic elsewhere. Nothing that these mutexes guard can be left half changed.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

fn counted(number: impl ToString, one: &str, many: &str) -> String {
    let number = number.to_string();
    format!("{number} {}", if number == "1" { one } else { many })
}

fn now() -> types::Millis {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as types::Millis)
}
