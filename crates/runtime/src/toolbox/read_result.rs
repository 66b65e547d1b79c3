//! Lets a model read on in a result that was cut for it.

use countersign_tools::Tool;
use countersign_types::{CallId, ErrorCode, Result, SessionId};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::journal::{Database, fold_turns};

pub const READ_RESULT: &str = "read_result";

/// Left free on each page for the note at its end, so that no page is cut in turn.
const NOTE_BYTES: usize = 200;

#[derive(Deserialize, JsonSchema)]
struct Arguments {
    /// As the note at the end of the cut result gives it.
    call: String,
    /// Page 1 is what you were shown.
    #[schemars(range(min = 1))]
    page: usize,
}

/// One page of `whole`, with a note that says where it stands. `limit` is the most that a result may take.
pub fn result_page(whole: &str, call: &CallId, number: usize, limit: usize) -> Result<String> {
    let size = limit.saturating_sub(NOTE_BYTES).max(NOTE_BYTES);
    let pages = whole.len().div_ceil(size);
    if !(1..=pages).contains(&number) {
        return Err(ErrorCode::Usage.because(format!("That result has {pages} pages.")));
    }
    let text = &whole[whole.floor_char_boundary((number - 1) * size)..whole.floor_char_boundary(number * size)];
    let more = if number < pages {
        format!(r#" For more, call {READ_RESULT} with {{"call": "{call}", "page": {}}}."#, number + 1)
    } else {
        String::new()
    };
    Ok(format!("{text}\n[Page {number} of {pages}.{more}]"))
}

/// Makes the `read_result` tool, which reaches only the results of its own session.
pub fn read_result_tool(database: &Database, session: &SessionId, limit: usize) -> Tool {
    let (database, session) = (database.clone(), session.clone());
    let read = move |wanted: Arguments, _| {
        let id = CallId::from(wanted.call.trim());
        let whole = database.read(|tx| {
            let Some(row) = tx.call_in(&session, &id)? else { return Ok(None) };
            let turns = fold_turns(tx, &session, [row.turn])?;
            turns.last().and_then(|turn| turn.call(&row.id)?.result_at).map_or(Ok(None), |seq| tx.payload(seq))
        });
        let not_cut = || ErrorCode::NotFound.because("No result of that call was cut in this conversation.");
        std::future::ready(whole.and_then(|whole| result_page(&whole.ok_or_else(not_cut)?, &id, wanted.page, limit)))
    };
    Tool::function(READ_RESULT, "Read another page of a result that was too long to show whole.", read).free()
}
