//! Puts folded state in the shapes that front ends show.

mod answer;
mod call;
mod curl;
mod spans;
mod spend;
mod stages;
mod turn;

pub use call::{Twins, parsed, precheck_view, twins};
pub use curl::curl;
pub use spans::spans;
pub use spend::Pricing;
pub use stages::stages;
pub use turn::{Liveness, Viewer};
