//! Imports OpenAPI 3.0 and 3.1. Each operation becomes an HTTP tool.

mod body;
mod definitions;
mod dialect;
mod operation;
mod parameters;
mod references;
mod security;
mod server;
mod shape;

use countersign_types::{ErrorCode, Result};
use serde_json::Value;

use self::definitions::Definitions;
use self::operation::Operation;
use crate::Found;
use crate::names::{MAX_NAME, Names, tool_name};
use crate::secrets::SecretCollector;
use crate::syntax::{self, entries, scalar_text};

const MAX_OPERATIONS: usize = 20_000;
const METHOD_KEYS: [&str; 8] = ["get", "post", "put", "patch", "delete", "head", "options", "trace"];

/// Reads a document in JSON or YAML. `base_url` replaces its servers, and is needed if it has no absolute one.
pub fn openapi(text: &str, base_url: Option<&str>) -> Result<Found> {
    read(text, base_url.filter(|it| !it.trim().is_empty())).map_err(|why| ErrorCode::Usage.because(why))
}

fn read(text: &str, base_url: Option<&str>) -> Result<Found, String> {
    let text = syntax::unwrapped(text)?;
    let is_json = text.trim_start().starts_with(['{', '[', '/']);
    let document = if is_json { syntax::json(text)? } else { syntax::yaml(text)? };
    check_version(&document)?;
    let mut found = Found::default();
    let operations = operations(&document, &mut found.skipped)?;
    let (mut names, mut secrets, mut definitions) =
        (Names::default(), SecretCollector::default(), Definitions::new(&document));
    for operation in operations {
        let name = names.claim(&tool_name(&operation.id()), MAX_NAME);
        let base = base_url.map_or_else(|| server::of(&operation), |it| server::at(it, &operation))?;
        match operation.tool(&base, &mut definitions, &mut secrets) {
            Ok((tool, notes)) => {
                found.notes.extend(notes.iter().map(|it| format!("{name}: {it}")));
                found.tools.push((name, tool));
            }
            Err(why) => found.skipped.push((name, why)),
        }
        definitions.check_total()?;
    }
    found.notes.extend(secrets.note_on_missing());
    found.notes.extend(security::note_on_sign_in(&document));
    Ok(found)
}

fn check_version(document: &Value) -> Result<(), String> {
    let version = scalar_text(&document["openapi"]).unwrap_or_default();
    match version.trim().split('.').take(2).collect::<Vec<_>>()[..] {
        ["3"] | ["3", "0" | "1"] => Ok(()),
        _ if document.get("swagger").is_some() => {
            Err("This is Swagger 2. Convert it to OpenAPI 3.0 or 3.1 first.".into())
        }
        [""] if document.as_str().is_some_and(|it| it.starts_with("http")) => {
            Err("This is an address. Download the document, then choose or paste it.".into())
        }
        [""] => Err(r#"This is not an OpenAPI document: it has no "openapi" version."#.into()),
        _ => Err(format!("This is OpenAPI {version:.12}. Only 3.0 and 3.1 can be imported.")),
    }
}

fn operations<'a>(document: &'a Value, skipped: &mut Vec<(String, String)>) -> Result<Vec<Operation<'a>>, String> {
    let mut operations = vec![];
    for (path, item) in entries(&document["paths"]).filter(|(path, _)| !path.starts_with("x-")) {
        match references::follow(document, item) {
            Ok(item) => {
                let methods = entries(item).filter(|(key, it)| METHOD_KEYS.contains(&key.as_str()) && it.is_object());
                operations.extend(methods.map(|(key, own)| Operation {
                    document,
                    path,
                    item,
                    method: key.to_uppercase(),
                    own,
                }));
            }
            Err(why) => skipped.push((path.clone(), why)),
        }
        if operations.len() > MAX_OPERATIONS {
            return Err(format!("The document has more than {MAX_OPERATIONS} operations."));
        }
    }
    if operations.is_empty() && skipped.is_empty() {
        return Err(r#"The document has no operations under "paths"."#.into());
    }
    Ok(operations)
}
