//! A structured answer as a form, a table and CSV.

use countersign_protocol::{AnswerView, Table};
use serde_json::{Map, Value};

use super::fields::field_value;
use crate::spreadsheet::as_text;

/// Columns are limited, since rows that each have different keys would make the table grow quadratically.
const MAX_COLUMNS: usize = 200;

pub fn answer_view(json: &str) -> Option<AnswerView> {
    let answer: Value = serde_json::from_str(json).ok()?;
    let list = list(&answer);
    let mut rows: Vec<_> = list.unwrap_or(std::slice::from_ref(&answer)).iter().map(cells).collect();
    let mut columns: Map<_, _> = rows.iter().flat_map(Map::keys).map(|key| (key.clone(), Value::Null)).collect();
    if columns.len() > MAX_COLUMNS && rows.len() > 1 {
        rows = rows.into_iter().map(|row| cells(&Value::from(row).to_string().into())).collect();
        columns = cells(&Value::Null);
    }
    let lines = |cell: fn(&Value) -> String| -> Vec<Vec<String>> {
        let header = columns.keys().map(|name| cell(&name.as_str().into())).collect();
        let line = |row: &Map<_, _>| columns.keys().map(|name| row.get(name).map_or_else(String::new, cell)).collect();
        [header].into_iter().chain(rows.iter().map(line)).collect()
    };
    let table = |mut rows: Vec<_>| Table { columns: rows.remove(0), rows };
    Some(AnswerView {
        json: format!("{answer:#}"),
        csv: csv(lines(for_spreadsheet)),
        table: list.map(|_| table(lines(shown))),
        value: field_value("", answer),
    })
}

/// Returns the answer's rows, if it is a list, or an object whose only field is a list.
fn list(answer: &Value) -> Option<&[Value]> {
    let only = answer.as_object().filter(|it| it.len() == 1).and_then(|it| it.values().next());
    only.unwrap_or(answer).as_array().filter(|rows| !rows.is_empty()).map(Vec::as_slice)
}

/// Turns a row into cells. Nested objects are flattened, as in `customer.name`.
fn cells(row: &Value) -> Map<String, Value> {
    fn spread(name: String, value: &Value, cells: &mut Map<String, Value>) {
        match value.as_object().filter(|it| !it.is_empty()) {
            Some(fields) => fields.iter().for_each(|(key, it)| spread(format!("{name}.{key}"), it, cells)),
            None if cells.contains_key(&name) => spread(name + "'", value, cells),
            None => drop(cells.insert(name, value.clone())),
        }
    }
    let mut cells = Map::new();
    match row.as_object() {
        Some(fields) => fields.iter().for_each(|(key, it)| spread(key.clone(), it, &mut cells)),
        None => spread("value".into(), row, &mut cells),
    }
    cells
}

fn shown(cell: &Value) -> String {
    match cell {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Writes a cell for CSV. An id such as `4471` looks the same when it is read as a number, so it is not escaped.
fn for_spreadsheet(cell: &Value) -> String {
    let is_plain = |text: &&str| text.parse::<u32>().is_ok_and(|number| number.to_string() == **text);
    cell.as_str().filter(|it| !is_plain(it)).map_or_else(|| shown(cell), |text| as_text(text).into())
}

fn csv(lines: Vec<Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(vec![]);
    lines.iter().for_each(|line| writer.write_record(line).expect("each line has the same columns"));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}
