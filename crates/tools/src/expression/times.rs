//! Lets `timestamp` take a date by itself, and `duration` a number of days. CEL takes neither.

use cel::{ResolveResult, Value as Cel};

type Reader = fn(Cel) -> ResolveResult;

/// Each of CEL's functions, with the name and the body of ours that prepares its argument.
pub const READERS: [(&str, &str, Reader); 2] =
    [("timestamp", "whole_time", whole_time), ("duration", "in_hours", in_hours)];

/// A date stands for its start, in UTC.
fn whole_time(value: Cel) -> ResolveResult {
    Ok(match &value {
        Cel::String(date) if date.len() == "2025-01-31".len() => format!("{date}T00:00:00Z").into(),
        _ => value,
    })
}

fn in_hours(value: Cel) -> ResolveResult {
    let Cel::String(text) = &value else { return Ok(value) };
    let days = text.strip_suffix('d').and_then(|days| days.parse::<u32>().ok());
    Ok(days.map_or(value, |days| format!("{}h", u64::from(days) * 24).into()))
}
