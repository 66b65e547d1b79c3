//! `countersign backtest`.

use countersign_protocol::{BacktestRow, GateResult};
use countersign_types::{Result, counted, one_line};
use countersign_workbench::Workbench;
use serde_json::{Value, json};

use crate::prompt::flag_line;
use crate::terminal::escape_controls;

pub async fn run(bench: &Workbench, tool: &str) -> Result<(Value, String)> {
    let calls = bench.backtest(tool, None, false).await?.calls;
    let changed: Vec<_> = calls.iter().filter(|it| it.then != it.now).collect();
    let mut text: String = changed.iter().map(|it| describe(it)).collect();
    text += &format!("{} of {} would fare differently.\n", changed.len(), counted(calls.len(), "call", "calls"));
    let lacking = calls.iter().filter(|it| it.lacks_facts).count();
    if lacking > 0 {
        text +=
            &format!("For {}, a fact was not stored, so a person would be asked.\n", counted(lacking, "call", "calls"));
    }
    let row = |it: &BacktestRow| json!({"call": it.call, "title": it.title, "then": it.then, "now": it.now, "flags": it.flags});
    Ok((json!({"calls": calls.iter().map(row).collect::<Vec<_>>()}), text))
}

fn describe(row: &BacktestRow) -> String {
    let words = |result| match result {
        GateResult::Ran => "ran unasked",
        GateResult::Asked => "asked",
        GateResult::Denied => "denied",
    };
    let what = escape_controls(&row.title.clone().unwrap_or_else(|| one_line(&row.arguments, 120)));
    let flags: String = row.flags.iter().map(|flag| format!("  {}\n", flag_line(flag))).collect();
    format!("{} → {}: {what} (call {})\n{flags}", words(row.then), words(row.now), row.call)
}
