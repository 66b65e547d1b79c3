//! Test cases: a conversation with the calls that must and must not be made.

mod draft;
mod file;
mod run;
mod slips;

pub use draft::draft;
pub use file::{check, find, read, text};
pub use run::{run, scores};
pub use slips::{Slip, TeamTools};
