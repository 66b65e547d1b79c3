//! Keeps a conversation inside its model's context window. Nothing here does I/O, and nothing is ever deleted.

mod cut;
mod past_calls;
mod pieces;
mod plan;
mod preface;
mod request;

pub use cut::{ContextBudget, all_but_the_last_turn, kept, used_tokens};
pub use past_calls::past_calls;
pub use pieces::{Piece, estimate, pieces, tool_tokens};
pub(crate) use plan::{goal_after_overflow, summary_goal};
pub use preface::{covered_plan, preface};
pub(crate) use request::{INSTRUCTIONS, Part, next_part};
