//! Puts together all that a session shows about a call's values: their sources, their records and their arithmetic.

use std::collections::HashSet;

use countersign_types::{FoundRecord, Grounding, Level, Origin, Place, shorten};
use rust_decimal::Decimal;
use serde_json::Value;

use super::needle::Needle;
use super::search::{Finding, SourceText, search};
use super::sources::find_sources;
use super::working::Operands;
use crate::money::{Units, decimal};
use crate::records::{Match, find_records, record_line};
use crate::values::{amount_with_unit, as_text, is_identifier};

/// A call's records are stored with it, so their size is limited.
const MAX_RECORD_BYTES: usize = 256 << 10;
const MAX_WORKED_OUT: usize = 20;

#[derive(Clone, Default)]
pub struct Provenance {
    pub origins: Vec<Origin>,
    pub records: Vec<FoundRecord>,
}

/// What a call is worth, and how that follows from its arguments.
pub struct Worth {
    pub amount: Decimal,
    /// The pointers of the numbers that the amount is made of.
    pub made_of: Vec<String>,
    pub units: Units,
}

/// Parses the passages that are tools' JSON results. Trusted ones come first, and otherwise the order stays.
pub fn json_results<'a, 'b>(passages: &'b [SourceText<'a>]) -> Vec<(&'b SourceText<'a>, Value)> {
    let results = passages.iter().filter(|it| matches!(it.place, Place::Result { .. }));
    let results = results.filter(|it| it.text.trim_start().starts_with(['{', '[']));
    let mut parsed: Vec<_> = results.filter_map(|it| Some((it, serde_json::from_str(it.text).ok()?))).collect();
    parsed.sort_by_key(|(it, _)| matches!(it.place, Place::Result { untrusted: true, .. }));
    parsed
}

/// Traces a call's values. `passages` must be ordered newest first.
pub fn trace(arguments: &Value, worth: Option<&Worth>, passages: &[SourceText]) -> Provenance {
    let results = json_results(passages);
    let matches = find_records(arguments, &results.iter().map(|(it, value)| (tool_of(it), value)).collect::<Vec<_>>());
    let (mut records, mut named, mut room) = (vec![], vec![], MAX_RECORD_BYTES);
    for Match { at, record, result, is_named, currency, .. } in &matches {
        let (passage, text) = (results[*result].0, record.to_string());
        if let Place::Result { call, tool, .. } = &passage.place
            && text.len() <= room
        {
            room -= text.len();
            let (at, call, tool) = (at.clone(), call.clone(), tool.clone());
            records.push(FoundRecord {
                at,
                call,
                tool,
                is_named: *is_named,
                value: Value::clone(record),
                currency: currency.map(String::from),
            });
            named.extend(is_named.then_some((passage, text)));
        }
    }

    // The first passage of each kind is quoted, so the records that the call names go first, smallest first.
    named.sort_by_key(|(_, text)| text.len());
    let quoted_first = named.iter().map(|(passage, text)| SourceText { text, ..SourceText::clone(passage) });
    let all: Vec<_> = quoted_first.chain(passages.iter().cloned()).collect();
    let mut origins = find_sources(arguments, all.iter().cloned());

    if let Some(worth) = worth {
        origins.iter_mut().for_each(|origin| find_as_amount(origin, arguments, worth, &all));
    }
    if matches.iter().any(|it| it.only_in.is_some()) {
        let parsed: HashSet<_> = results.iter().map(|(it, _)| std::ptr::from_ref(*it)).collect();
        let other_texts = passages.iter().filter(|it| !parsed.contains(&std::ptr::from_ref(*it)));
        mark_other_records(&mut origins, &matches, &find_sources(arguments, other_texts.cloned()), worth);
    }
    add_workings(&mut origins, arguments, worth, passages, &records);
    Provenance { origins, records }
}

/// Marks the values that only a neighbouring record has. `elsewhere` are their origins outside JSON results.
fn mark_other_records(origins: &mut [Origin], matches: &[Match], elsewhere: &[Origin], worth: Option<&Worth>) {
    let units = &worth.map(|it| it.units.clone()).unwrap_or_default();
    for Match { at, only_in, is_reference, .. } in matches {
        let is_found = |origin: &Origin| origin.pointer == *at && origin.grounding == Grounding::Found;
        if let Some(neighbour) = only_in
            && !elsewhere.iter().any(is_found)
            && let Some(origin) = origins.iter_mut().find(|it| is_found(it))
            && (*is_reference || is_amount_from_results(origin, worth))
        {
            origin.other_record = Some(name_of(neighbour, units));
        }
    }
}

fn is_amount_from_results(origin: &Origin, worth: Option<&Worth>) -> bool {
    worth.is_some_and(|it| it.made_of == [&*origin.pointer])
        && origin.sources.iter().all(|it| matches!(it.place, Place::Result { .. }))
}

fn tool_of<'a>(passage: &'a SourceText) -> &'a str {
    if let Place::Result { tool, .. } = &passage.place { tool } else { "" }
}

/// An argument that the amount is made of is found if the amount is. If it is in cents, "$20" is no source for 20.
fn find_as_amount(origin: &mut Origin, arguments: &Value, worth: &Worth, passages: &[SourceText]) {
    let number =
        arguments.pointer(&origin.pointer).and_then(decimal).filter(|_| worth.made_of.contains(&origin.pointer));
    let Some(number) = number else { return };
    let find = |needle: Needle| search(&[&needle], passages).remove(0);
    let mut finding = match worth.made_of.len() {
        1 => find(Needle::MinorUnits(number.normalize().to_string())),
        _ => Finding { grounding: origin.grounding, sources: origin.sources.clone() },
    };
    finding.merge(find(Needle::MainUnits(worth.amount.normalize().to_string(), worth.units.currency())));
    (origin.grounding, origin.sources) = (finding.grounding, finding.sources);
}

/// Turns the warning on a number that appears nowhere into a note, if it follows from two numbers that do appear.
fn add_workings(
    origins: &mut [Origin],
    arguments: &Value,
    worth: Option<&Worth>,
    passages: &[SourceText],
    records: &[FoundRecord],
) {
    let missing = origins.iter_mut().filter(|it| it.is_ungrounded() && it.level == Level::Warning && it.part.is_none());
    for origin in missing.take(MAX_WORKED_OUT) {
        let name = origin.pointer.rsplit('/').find(|it| it.parse::<usize>().is_err()).unwrap_or_default();
        let Some(value) = arguments.pointer(&origin.pointer).filter(|it| !is_identifier(name, it)) else { continue };
        let with_unit = || amount_with_unit(value.as_str()?)?.number.parse().ok();
        let (target, units) = match (worth, decimal(value).or_else(with_unit)) {
            (Some(worth), _) if worth.made_of == [&*origin.pointer] => (worth.amount, worth.units.clone()),
            (_, Some(number)) => (number, Units::default()),
            (_, None) => continue,
        };
        origin.working = Operands::gather(passages, records, &units).working_of(target);
        if origin.working.is_some() {
            origin.level = Level::Note;
        }
    }
}

fn name_of(record: &Value, units: &Units) -> String {
    let line = record_line(record, units);
    if line.is_empty() { shorten(&as_text(record.get("id").unwrap_or(record)), 60).into() } else { line }
}
