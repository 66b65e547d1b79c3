use std::sync::Arc;

use countersign_types::{is_legal_tool_name, sha256};
use serde_json::Value;

use crate::{Schema, find_keyword_error};

/// A tool as its server lists it.
#[derive(Clone)]
pub struct RemoteTool {
    /// The server's own name for it.
    pub name: String,
    pub offered_as: String,
    pub description: String,
    /// A tool whose schema cannot be used is listed, and offered to no model.
    pub schema: Result<Arc<Schema>, String>,
    /// Of its description and schema.
    pub fingerprint: String,
}

impl RemoteTool {
    pub(super) fn new(server: &str, listed: rmcp::model::Tool) -> Self {
        let description = listed.description.unwrap_or_default().into_owned();
        let json = Value::Object(Arc::unwrap_or_clone(listed.input_schema));
        let schema = Schema::new(json.clone()).map(Arc::new).map_err(|why| find_keyword_error(&json).unwrap_or(why));
        let fingerprint = sha256(&format!("{}{description}", schema.as_ref().map_or("", |it| it.hash())));
        Self {
            offered_as: offered_name(server, &listed.name),
            name: listed.name.into(),
            description,
            schema,
            fingerprint,
        }
    }
}

/// `SERVER__TOOL` or, where providers refuse that, an alias that depends on these two names alone.
fn offered_name(server: &str, tool: &str) -> String {
    let plain = format!("{server}__{tool}");
    if is_legal_tool_name(&plain) {
        return plain;
    }
    let legal: String =
        plain.chars().map(|it| if it.is_ascii_alphanumeric() || it == '-' { it } else { '_' }).take(55).collect();
    format!("{legal}_{}", &sha256(&plain)[..8])
}
