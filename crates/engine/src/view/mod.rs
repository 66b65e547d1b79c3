//! Puts folded state in the shapes that front ends show.

mod answer;
mod call;
mod curl;
mod spans;
mod spend;
mod stages;
mod turn;

pub use call::{Duplicates, duplicates, parsed, precheck_view};
pub use curl::curl;
pub use spans::spans;
pub use spend::Pricing;
pub use stages::stages;
pub use turn::{Liveness, Viewer};
