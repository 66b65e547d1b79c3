//! Imports a request body. Its fields become top-level arguments if possible. Otherwise the whole body is one argument.

use countersign_types::{BodyKind, RequestPart, Setting};
use serde_json::{Value, json};

use super::dialect::described;
use super::operation::ToolBuilder;
use super::references::follow;
use super::shape::SchemaKind;
use crate::arguments::{Field, expects_body};
use crate::syntax::entries;

impl ToolBuilder<'_, '_> {
    pub(super) fn add_body(&mut self) -> Result<(), String> {
        let operation = self.operation;
        let body = follow(operation.document, &operation.own["requestBody"])?;
        let required = body["required"] == true;
        let offered = || entries(&body["content"]);
        if offered().next().is_none() || (operation.method == "GET" && !required) {
            self.http.body = expects_body(&operation.method).then_some(BodyKind::None);
            return Ok(());
        }
        if operation.method == "GET" {
            return Err("It needs a body, which a GET cannot carry.".into());
        }
        let usable = offered().filter_map(|(name, media)| Some((Format::of(name)?, name, media)));
        let Some((format, media_type, media)) = usable.min_by_key(|(format, ..)| *format) else {
            let types: Vec<_> = offered().map(|(name, _)| name.as_str()).collect();
            return Err(format!("Its body is {}. Only JSON and URL-encoded forms can be sent.", types.join(" or ")));
        };
        if format == Format::SpecialJson {
            self.http.headers.insert("Content-Type".into(), Setting::Text(media_type.clone()));
        }
        let is_form = format == Format::Form;
        self.http.body = is_form.then_some(BodyKind::Form);
        let schema = self.definitions.convert(&media["schema"]);
        // With DELETE, an argument that the schema does not name would go in the query, so such a body stays one
        // argument.
        let fields =
            self.definitions.fields(&schema)?.filter(|it| it.others.is_none() || expects_body(&operation.method));
        let Some(fields) = fields else {
            if is_form && self.definitions.kind(&schema) != SchemaKind::Object {
                return Err("Its form does not say which fields it has.".into());
            }
            self.arguments.add(Field::new("body", RequestPart::WholeBody, described(schema, body), required));
            return Ok(());
        };
        self.other_fields = fields.others;
        for (name, schema) in fields.properties {
            let field = Field::new(&name, RequestPart::Body, schema, fields.required.contains(&name));
            if is_form {
                self.add_form_field(field, &media["encoding"][&name])?;
            } else {
                self.arguments.add(field);
            }
        }
        Ok(())
    }

    fn add_form_field(&mut self, mut field: Field, encoding: &Value) -> Result<(), String> {
        let has_style = ["style", "explode"].iter().any(|it| encoding.get(it).is_some());
        // If a form field has no style, OpenAPI says that an object is sent as JSON.
        if !has_style && self.definitions.kind(&field.schema) == SchemaKind::Object {
            field.schema = described(json!({"type": "string", "contentMediaType": "application/json"}), &field.schema);
        }
        self.add_styled(field, encoding)
    }
}

/// The variants are in order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Format {
    Json,
    /// The body is JSON under another media type, such as `application/merge-patch+json`.
    SpecialJson,
    Form,
}

impl Format {
    fn of(media_type: &str) -> Option<Self> {
        match media_type.split(';').next()?.trim().to_lowercase().as_str() {
            "application/json" | "application/*+json" | "application/*" | "*/*" => Some(Self::Json),
            "application/x-www-form-urlencoded" => Some(Self::Form),
            other => (other.ends_with("+json") || other == "text/json").then_some(Self::SpecialJson),
        }
    }
}
