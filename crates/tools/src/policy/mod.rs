//! Holds the user's settings for a tool's calls, and the one function that decides whether a call may run.

mod changes;
mod duplicate;
mod evidence;
mod flags;
mod gate;
mod judge;
mod rule;
mod rule_lint;

pub use changes::precheck_changes;
pub use duplicate::Identity;
pub use evidence::{Allowance, Approval, Evidence};
pub use flags::{flags, with_duplicate};
pub use gate::Gate;
pub use judge::{Verdict, judge};
pub use rule::Rule;
