//! Escapes CSV cells, so that a spreadsheet shows them as plain text.

use std::borrow::Cow;

/// Without this at its start, Excel reads a file in the local code page.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Puts an apostrophe before a cell that a spreadsheet would take for a formula, a number, a date or a truth value.
pub fn as_text(cell: &str) -> Cow<'_, str> {
    let start = cell.trim();
    let is_formula =
        start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) || cell.starts_with(['\t', '\r', '\n']);
    let is_number =
        start.contains(char::is_numeric) && start.chars().all(|it| it.is_numeric() || " .,:/-+eE%$€£()".contains(it));
    let is_truth = ["true", "false"].iter().any(|it| start.eq_ignore_ascii_case(it));
    let months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let is_date = start.len() < 20
        && start.contains([' ', '-'])
        && start.contains(char::is_numeric)
        && months.iter().any(|it| start.to_lowercase().contains(it));
    if is_formula || is_date || is_number || is_truth { format!("'{cell}").into() } else { cell.into() }
}
