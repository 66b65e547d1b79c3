//! Collects an HTTP tool's arguments into one flat schema, and records where in the request each is sent.

use std::collections::BTreeMap;

use countersign_tools::{Schema, UrlTemplate, find_keyword_error};
use countersign_types::{ApprovalMode, HttpEntry, Placement, RequestPart, ToolEntry};
use serde_json::{Map, Value, json};

use crate::names::{MAX_NAME, Names, argument_name};

pub const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];

/// Returns whether this method sends arguments in the body by default.
pub fn expects_body(method: &str) -> bool {
    !matches!(method, "GET" | "DELETE")
}

pub struct Field {
    /// This is the name that the request uses, which may differ from the argument's name.
    pub name: String,
    pub part: RequestPart,
    pub schema: Value,
    pub required: bool,
    pub join: Option<&'static str>,
}

impl Field {
    pub fn new(name: &str, part: RequestPart, schema: Value, required: bool) -> Self {
        Self { name: name.into(), part, schema, required, join: None }
    }
}

#[derive(Default)]
pub struct Arguments {
    names: Names,
    properties: Map<String, Value>,
    required: Vec<String>,
    send: BTreeMap<String, Placement>,
}

impl Arguments {
    /// Adds a field, and returns its argument's name. That is the field's own name if it is legal and not taken.
    pub fn add(&mut self, field: Field) -> String {
        let Field { name: sent_as, part, schema, required, join } = field;
        let (prefix, is_sent_by_name) = match part {
            RequestPart::Url => ("path", false),
            RequestPart::Query => ("query", true),
            RequestPart::Header => ("header", true),
            RequestPart::Body => ("body", true),
            RequestPart::WholeBody => ("request", false),
        };
        let wanted = argument_name(&sent_as);
        let wanted = if self.names.has(&wanted) { format!("{prefix}_{wanted}") } else { wanted };
        let name = self.names.claim(&wanted, MAX_NAME);
        self.properties.insert(name.clone(), schema);
        self.required.extend(required.then(|| name.clone()));
        let sent_as = Some(sent_as).filter(|it| is_sent_by_name && *it != name);
        self.send.insert(name.clone(), Placement { part, name: sent_as, join: join.map(Into::into) });
        name
    }

    pub fn schema(&self) -> Value {
        let mut schema = json!({"type": "object", "properties": self.properties});
        if !self.required.is_empty() {
            schema["required"] = json!(self.required);
        }
        if self.properties.is_empty() {
            // An object that names no properties would otherwise accept any.
            schema["additionalProperties"] = false.into();
        }
        schema
    }

    /// Builds the tool, after making the same checks that loading the config will make. Only a GET is free.
    pub fn into_tool(self, description: String, schema: Value, mut http: HttpEntry) -> Result<ToolEntry, String> {
        UrlTemplate::try_from(http.url.clone()).map_err(|why| format!("Its address cannot be used: {why}."))?;
        let parameters = format!("{schema:#}");
        if let Some(error) = find_keyword_error(&schema).or_else(|| Schema::new(schema).err()) {
            return Err(format!("Its schema cannot be used: {error}."));
        }
        let usual: &[_] =
            if expects_body(&http.method) { &[RequestPart::Body] } else { &[RequestPart::Url, RequestPart::Query] };
        http.send = self.send;
        http.send.retain(|_, it| !usual.contains(&it.part) || it.name.is_some() || it.join.is_some());
        Ok(ToolEntry {
            description: Some(description),
            parameters: Some(parameters),
            approval: (http.method == "GET").then_some(ApprovalMode::Never),
            http: Some(http),
            ..Default::default()
        })
    }
}
