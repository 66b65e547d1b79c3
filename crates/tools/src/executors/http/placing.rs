//! Sorts a call's arguments into the parts of its request.

use countersign_types::{BodyKind, RequestPart};
use serde_json::{Map, Value};

use super::HttpTool;
use super::form::flatten;
use super::url_template::encode;
use crate::executors::as_text;

#[derive(Default)]
pub struct Placed {
    pub query: Vec<(String, String)>,
    /// These lists go in the query as one joined value each, which is already percent-encoded.
    pub joined: Vec<(String, String)>,
    pub headers: Vec<(String, String)>,
    pub body: Option<Value>,
}

impl HttpTool {
    pub(super) fn place(&self, arguments: &Value) -> Placed {
        let has_body = !matches!(self.method.as_str(), "GET" | "DELETE") && self.body != BodyKind::None;
        let takes_whole_body = self.send.values().any(|it| it.part == RequestPart::WholeBody);
        let (mut placed, mut fields) = (Placed::default(), Map::new());
        for (argument, value) in arguments.as_object().into_iter().flatten() {
            let placement = self.send.get(argument);
            let name = placement.and_then(|it| it.name.clone()).unwrap_or_else(|| argument.clone());
            let joined = |join: &str| {
                value.as_array().map(|items| items.iter().map(as_text).collect::<Vec<_>>().join(join).into())
            };
            let join = placement.and_then(|it| it.join.as_deref()).filter(|_| value.is_array());
            let (list, value): (_, Value) = (value, join.and_then(joined).unwrap_or_else(|| value.clone()));

            let part = match placement {
                Some(placement) => placement.part,
                None if has_body && !takes_whole_body => RequestPart::Body,
                None if self.url.names().any(|used| used == argument) => RequestPart::Url,
                None => RequestPart::Query,
            };
            match part {
                RequestPart::Url => {}
                RequestPart::Query if join.is_some() => placed.joined.push((name, encode(list, join))),
                RequestPart::Query => flatten(name, &value, &mut placed.query),
                RequestPart::Header => placed.headers.extend((!value.is_null()).then(|| (name, as_text(&value)))),
                RequestPart::Body => drop(fields.insert(name, value)),
                RequestPart::WholeBody => placed.body = Some(value),
            }
        }
        if !takes_whole_body && (has_body || !fields.is_empty()) {
            placed.body = Some(fields.into());
        }
        placed
    }
}
