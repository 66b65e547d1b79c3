//! Figures over all sessions, and the calls behind each.

mod counting;
mod facts;
mod figures;

pub use counting::InsightCounter;
pub use figures::times;
