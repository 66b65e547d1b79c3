//! The sentence on a call's card. The user writes it, so a model can only fill its gaps.

use countersign_types::{Money, one_line};
use serde_json::Value;

use crate::expression::{Expression, Scope};
use crate::values::as_text;

const MAX_BYTES: usize = 1000;
const MAX_VALUE_BYTES: usize = 80;
const UNKNOWN: &str = "(unknown)";

#[derive(Clone)]
pub struct Title {
    pub text: String,
    parts: Vec<Part>,
}

#[derive(Clone)]
enum Part {
    Text(String),
    Amount,
    Value(Expression),
}

impl Title {
    /// Parses a text in which `{amount}` and expressions in braces are filled in. `{{` and `}}` are plain braces.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES || text.trim().is_empty() {
            return Err(format!("it must be a sentence of up to {MAX_BYTES} bytes"));
        }
        let (mut parts, mut rest) = (vec![], text);
        while let Some((before, after)) = rest.split_once('{') {
            parts.push(Part::Text(before.replace("}}", "}")));
            if let Some(after) = after.strip_prefix('{') {
                parts.push(Part::Text("{".into()));
                rest = after;
                continue;
            }
            // An expression may hold braces itself, so it ends at the first brace that makes it whole.
            let mut gaps = after.match_indices('}').map(|(end, _)| Ok((Part::parse(&after[..end])?, end)));
            let first: Result<_, String> = gaps.next().ok_or("a { has no } after it")?;
            let (part, end) = first.or_else(|error| gaps.find_map(Result::ok).ok_or(error))?;
            parts.push(part);
            rest = &after[end + 1..];
        }
        parts.push(Part::Text(rest.replace("}}", "}")));
        Ok(Self { text: text.into(), parts })
    }

    pub fn shows_amount(&self) -> bool {
        self.parts.iter().any(|it| matches!(it, Part::Amount))
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.parts.iter().filter_map(|it| if let Part::Value(expression) = it { Some(expression) } else { None })
    }

    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expression> {
        self.parts.iter_mut().filter_map(|it| if let Part::Value(expression) = it { Some(expression) } else { None })
    }

    /// Returns the sentence, and the pointers of the arguments that it shows exactly as they are.
    pub fn fill(&self, scope: &Scope, amount: Option<&Money>) -> (String, Vec<String>) {
        let (mut sentence, mut shown) = (String::new(), vec![]);
        for part in &self.parts {
            match part {
                Part::Text(text) => sentence += text,
                Part::Amount => sentence += amount.map_or(UNKNOWN, |it| &it.text),
                Part::Value(expression) => {
                    let value = scope.value(expression).ok().filter(|it| !it.is_null());
                    let whole = value.as_ref().map_or(UNKNOWN.into(), in_words);
                    let text = one_line(&whole, MAX_VALUE_BYTES);
                    let is_exact = text == whole && value.is_some_and(|it| !it.is_array() && !it.is_object());
                    shown.extend(expression.as_path().filter(|_| is_exact).and_then(|it| it.argument()));
                    sentence += &text;
                }
            }
        }
        (sentence.trim().into(), shown)
    }
}

impl Part {
    fn parse(gap: &str) -> Result<Self, String> {
        match gap.trim() {
            "amount" => Ok(Self::Amount),
            text => Expression::parse(text).map(Self::Value).map_err(|why| format!("in {{{text}}}, {why}")),
        }
    }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(", "),
        other => as_text(other),
    }
}
