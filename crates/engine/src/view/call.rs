use std::collections::HashMap;

use countersign_store::Tx;
use countersign_tools::{parse_arguments, pointer_below};
use countersign_types::view::{CallView, DuplicateView, EditView, Field, FieldValue, PrecheckView, Question};
use countersign_types::{CallId, Millis, Precheck, Result, SessionId};
use serde_json::Value;

use super::Viewer;
use crate::fold::{Asked, Mark, Stage, Turn};
use crate::gate::duplicate_of_waiting;

/// The calls that waiting calls repeat, as of now.
pub type Duplicates = HashMap<CallId, DuplicateView>;

pub fn duplicates(tx: &Tx, session: &SessionId, turns: &[Turn]) -> Result<Duplicates> {
    let mut all = Duplicates::new();
    for turn in turns {
        for call in turn.open_calls().filter(|call| call.question().is_some()) {
            all.extend(duplicate_of_waiting(tx, session, turn, call)?.map(|it| (call.asked.id.clone(), it)));
        }
    }
    Ok(all)
}

impl Viewer<'_> {
    pub fn call(&self, Asked { run, step, call }: Asked) -> CallView {
        let Self { session, turn, duplicates, .. } = *self;
        let duplicate = duplicates.get(&call.asked.id).cloned();
        let flags = call.flags(duplicate.as_ref().map(Into::into));
        let (question, duplicate_of) = match call.stage.clone() {
            Stage::Waiting { asked, at, reasons } => {
                let (can_approve, can_allow) = (!turn.is_superseded(), call.can_be_allowed());
                let duplicate_of = duplicate.as_ref().map(|it| it.call.clone());
                (Some(Question { asked, at, reasons, can_approve, can_allow, duplicate }), duplicate_of)
            }
            _ => (None, call.duplicate_of.clone()),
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
            flags,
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
