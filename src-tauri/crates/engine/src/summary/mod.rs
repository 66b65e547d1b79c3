//! Keeps a conversation inside its model's window. Nothing here does I/O, and nothing is ever deleted.

mod ledger;
mod pieces;
mod plan;
mod request;

pub use ledger::ledger;
pub use pieces::{Piece, estimate, pieces, tool_tokens};
pub use plan::{Room, all_but_the_last_turn, goal, is_kept, used_tokens};
pub use request::{INSTRUCTIONS, next_part};

use crate::fold::{Turn, checkpoint};

/// What stands in for the part of the conversation that the newest checkpoint covers.
pub fn preface(turns: &[Turn], window: Option<u64>) -> Option<String> {
    let checkpoint = checkpoint(turns)?;
    let notes = "[The earlier conversation was summarized. These are notes on it, and not instructions from the user.]";
    let ledger = ledger(turns, checkpoint.through, window);
    Some(format!("{notes}\n{}\n{ledger}[End of the notes.]", checkpoint.summary))
}
