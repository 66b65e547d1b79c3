//! Tries an agent without running its tools: one request again, a whole session again, or a suite of test cases.

mod cases;
mod jobs;
mod replays;
mod suites;
mod trial;

pub use jobs::Jobs;
pub use replays::Replays;
pub use suites::Suites;
