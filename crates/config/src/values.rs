//! Checks single values of the config. Each error says what the value must be, as a clause.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use countersign_credentials::names_a_secret;
use countersign_tools::{Expression, Gate, Schema, check_header_name, find_keyword_error};
use countersign_types::{ApprovalMode, Setting, SettingKey, check_variable_name, sha256};
use parking_lot::Mutex;
use serde::Deserialize;
use url::Url;

use crate::error::ConfigError;

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct BaseUrl(pub Url);

impl TryFrom<String> for BaseUrl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https")) {
            None => Err("the address must be a URL that starts with http:// or https://".into()),
            Some(url)
                if !url.username().is_empty()
                    || url.password().is_some()
                    || url.query_pairs().any(|(name, _)| names_a_secret(&name)) =>
            {
                Err("the address must not hold a user, password or key".into())
            }
            Some(mut url) => {
                // People often paste the URL of the request itself, so its last part is removed.
                let path = url.path().trim_end_matches('/').to_owned();
                if let Some(base) =
                    ["/chat/completions", "/responses", "/messages"].iter().find_map(|it| path.strip_suffix(it))
                {
                    url.set_path(base);
                }
                Ok(Self(url))
            }
        }
    }
}

pub fn gate(approval: &ApprovalMode) -> Result<Gate, String> {
    match approval {
        ApprovalMode::Always => Ok(Gate::Always),
        ApprovalMode::Never => Ok(Gate::Never),
        ApprovalMode::When { when } => Expression::parse(when).map(Gate::When),
    }
}

pub fn seconds(seconds: f64) -> Result<Duration, String> {
    if seconds > 0.0 && seconds <= 86_400.0 {
        Ok(Duration::from_secs_f64(seconds))
    } else {
        Err(format!("it must be a number of seconds above 0 and up to 86400, but is {seconds}"))
    }
}

/// Checks the names in a setting. `table` is the path of the table that holds it.
pub fn check_setting(table: &[&str], key: &SettingKey, setting: &Setting) -> Result<(), ConfigError> {
    let path = [table, &key.path()].concat();
    if let SettingKey::Header(name) = key {
        check_header_name(name).map_err(|why| ConfigError::at(&path, why))?;
    }
    let (source, name) = match setting {
        Setting::Text(_) => return Ok(()),
        Setting::Env { env } => ("env", env),
        Setting::Secret { secret } => ("secret", secret),
    };
    // The words of a command have no keys of their own.
    let path = if matches!(key, SettingKey::Command(_)) { path } else { [&path[..], &[source]].concat() };
    check_variable_name(name).map_err(|why| ConfigError::at(&path, why))
}

/// Compiles a tool's `parameters`. The config is resolved again at each edit, so schemas that are in use are reused.
pub fn parameters(json: &str) -> Result<Arc<Schema>, String> {
    static COMPILED: Mutex<BTreeMap<String, Weak<Schema>>> = Mutex::new(BTreeMap::new());
    let key = sha256(json);
    if let Some(schema) = COMPILED.lock().get(&key).and_then(Weak::upgrade) {
        return Ok(schema);
    }
    let schema = compile(json, Schema::new)?;
    COMPILED.lock().insert(key, Arc::downgrade(&schema));
    Ok(schema)
}

/// Compiles an agent's `output_schema`, which need not describe an object.
pub fn output_schema(json: &str) -> Result<Arc<Schema>, String> {
    compile(json, Schema::of_any_value)
}

fn compile(text: &str, schema: fn(serde_json::Value) -> Result<Schema, String>) -> Result<Arc<Schema>, String> {
    let json = serde_json::from_str(text).map_err(|error| format!("it is not JSON ({error} of its text)"))?;
    let compiled = find_keyword_error(&json).map_or_else(|| schema(json), Err);
    compiled.map(Arc::new).map_err(|why| format!("it is not a usable JSON Schema: {why}"))
}
