//! Imports path, query and header parameters, with their styles.

use std::collections::{HashMap, HashSet};

use countersign_credentials::{is_secret_field, names_a_secret};
use countersign_tools::check_header_name;
use countersign_types::RequestPart;
use serde_json::{Value, json};

use super::dialect::described;
use super::operation::ToolBuilder;
use super::references::follow;
use super::security::{Credential, CredentialLocation};
use super::shape::SchemaKind;
use crate::arguments::Field;
use crate::syntax::{entries, items};

/// OpenAPI says to ignore the first two of these headers, and the executor sets the others for each call.
const OWN_HEADERS: [&str; 5] = ["accept", "content-type", "content-length", "host", "idempotency-key"];
const UNKNOWN_STYLE: &str = "its style cannot be sent";

impl<'a> ToolBuilder<'a, '_> {
    /// Adds all parameters, and returns the path with the names of the arguments that fill it.
    pub(super) fn add_parameters(&mut self) -> Result<String, String> {
        let parameters = self.parameters()?;
        let path = self.add_path(&parameters)?;
        for parameter in parameters {
            let (place, name) = identity(parameter);
            let required = parameter["required"] == true;
            let location = match place {
                _ if self.credentials.iter().any(|it| it.covers(place, name)) => continue,
                "path" => continue,
                "header" if OWN_HEADERS.contains(&name.to_lowercase().as_str()) => continue,
                "header" => names_a_secret(name).then(|| CredentialLocation::Header(name.into())),
                "query" if parameter["schema"]["type"] == "boolean" => None,
                // A parameter named just `token` is as often a cursor or a thing to look up as a credential.
                "query" => (is_secret_field(name) && name != "token").then(|| CredentialLocation::Query(name.into())),
                "cookie" => {
                    self.leave_out(&format!("the cookie {name}"), "cookies cannot be sent", required)?;
                    continue;
                }
                _ => return Err("It has a parameter that is not in the path, query, header or cookie.".into()),
            };
            match location {
                Some(location) if required => self.credentials.push(Credential { label: name.into(), location }),
                Some(_) => self.leave_out(name, "it looks like a credential", false)?,
                None if place == "header" => self.add_header(parameter, required)?,
                None => self.add_query(parameter, required)?,
            }
        }
        Ok(path)
    }

    /// Returns the parameters of the path and of the operation. The operation's override the path's.
    fn parameters(&self) -> Result<Vec<&'a Value>, String> {
        let operation = self.operation;
        let listed = [operation.item, operation.own].into_iter().flat_map(|it| items(&it["parameters"]));
        let mut parameters = listed.map(|it| follow(operation.document, it)).collect::<Result<Vec<_>, _>>()?;
        let mut seen = HashSet::new();
        parameters.reverse();
        parameters.retain(|it| seen.insert(identity(it)));
        parameters.reverse();
        Ok(parameters)
    }

    fn add_path(&mut self, parameters: &[&Value]) -> Result<String, String> {
        let undeclared = json!({"schema": {"type": "string"}});
        // Some documents add a fragment to distinguish the operations of one path. A fragment is never sent.
        let mut pieces = self.operation.path.split('#').next().unwrap_or_default().split('{');
        let (mut path, mut filled) = (pieces.next().unwrap_or_default().to_owned(), HashMap::new());
        for piece in pieces {
            let (name, rest) = piece.split_once('}').ok_or("Its path has a { without its }.")?;
            if !filled.contains_key(name) {
                let parameter = parameters.iter().copied().find(|it| identity(it) == ("path", name));
                filled.insert(name, self.add_path_parameter(name, parameter.unwrap_or(&undeclared))?);
            }
            path.extend([&filled[name], rest]);
        }
        Ok(path)
    }

    fn add_path_parameter(&mut self, name: &str, parameter: &Value) -> Result<String, String> {
        let schema = self.schema_of(parameter);
        let (prefix, join) = match (parameter["style"].as_str().unwrap_or("simple"), self.definitions.kind(&schema)) {
            ("simple", SchemaKind::Scalar) => (String::new(), None),
            ("simple", SchemaKind::List) => (String::new(), Some(",")),
            ("label", SchemaKind::Scalar) => (".".into(), None),
            ("matrix", SchemaKind::Scalar) => (format!(";{name}="), None),
            _ => return Err(format!("It needs {name}, but {UNKNOWN_STYLE}.")),
        };
        Ok(format!(
            "{prefix}{{{}}}",
            self.arguments.add(Field { join, ..Field::new(name, RequestPart::Url, schema, true) })
        ))
    }

    fn add_header(&mut self, parameter: &Value, required: bool) -> Result<(), String> {
        let (name, schema) = (identity(parameter).1, self.schema_of(parameter));
        let join = match self.definitions.kind(&schema) {
            _ if check_header_name(name).is_err() => {
                return self.leave_out(name, "HTTP does not allow its name", required);
            }
            SchemaKind::Scalar => None,
            SchemaKind::List => Some(","),
            SchemaKind::Object | SchemaKind::NestedList => return self.leave_out(name, UNKNOWN_STYLE, required),
        };
        self.arguments.add(Field { join, ..Field::new(name, RequestPart::Header, schema, required) });
        Ok(())
    }

    fn add_query(&mut self, parameter: &Value, required: bool) -> Result<(), String> {
        let schema = self.schema_of(parameter);
        self.add_styled(Field::new(identity(parameter).1, RequestPart::Query, schema, required), parameter)
    }

    /// Adds a field of a query or form, according to the `style` and `explode` of `encoding`.
    pub(super) fn add_styled(&mut self, mut field: Field, encoding: &Value) -> Result<(), String> {
        let style = encoding["style"].as_str().unwrap_or("form");
        let explode = encoding["explode"].as_bool().unwrap_or(style == "form");
        match (self.definitions.kind(&field.schema), style, explode) {
            (SchemaKind::Scalar, ..) | (SchemaKind::Object, "deepObject", _) => {}
            (SchemaKind::List, "deepObject", _) => field.name = format!("{}[]", field.name.trim_end_matches("[]")),
            (SchemaKind::List, _, true) => {}
            (SchemaKind::List, "form", false) => field.join = Some(","),
            (SchemaKind::List, "spaceDelimited", false) => field.join = Some(" "),
            (SchemaKind::List, "pipeDelimited", false) => field.join = Some("|"),
            (SchemaKind::Object, "form", true) => return self.add_spread(field),
            _ => return self.leave_out(&field.name, UNKNOWN_STYLE, field.required),
        }
        self.arguments.add(field);
        Ok(())
    }

    /// Adds each property of an exploded object as its own argument, since each is sent under its own name.
    fn add_spread(&mut self, object: Field) -> Result<(), String> {
        let Some(fields) = self.definitions.fields(&object.schema)? else {
            return self.leave_out(&object.name, UNKNOWN_STYLE, object.required);
        };
        for (name, schema) in fields.properties {
            let required = object.required && fields.required.contains(&name);
            match self.definitions.kind(&schema) {
                SchemaKind::Scalar | SchemaKind::List => {
                    drop(self.arguments.add(Field::new(&name, object.part, schema, required)))
                }
                SchemaKind::Object | SchemaKind::NestedList => self.leave_out(&name, UNKNOWN_STYLE, required)?,
            }
        }
        Ok(())
    }

    fn schema_of(&mut self, parameter: &Value) -> Value {
        let schema = match entries(&parameter["content"]).next() {
            Some((media_type, _)) => json!({"type": "string", "contentMediaType": media_type}),
            None => self.definitions.convert(parameter.get("schema").unwrap_or(&json!({"type": "string"}))),
        };
        described(schema, parameter)
    }
}

fn identity(parameter: &Value) -> (&str, &str) {
    (parameter["in"].as_str().unwrap_or_default(), parameter["name"].as_str().unwrap_or_default())
}
