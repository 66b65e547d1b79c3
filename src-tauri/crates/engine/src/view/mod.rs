//! Puts folded state in the shapes that front ends show.

mod answer;
mod call;
mod spend;
mod stages;
mod turn;

pub use call::{Twins, precheck_view, twins};
pub use spend::Pricing;
pub use stages::stages;
pub use turn::{Liveness, Viewer};
