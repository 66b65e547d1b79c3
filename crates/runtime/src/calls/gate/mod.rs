//! Gathers what [`countersign_tools::judge`] needs to know, and records what it decides. Nothing here decides.

mod duplicates;
mod origins;
mod verdict;

pub use duplicates::{duplicate_of_waiting, find_duplicate};
pub use origins::find_origins;
pub use verdict::{Prepared, pass_gate, record_refusal, record_valid};
