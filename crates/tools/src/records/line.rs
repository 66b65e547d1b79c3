//! Says in one line what a record is, from the fields that people know it by.

use countersign_types::one_line;
use serde_json::{Map, Value};

use crate::money::{Units, decimal, names_money};
use crate::values::{as_text, is_identifier, words_of};

const MAX_PARTS: usize = 6;
const MAX_PART_BYTES: usize = 60;
const MAX_AMOUNTS: usize = 2;

/// Each group gives at most one part of the line: the first of its fields that the record has.
const GROUPS: [&[&str]; 3] = [
    &["name", "title", "display_name", "full_name", "label", "subject", "item", "product_name", "description"],
    &["email"],
    &["status", "state", "financial_status", "carrier"],
];

/// These fields say how a service stores a record, and nothing about what it is.
const PLUMBING: [&str; 5] = ["object", "livemode", "created", "updated", "currency"];

/// Returns a line such as `#10417 · delivered · $138.99 · refunded $0.00`.
pub fn record_line(record: &Value, units: &Units) -> String {
    let fields = match record {
        Value::Object(fields) => fields,
        Value::Array(items) => return countersign_types::counted(items.len(), "entry", "entries"),
        other => return one_line(&as_text(other), MAX_PART_BYTES),
    };
    let text = |name: &str| fields.get(name).and_then(words);
    let number =
        ["number", "order_number"].into_iter().find_map(|name| text(name).or_else(|| words(&record["metadata"][name])));
    let mut parts =
        Vec::from_iter(number.map(|it| if it.bytes().all(|it| it.is_ascii_digit()) { format!("#{it}") } else { it }));
    // Some services keep a card's details in an object within the payment method.
    parts.extend(card(fields).or_else(|| card(fields.get("card")?.as_object().filter(|_| parts.is_empty())?)));
    parts.extend(GROUPS.iter().filter_map(|group| group.iter().copied().find_map(text)));

    let units = units.in_currency(fields.get("currency").and_then(Value::as_str));
    let mut amounts: Vec<_> = fields.iter().filter(|(name, it)| names_money(name) && decimal(it).is_some()).collect();
    amounts.sort_by_key(|(name, _)| rank_of_amount(name));
    amounts.dedup_by_key(|(name, _)| rank_of_amount(name));
    for (name, value) in amounts.into_iter().take(MAX_AMOUNTS) {
        let mut label = words_of(name);
        parts.push(match units.write_field(name, value) {
            Some(money) => {
                label.retain(|it| !["amount", "total", "price", "cents"].contains(&it.as_str()));
                format!("{} {money}", label.join(" ")).trim_start().into()
            }
            None => format!("{} {}", label.join(" "), as_text(value)),
        });
    }

    // A record with none of the usual fields is shown by its first plain ones.
    if parts.is_empty() {
        let plain = fields.iter().filter(|(name, it)| !PLUMBING.contains(&name.as_str()) && !is_identifier(name, it));
        let plain = plain.filter_map(|(name, value)| Some(format!("{} {}", words_of(name).join(" "), words(value)?)));
        parts.extend(plain.take(MAX_PARTS));
    }
    parts.iter().take(MAX_PARTS).map(|it| one_line(it, MAX_PART_BYTES)).collect::<Vec<_>>().join(" · ")
}

/// Describes the card that `value` stands for, if the record has that value as its payment method, and has the card's
/// details too. A charge often has only the card's id in one field, and its brand and last digits in another.
pub fn card_line(record: &Value, value: &Value) -> Option<String> {
    let fields = record.as_object()?;
    let names_a_card =
        |name: &str| ["card", "payment method", "source"].contains(&words_of(name).join(" ").trim_end_matches(" id"));
    fields.iter().find(|(name, it)| *it == value && names_a_card(name))?;
    let inner = fields.values().flat_map(|it| [it, &it["card"]]).filter_map(Value::as_object);
    let mut cards = inner.filter_map(card);
    cards.next().filter(|_| cards.next().is_none())
}

/// The text of a string or a number, or the parts of a name such as `{"first_name": …, "last_name": …}`.
fn words(value: &Value) -> Option<String> {
    let text = match value {
        Value::String(_) | Value::Number(_) => as_text(value),
        Value::Object(parts) => {
            let names = parts.iter().filter(|(key, _)| key.ends_with("name")).filter_map(|(_, it)| it.as_str());
            names.collect::<Vec<_>>().join(" ")
        }
        _ => return None,
    };
    (!text.trim().is_empty()).then_some(text)
}

fn card(fields: &Map<String, Value>) -> Option<String> {
    let digits = ["last4", "last_4", "last_four"].iter().find_map(|it| words(fields.get(*it)?))?;
    let mut brand = fields.get("brand").and_then(Value::as_str).unwrap_or("card").chars();
    Some(format!("{}{} {digits}", brand.next()?.to_uppercase(), brand.as_str()))
}

/// What a record is worth comes first, then what has been refunded, and then all other amounts.
fn rank_of_amount(name: &str) -> u8 {
    let words = words_of(name);
    if words.iter().all(|it| ["amount", "total", "price", "cents"].contains(&it.as_str())) {
        0
    } else if words.iter().any(|it| it.starts_with("refund")) {
        1
    } else {
        2
    }
}
