//! Test cases: a conversation with the calls that must and must not be made.

mod draft;
mod file;
mod patterns;
mod run;

pub use draft::draft;
pub use file::{check, find, read, text};
pub use patterns::{PatternError, TeamTools};
pub use run::{run, scores};
