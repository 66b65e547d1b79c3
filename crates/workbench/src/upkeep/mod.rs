//! Looks after a home: opens it safely, backs it up, restores it, and checks it.

mod backup;
mod database;
mod doctor;

pub use backup::{Restore, back_up, enter_home, save_backup, start_afresh};
pub use database::open_database;
pub use doctor::{Doctor, report_of};
