//! Backs up a home's data to one file, and restores it from there.

mod afresh;
mod archive;
mod contents;
mod create;
mod folders;
mod locks;
mod reconcile;
mod restore;
mod swap;

pub use afresh::start_afresh;
pub use create::{back_up, save_backup};
pub use locks::enter_home;
pub use restore::Restore;
