//! A trial is a conversation in which recorded results stand in for the tools. Replays and test cases are trials.

mod compare;
mod recordings;
mod run;

pub use compare::{brief, calls_in_order, has_all, has_free_text_arguments, pair, tried};
pub use recordings::{RecordedSession, Recording, Wanted};
pub use run::{Trial, TrialEnd};
