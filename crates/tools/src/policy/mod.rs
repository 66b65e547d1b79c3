//! Holds the user's settings for a tool's calls, and the one function that decides whether a call may run.

mod briefing;
mod changes;
mod checks;
mod duplicate;
pub(crate) mod evaluation;
mod evidence;
pub(crate) mod facts;
mod flags;
mod gate;
mod judge;
mod limit;
mod rules;
mod title;

pub use changes::{Seen, fact_changes};
pub use duplicate::Identity;
pub use evidence::{Allowance, Approval, Evidence};
pub use facts::Lookups;
pub use flags::{flags, with_duplicate};
pub use gate::Gate;
pub use judge::{Verdict, judge};
pub use limit::{Earlier, Limit, Term, Total};
pub use rules::Rules;
