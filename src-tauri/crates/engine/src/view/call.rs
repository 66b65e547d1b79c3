use std::collections::HashMap;

use countersign_store::Tx;
use countersign_tools::{parse_arguments, pointer_below};
use countersign_types::view::{CallView, EditView, Field, FieldValue, PrecheckView, Question, Twin};
use countersign_types::{CallId, Millis, Precheck, Result, SessionId};
use serde_json::Value;

use super::Viewer;
use crate::fold::{Asked, Mark, Stage, Turn};
use crate::twins::find_twin;

/// The calls that waiting calls repeat, as of now.
pub type Twins = HashMap<CallId, Twin>;

pub fn twins(tx: &Tx, session: &SessionId, turns: &[Turn]) -> Result<Twins> {
    let mut twins = Twins::new();
    for turn in turns {
        for call in turn.open_calls().filter(|call| call.question().is_some()) {
            twins.extend(find_twin(tx, session, turn, call)?.map(|twin| (call.asked.id.clone(), twin)));
        }
    }
    Ok(twins)
}

impl Viewer<'_> {
    pub fn call(&self, Asked { run, step, call }: Asked) -> CallView {
        let Self { session, turn, twins, .. } = *self;
        let twin = twins.get(&call.asked.id).cloned();
        let duplicate_of =
            if call.question().is_some() { twin.as_ref().map(|it| it.call.clone()) } else { call.duplicate_of.clone() };
        let question = match call.stage.clone() {
            Stage::Waiting { asked, at, reasons } => {
                Some(Question { asked, at, reasons, can_approve: !turn.is_superseded(), twin })
            }
            _ => None,
        };

        let edit = |arguments| EditView { arguments, asked_fields: parsed(&call.asked.arguments).unwrap_or_default() };
        CallView {
            id: call.asked.id.clone(),
            session: session.clone(),
            turn: turn.number,
            request: step.request,
            agents: turn.chain(run, &step.agent),
            tool: call.asked.name.clone(),
            arguments: call.asked.arguments.clone(),
            fields: parsed(call.arguments()),
            edit: call.edited.clone().map(edit),
            origins: call.origins.clone(),
            precheck: call.marks.iter().rev().find_map(|(at, mark)| {
                if let Mark::Prechecked(it) = mark { Some(precheck_view(it.clone(), *at)) } else { None }
            }),
            duplicate_of,
            warrant: call.warrant().cloned(),
            outcome: call.outcome(),
            question,
            detail: call.detail.clone(),
            card: call.card.clone(),
            refusal: call.refusal().cloned(),
            decided: call.decided().cloned(),
            images: call.images,
            duration_ms: call.duration(),
            delegate: turn.delegate(call).map(|run| self.run(run, 0)),
        }
    }
}

pub fn precheck_view(Precheck { tool, passed, result, is_diff }: Precheck, at: Millis) -> PrecheckView {
    PrecheckView { tool, at, passed, is_diff, fields: parsed(&result).filter(|fields| !fields.is_empty()), result }
}

pub fn parsed(text: &str) -> Option<Vec<Field>> {
    parse_arguments(text).ok().map(|object| fields("", object))
}

fn fields(parent: &str, entries: impl IntoIterator<Item = (String, Value)>) -> Vec<Field> {
    let field = |(name, value): (String, Value)| {
        let pointer = pointer_below(parent, &name);
        Field { name, value: field_value(&pointer, value), pointer }
    };
    entries.into_iter().map(field).collect()
}

pub fn field_value(pointer: &str, value: Value) -> FieldValue {
    match value {
        Value::Null => FieldValue::Null,
        Value::Bool(it) => FieldValue::Boolean(it),
        Value::Number(it) => FieldValue::Number(it.to_string()),
        Value::String(it) => FieldValue::String(it),
        Value::Array(items) => {
            FieldValue::Array(fields(pointer, (0..).map(|it: usize| it.to_string()).zip(items).collect::<Vec<_>>()))
        }
        Value::Object(object) => FieldValue::Object(fields(pointer, object)),
    }
}
