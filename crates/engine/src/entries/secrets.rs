//! The `{ secret = "NAME" }` values in entries.

use std::collections::BTreeSet;

use countersign_tools::{COMMANDS, UrlTemplate};
use serde_json::Value;

/// A secret's name, and where it may go.
pub type Use = (String, String);

/// Each object in `value` that stands for a secret. A schema may have a property of that name, and is left alone.
fn each(value: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    let is_setting = |it: &Value| {
        it.as_object().is_some_and(|it| it.len() == 1) && (it["secret"].is_string() || it["env"].is_string())
    };
    let mut children = vec![];
    match value {
        Value::Array(items) => children.extend(items),
        Value::Object(object) => {
            for (key, child) in object {
                match key.as_str() {
                    // These hold settings by any names, even by `env` or `secret`, and are not settings themselves.
                    "env" | "headers" | "query" | "approvals" => {
                        children.extend(child.as_object_mut().into_iter().flat_map(|it| it.values_mut()));
                    }
                    "parameters" => {}
                    _ => children.push(child),
                }
            }
        }
        _ => {}
    }
    for child in children {
        if is_setting(child) { visit(child) } else { each(child, visit) }
    }
}

/// The secrets of one tool, server or provider.
pub fn uses(table: &Value) -> BTreeSet<Use> {
    let url = [&table["http"]["url"], &table["url"], &table["base_url"]].into_iter().find_map(Value::as_str);
    let scope = url
        .map_or(COMMANDS.into(), |url| UrlTemplate::try_from(url.to_owned()).map(|it| it.origin()).unwrap_or_default());
    let mut found = BTreeSet::new();
    each(&mut table.clone(), &mut |setting| {
        found.extend(setting["secret"].as_str().map(|name| (name.to_owned(), scope.clone())))
    });
    found
}

/// The secrets of a whole config.
pub fn all_uses(file: &Value) -> BTreeSet<Use> {
    let tables = ["tools", "mcp", "providers"].into_iter().filter_map(|it| file[it].as_object());
    tables.flat_map(|it| it.values()).flat_map(uses).collect()
}

/// The environment variables that a whole config names, but for providers' keys.
pub fn all_variables(file: &Value) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for table in
        ["tools", "mcp", "providers"].into_iter().filter_map(|it| file[it].as_object()).flat_map(|it| it.values())
    {
        found.extend([table, &table["http"]].into_iter().filter_map(|it| it["bearer_env"].as_str()).map(String::from));
        each(&mut table.clone(), &mut |setting| found.extend(setting["env"].as_str().map(String::from)));
    }
    found
}

pub fn rename(table: &mut Value, new_name: &dyn Fn(&str) -> String) {
    each(table, &mut |setting| {
        if let Some(name) = setting["secret"].as_str().map(new_name) {
            setting["secret"] = name.into();
        }
    });
}

/// Makes each `{ env }` a secret to be entered. Someone else's file must not choose which of our variables it is sent.
pub fn cut_off_from_environment(table: &mut Value) {
    for pointer in ["", "/http"] {
        let Some(object) = table.pointer_mut(pointer).and_then(Value::as_object_mut) else { continue };
        if let Some(name) = object.shift_remove("bearer_env") {
            object.insert("bearer".into(), serde_json::json!({"env": name}));
        }
    }
    each(table, &mut |setting| {
        if let Some(name) = setting["env"].as_str() {
            *setting = serde_json::json!({"secret": name});
        }
    });
}
