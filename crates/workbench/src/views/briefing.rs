//! Shows a call's briefing, with each identifier as the record that it names.

use countersign_protocol::{BriefingView, FactView, RecordView};
use countersign_tools::{Units, find_records, parse_arguments, record_line};
use countersign_types::{Briefing, Fact, FoundRecord};
use serde_json::Value;

/// `arguments` is JSON text.
pub fn briefing_view(briefing: &Briefing, arguments: &str) -> BriefingView {
    if *briefing == Briefing::default() {
        return BriefingView::default();
    }
    let arguments = parse_arguments(arguments).unwrap_or_default().into();
    let units = Units::of_call(briefing, &arguments);
    BriefingView {
        title: briefing.title.clone(),
        in_title: briefing.in_title.clone(),
        amount: briefing.amount.clone(),
        amount_at: briefing.amount_at.clone(),
        checks: briefing.checks.clone(),
        facts: briefing.facts.iter().map(|fact| fact_view(fact, &units)).collect(),
        records: records(briefing, &arguments, &units),
    }
}

pub fn fact_view(Fact { name, tool, value, .. }: &Fact, units: &Units) -> FactView {
    FactView {
        name: name.clone(),
        tool: tool.clone(),
        json: value.as_ref().ok().map(Value::to_string),
        line: value.as_ref().map_or_else(Clone::clone, |it| record_line(it, units)),
    }
}

/// A record within a fact is fresher than the one that the agent read, so it takes that one's place.
fn records(briefing: &Briefing, arguments: &Value, units: &Units) -> Vec<RecordView> {
    let view = |at: &str, record: &Value, tool: &str, is_named, is_fact| RecordView {
        at: at.into(),
        is_named,
        line: record_line(record, units),
        json: record.to_string(),
        tool: tool.into(),
        is_fact,
    };
    let (tools, facts): (Vec<_>, Vec<_>) =
        briefing.facts.iter().filter_map(|it| Some((&it.tool, it.value.as_ref().ok()?))).unzip();
    let named = find_records(arguments, &facts).into_iter().filter(|it| it.is_named);
    let mut all: Vec<_> = named.map(|it| view(&it.at, it.record, tools[it.result], true, true)).collect();
    for FoundRecord { at, tool, is_named, value, .. } in &briefing.records {
        if all.iter().all(|it| it.at != *at) {
            all.push(view(at, value, tool, *is_named, false));
        }
    }
    all
}
