//! Turns a curl command, from an API's documentation or a browser, into an HTTP tool.

mod address;
mod body;
mod fields;
mod headers;
mod options;
mod path;

use countersign_types::{ErrorCode, HttpEntry, Result, ToolFromCurl};
use serde_json::{Map, Value};

use self::address::Address;
use self::options::Command;
use crate::arguments::{Arguments, Field};
use crate::names::{MAX_NAME, Names, tool_name};
use crate::secrets::SecretCollector;
use crate::{shell, syntax};

const MAX_BYTES: usize = 1 << 20;

/// Imports a curl command. Its values become typed parameters, and its credentials become secrets. Only a GET is free.
pub fn curl(command: &str) -> Result<ToolFromCurl> {
    read(command).map_err(|why| ErrorCode::Usage.because(why))
}

fn read(text: &str) -> Result<ToolFromCurl, String> {
    if text.len() > MAX_BYTES {
        return Err(format!("The command is over the limit of {} MiB.", MAX_BYTES >> 20));
    }
    let command = Command::parse(shell::words(syntax::unwrapped(text)?)?)?;
    let mut request = ToolBuilder { notes: command.notes.clone(), ..Default::default() };
    let address = Address::parse(&command.url, &mut request.notes)?;
    request.host = address.host;
    request.http.method = command.method()?;
    let path = request.add_path(&address.path);
    request.http.url = address.origin + &path;
    let data_in_query = command.data.iter().filter(|_| command.data_is_query);
    request.add_query(&std::iter::once(&address.query).chain(data_in_query).cloned().collect::<Vec<_>>().join("&"));
    request.add_body(&command)?;
    request.add_headers(&command.headers)?;
    if let Some(user) = command.user.or(address.user) {
        request.add_basic(&user);
    }
    request.finish(&path)
}

/// This collects the parts of the tool while the command is read.
#[derive(Default)]
struct ToolBuilder {
    host: String,
    http: HttpEntry,
    arguments: Arguments,
    example: Map<String, Value>,
    secrets: SecretCollector,
    notes: Vec<String>,
}

impl ToolBuilder {
    /// Adds a field with its example value, and returns the argument's name.
    fn add(&mut self, field: Field, example: Option<Value>) -> String {
        let name = self.arguments.add(field);
        self.example.extend(example.map(|it| (name.clone(), it)));
        name
    }

    fn note_credential_in(&mut self, place: &str) {
        self.notes.push(format!(
            "{place} looks like a credential, and its value was dropped. Only a header or the query can carry a secret, so move it there if the API allows."
        ));
    }

    fn finish(mut self, path: &str) -> Result<ToolFromCurl, String> {
        let name =
            tool_name(&format!("{} {}", self.http.method, path::subject(path).unwrap_or(self.host)).to_lowercase());
        let description = format!("{} {}", self.http.method, self.http.url);
        let schema = self.arguments.schema();
        self.notes.extend(self.secrets.note_on_missing());
        Ok(ToolFromCurl {
            name: Names::default().claim(&name, MAX_NAME),
            tool: self.arguments.into_tool(description, schema, self.http)?,
            secrets: self.secrets.values,
            example: format!("{:#}", Value::Object(self.example)),
            notes: self.notes,
        })
    }
}
