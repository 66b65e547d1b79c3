//! Reads the command's data as JSON or as a form.

use std::sync::LazyLock;

use countersign_types::{BodyKind, RequestPart, Setting};
use regex::{Captures, Regex};
use serde_json::Value;

use super::ToolBuilder;
use super::fields::{grouped, typed};
use super::options::Command;
use crate::arguments::expects_body;
use crate::placeholder::MARKED;
use crate::syntax;

const FORM: &str = "application/x-www-form-urlencoded";

impl ToolBuilder {
    pub(super) fn add_body(&mut self, command: &Command) -> Result<(), String> {
        let data = command.data.join("&");
        if data.trim().is_empty() || command.data_is_query {
            self.http.body = expects_body(&self.http.method).then_some(BodyKind::None);
            return Ok(());
        }
        if self.http.method == "GET" {
            return Err("A tool cannot send a body with GET. Use -G to send the data as the query, or POST.".into());
        }
        let declared = command.headers.iter().rfind(|(name, _)| name.eq_ignore_ascii_case("content-type"));
        let declared = declared.map(|(_, value)| value.as_str());
        let media_type = declared.map(|it| it.split(';').next().unwrap_or_default().trim().to_lowercase());
        let looks_like_json = data.trim_start().starts_with(['{', '[']);
        match (media_type.as_deref(), declared) {
            (Some("application/json"), _) => {}
            (Some(other), Some(declared)) if looks_like_json || other.ends_with("+json") => {
                self.http.headers.insert("Content-Type".into(), Setting::Text(declared.into()));
            }
            (None, _) if looks_like_json => {
                self.notes.push("The data has no Content-Type, and is sent as JSON.".into())
            }
            (None | Some(FORM), _) if data.contains('=') => {
                self.add_form(&data);
                return Ok(());
            }
            _ => return Err("The data is neither JSON nor a URL-encoded form, and a tool sends only those.".into()),
        }
        match parse_json(&data)? {
            Value::Object(fields) if !fields.is_empty() || expects_body(&self.http.method) => {
                fields.into_iter().for_each(|(name, value)| self.add_field(&name, RequestPart::Body, value));
            }
            whole => self.add_field("body", RequestPart::WholeBody, whole),
        }
        Ok(())
    }

    fn add_form(&mut self, data: &str) {
        self.http.body = Some(BodyKind::Form);
        for (name, values) in grouped(data) {
            self.add_field(&name, RequestPart::Body, typed(&name, &values));
        }
    }
}

/// Parses JSON, and repairs it if needed. Documentation leaves placeholders unquoted, as in `{"count": <count>}`, and
/// word processors turn quotes into curly ones.
fn parse_json(data: &str) -> Result<Value, String> {
    static STRING_OR_PLACEHOLDER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r#""(?:[^"\\]|\\.)*"|{}"#, MARKED.as_str())).expect("a valid pattern"));
    syntax::json(data).or_else(|why| {
        let straight = data.replace(['“', '”'], "\"");
        let quoted = STRING_OR_PLACEHOLDER.replace_all(&straight, |found: &Captures| {
            if found[0].starts_with('"') { found[0].to_owned() } else { format!("\"{}\"", &found[0]) }
        });
        syntax::json(&quoted).map_err(|_| format!("The command's data cannot be read. {why}"))
    })
}
