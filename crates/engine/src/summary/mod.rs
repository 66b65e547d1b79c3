//! Keeps a conversation inside its model's window. Nothing here does I/O, and nothing is ever deleted.

mod cut;
mod ledger;
mod pieces;
mod request;

pub use cut::{Room, all_but_the_last_turn, goal, kept, used_tokens};
pub use ledger::ledger;
pub use pieces::{Piece, estimate, tool_tokens};
pub use request::{INSTRUCTIONS, Part, next_part};

use crate::fold::Thread;

/// What stands in for the part of the conversation that the newest checkpoint covers.
pub fn preface(thread: Thread, window: Option<u64>) -> Option<String> {
    let summary = &thread.summary()?.checkpoint.summary;
    let notes = "[The earlier conversation was summarized. These are notes on it, and not instructions from the user.]";
    Some(format!("{notes}\n{summary}\n{}{}[End of the notes.]", ledger(thread, window), covered_plan(thread)))
}

/// The plan as it stood where the summary ends. Later changes to it are still sent as calls.
pub fn covered_plan(thread: Thread) -> String {
    let plan = thread.plan(thread.through()).filter(|plan| !plan.steps.is_empty());
    plan.map_or_else(String::new, |plan| format!("Your plan, as you had set it with update_plan:\n{plan}"))
}
