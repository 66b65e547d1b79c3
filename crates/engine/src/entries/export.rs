//! An agent with its team, tools and servers, as one file without secrets.

use std::collections::{HashSet, VecDeque};

use countersign_credentials::{Place, holds_a_secret, keys_in_file, replace, secrets_in};
use countersign_imports::{each_setting, move_out_of_url, written};
use countersign_types::view::{Entry, EntryKind, SettingDraft};
use countersign_types::{ErrorCode, Result};
use serde_json::{Value, json};

use super::{address_of, from_table, gates_of_server, server_of, table, to_table, unused_name};
use crate::config::{Config, Edit};
use crate::secrets::{REDACTED, Redactor};

/// Stands for a key where a `{ secret }` cannot.
pub const PLACEHOLDER: &str = "YOUR_KEY";

const HEADING: &str = "# A Countersign agent. Import it under Agents, or with: countersign import agent FILE\n";

/// Where a secret could be written out.
const LITERALS: [&str; 7] = ["/command", "/check", "/env", "/headers", "/http/headers", "/http/query", "/http/basic"];

/// Its folders stay behind, since they are this computer's.
pub fn export(file: &Value, config: &Config, name: &str, redactor: &Redactor) -> Result<String> {
    let team = config.team(config.agent(name)?);
    let agents = team.iter().map(|it| (EntryKind::Agent, it.name.as_str()));
    let tools = team.iter().flat_map(|it| it.tools.tools()).map(|it| (EntryKind::Tool, it.name.as_str()));
    let servers = team.iter().flat_map(|it| &it.remotes).map(|it| (EntryKind::Server, it.server.as_str()));
    let (mut edit, mut secret_names) = (Edit::blank(), HashSet::new());
    let (mut to_fill_in, mut written_out) = (String::new(), String::new());
    for (kind, name) in with_their_gates(file, agents.chain(tools).chain(servers).collect()) {
        let mut entry = from_table(kind, &file[table(kind)][name])?;
        withhold(&mut entry, name, redactor, &mut secret_names);
        let mut keys = to_table(&entry);
        keys.as_object_mut().map(|it| (it.shift_remove("folders"), it.shift_remove("folder")));
        let mut values = keys.as_object_mut().into_iter().flatten();
        if let Some(key) = values.find_map(|(key, it)| has_secret_in_words(it, redactor).then_some(key)) {
            return Err(ErrorCode::Usage
                .because(format!("Nothing was exported: {name} has a secret in its {key}. Take it out first.")));
        }
        if keys.to_string().contains(PLACEHOLDER) {
            to_fill_in += &format!("# In {name:?}, {PLACEHOLDER} stands for a key that was left out.\n");
        }
        for pointer in LITERALS.iter().filter(|it| has_text(keys.pointer(it))) {
            written_out += &format!("#   {name:?}: {}\n", pointer[1..].replace('/', "."));
        }
        edit.put(&[table(kind), name], &json!({}), &keys);
    }
    let advice = if written_out.is_empty() {
        ""
    } else {
        "# Secrets are told by their names and looks. Before you share it, read what is written out in:\n"
    };
    Ok(format!("{HEADING}{to_fill_in}{advice}{written_out}\n{}", edit.text()))
}

/// Those of `due` that the file has, with their prechecks and with the gates of their servers' tools.
fn with_their_gates<'a>(file: &'a Value, mut due: VecDeque<(EntryKind, &'a str)>) -> Vec<(EntryKind, &'a str)> {
    let (mut entries, mut seen) = (vec![], HashSet::new());
    while let Some((kind, name)) = due.pop_front() {
        let Some(keys) = file[table(kind)].get(name).filter(|_| seen.insert((table(kind), name))) else { continue };
        entries.push((kind, name));
        if let Some(checker) = keys["precheck"].as_str() {
            due.extend([(EntryKind::Tool, checker), (EntryKind::Server, server_of(checker))]);
        }
        if kind == EntryKind::Server {
            due.extend(gates_of_server(file, name).map(|(gate, _)| (EntryKind::Tool, gate)));
        }
    }
    entries
}

fn has_text(settings: Option<&Value>) -> bool {
    match settings {
        Some(Value::Array(words)) => words.iter().skip(1).any(Value::is_string),
        Some(Value::Object(values)) => values.values().any(Value::is_string),
        _ => false,
    }
}

/// A secret that was written out becomes one to be entered where it can, and a placeholder elsewhere.
fn withhold(entry: &mut Entry, owner: &str, redactor: &Redactor, secret_names: &mut HashSet<String>) {
    if let Entry::Tool(tool) = entry
        && let Some(http) = &mut tool.http
    {
        move_out_of_url(http, |pair| holds_a_secret(&format!("?{pair}")) || redactor.finds_any(pair));
    }
    each_setting(entry, &mut |label, place, setting| {
        if written(setting).is_some_and(|it| place.has_secret(it) || redactor.finds_any(it)) {
            let wanted = format!("{owner}_{}", label.trim_start_matches('-'));
            let wanted = wanted.replace(|it: char| !it.is_ascii_alphanumeric(), "_").to_uppercase();
            let secret = unused_name(&wanted, |it| secret_names.contains(it));
            secret_names.insert(secret.clone());
            *setting = SettingDraft::Secret { secret };
        }
    });
    let blanked = |place: Place, text: &str| {
        redactor.text(&replace(text, place.find(text), PLACEHOLDER)).replace(REDACTED, PLACEHOLDER)
    };
    if let Some(url) = address_of(entry) {
        *url = blanked(Place::Text, url);
    }
    if let Entry::Agent(agent) = entry {
        for at in (1..agent.check.len()).rev() {
            agent.check[at] = blanked(Place::after(&agent.check[..at]), &agent.check[at]);
        }
    }
}

/// Prose has too many colons and links to go by names, so it only loses unmistakable keys.
fn has_secret_in_words(value: &mut Value, redactor: &Redactor) -> bool {
    match value {
        Value::String(text) if redactor.finds_any(text) => true,
        Value::String(text) => {
            let keys = secrets_in(text).into_iter().filter(|it| holds_a_secret(&text[it.clone()]));
            *text = replace(text, keys, PLACEHOLDER);
            *text = replace(text, keys_in_file(text), PLACEHOLDER);
            false
        }
        Value::Array(items) => items.iter_mut().any(|it| has_secret_in_words(it, redactor)),
        Value::Object(object) => object.values_mut().any(|it| has_secret_in_words(it, redactor)),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_takes_the_gates_of_its_tools_along_and_their_prechecks() {
        let file = json!({
            "mcp": {"bank": {}, "books": {}, "other": {}},
            "tools": {"bank__pay": {"precheck": "books__find"}, "other__pay": {}, "bank__own": {"command": ["x"]}},
        });
        assert_eq!(
            with_their_gates(&file, [(EntryKind::Server, "bank")].into()),
            [(EntryKind::Server, "bank"), (EntryKind::Tool, "bank__pay"), (EntryKind::Server, "books")]
        );
    }
}
