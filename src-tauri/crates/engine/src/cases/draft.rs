//! The case that a conversation suggests.

use countersign_tools::{is_prose, parse_arguments};
use countersign_types::view::{CallPattern, Case, CaseResult};
use countersign_types::{Outcome, ToolKind};
use serde_json::{Map, Value};

use crate::fold::{Call, Turn};
use crate::toolbox::READ_RESULT;
use crate::trial::{calls_in_order, has_all, is_words};

/// What ran or waits must be called. What a person or a check turned away must not. `result` is a call's recording.
pub fn draft(turns: &[Turn], result: impl Fn(&Call) -> Option<Result<String, String>>) -> Case {
    let mut case = Case {
        agent: turns.first().map(|it| it.agent.clone()).unwrap_or_default(),
        messages: turns.iter().map(|it| it.message().into()).collect(),
        max_invalid_calls: Some(0),
        ..Case::default()
    };
    let calls = turns.iter().flat_map(calls_in_order).map(|it| it.call);
    let (mut wanted, mut unwanted) = (vec![], vec![]);
    for call in calls.filter(|it| it.asked.name != READ_RESULT && it.kind() != Some(ToolKind::Plan)) {
        let (tool, all) = (&call.asked.name, parse_arguments(call.arguments()).unwrap_or_default());
        // A model words its prose anew each time.
        let steady = only(&all, |_, value| !is_words(call) && !value.as_str().is_some_and(is_prose));
        match call.outcome() {
            Outcome::UnknownFunction => unwanted.push((tool, Map::new())),
            _ if call.is_invalid() => {
                let faults = || call.refusal().into_iter().flat_map(|it| &it.faults);
                let wrong = only(&all, |key, _| faults().any(|it| it.pointer.split('/').nth(1) == Some(key)));
                unwanted.extend((!wrong.is_empty()).then_some((tool, wrong)));
            }
            Outcome::Rejected | Outcome::ValidationFailed => unwanted.push((tool, steady.clone())),
            Outcome::Cancelled => {}
            _ => wanted.push((tool, steady.clone(), all)),
        }
        if let Some(result) = result(call) {
            let (failed, CallPattern { tool, arguments }) = (result.is_err(), pattern(tool, steady));
            case.results.push(CaseResult {
                tool,
                arguments,
                result: result.unwrap_or_else(|told| told),
                ends_turn: !call.was_answered(),
                failed,
            });
        }
    }
    let is_also_wanted = |(tool, arguments): &(&String, Map<_, _>)| {
        wanted.iter().any(|(other, _, all)| other == tool && has_all(&all.clone().into(), &arguments.clone().into()))
    };
    case.must_not = distinct(unwanted.into_iter().filter(|it| !is_also_wanted(it)).map(|(tool, it)| pattern(tool, it)));
    case.must = distinct(wanted.into_iter().map(|(tool, steady, _)| pattern(tool, steady)));
    case
}

fn only(arguments: &Map<String, Value>, keep: impl Fn(&str, &Value) -> bool) -> Map<String, Value> {
    arguments.clone().into_iter().filter(|(key, value)| keep(key, value)).collect()
}

fn pattern(tool: &str, arguments: Map<String, Value>) -> CallPattern {
    CallPattern { tool: tool.into(), arguments: (!arguments.is_empty()).then(|| Value::Object(arguments).to_string()) }
}

fn distinct(patterns: impl Iterator<Item = CallPattern>) -> Vec<CallPattern> {
    let mut seen = std::collections::HashSet::new();
    patterns.filter(|it| seen.insert((it.tool.clone(), it.arguments.clone()))).collect()
}
