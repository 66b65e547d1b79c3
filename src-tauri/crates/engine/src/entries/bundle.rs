//! An agent with its team, tools and servers, as one file without secrets.

use countersign_builtins::Workspace;
use countersign_imports::{Found, holds_a_secret, split_off_query};
use countersign_types::view::{AgentDraft, Entry, EntryKind, ToolDraft};
use countersign_types::{ErrorCode, Result};
use serde_json::{Value, json};
use toml_edit::DocumentMut;

use super::{NEVER, from_table, secrets, table, to_table};
use crate::config::{Config, Edit, Remote};
use crate::secrets::{REDACTED, Redactor};

const HEADING: &str = "# A Countersign agent. Import it under Agents, or with: countersign import agent FILE\n";

/// Where a secret could be written out.
const LITERALS: [&str; 7] = ["/command", "/check", "/env", "/headers", "/http/headers", "/http/query", "/http/basic"];

/// Whatever a file says, it is one of these.
pub struct Incoming {
    pub entries: Vec<(String, Entry)>,
    pub found: Found,
}

impl From<Found> for Incoming {
    fn from(mut found: Found) -> Self {
        let tools = std::mem::take(&mut found.tools).into_iter().map(|(name, it)| (name, Entry::Tool(it.into())));
        let servers = std::mem::take(&mut found.servers).into_iter().map(|(name, it)| (name, Entry::Server(it)));
        Self { entries: tools.chain(servers).collect(), found }
    }
}

/// Its folders stay behind, since they are this computer's.
pub fn export(file: &Value, config: &Config, name: &str, redactor: &Redactor) -> Result<String> {
    let team = config.team(config.agent(name)?);
    let tools = team
        .iter()
        .flat_map(|it| it.tools.tools())
        .flat_map(|tool| [Some(tool), tool.policy.precheck.as_ref()])
        .flatten();
    let agents = team.iter().map(|it| (EntryKind::Agent, it.name.as_str()));
    let servers = team.iter().flat_map(|it| &it.remotes).map(|it| (EntryKind::Server, it.server.as_str()));
    let (mut edit, mut written_out) = (Edit::blank(), String::new());
    for (kind, name) in agents.chain(tools.map(|tool| (EntryKind::Tool, tool.name.as_str()))).chain(servers) {
        if edit.has(&[table(kind)], name) {
            continue;
        }
        let Some(saved) = file[table(kind)].get(name) else { continue };
        let mut keys = to_table(&from_table(kind, saved)?);
        keys.as_object_mut().map(|it| (it.shift_remove("folders"), it.shift_remove("folder")));
        move_query(&mut keys, redactor);
        withhold(&mut keys, name, redactor, kind != EntryKind::Agent);
        if keys.to_string().contains(REDACTED) {
            return Err(ErrorCode::Usage.because(format!(
                "Nothing was exported: {name} has a secret in its address or its words. Take it out first."
            )));
        }
        written_out.extend(
            LITERALS
                .iter()
                .filter(|it| has_text(keys.pointer(it)))
                .map(|it| format!("#   {name:?}: {}\n", it[1..].replace('/', "."))),
        );
        edit.put(&[table(kind), name], &json!({}), &keys);
    }
    let advice = if written_out.is_empty() {
        ""
    } else {
        "# Secrets are told by their names and looks. Before you share it, read what is written out in:\n"
    };
    Ok(format!("{HEADING}{advice}{written_out}\n{}", edit.text()))
}

fn has_text(settings: Option<&Value>) -> bool {
    match settings {
        Some(Value::Array(words)) => words.iter().skip(1).any(Value::is_string),
        Some(Value::Object(values)) => values.values().any(Value::is_string),
        _ => false,
    }
}

fn move_query(keys: &mut Value, redactor: &Redactor) {
    let Some(url) = keys["http"]["url"].as_str() else { return };
    let (url, moved) = split_off_query(url, |pair| redactor.finds_any(pair));
    keys["http"]["url"] = url.into();
    moved.into_iter().for_each(|(name, value)| keys["http"]["query"][name] = value.into());
}

/// A secret that was written out becomes one to be entered, where its key can take that. Elsewhere it is marked.
fn withhold(value: &mut Value, name: &str, redactor: &Redactor, can_be_secret: bool) {
    match value {
        Value::String(text) if can_be_secret && (redactor.finds_any(text) || holds_a_secret(text)) => {
            *value = json!({"secret": name.replace(|it: char| !it.is_ascii_alphanumeric(), "_")});
        }
        Value::String(text) => *text = redactor.text(text).into_owned(),
        Value::Array(items) => items
            .iter_mut()
            .enumerate()
            .for_each(|(at, it)| withhold(it, &format!("{name}_{at}"), redactor, can_be_secret)),
        Value::Object(object) => object.iter_mut().for_each(|(key, it)| {
            let is_words =
                matches!(key.as_str(), "url" | "description" | "parameters" | "deny" | "approval" | "approvals");
            withhold(it, &format!("{name}_{key}"), redactor, can_be_secret && !is_words);
        }),
        _ => {}
    }
}

/// Someone else's file lifts no gate, reads no variable and is granted no folder.
pub fn read(text: &str) -> Result<Incoming> {
    let refuse = |why: String| ErrorCode::Usage.because(format!("This is not an exported agent: {why}."));
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        refuse(format!(
            "line {} is not TOML",
            text.bytes().take(error.span().map_or(0, |it| it.start)).filter(|it| *it == b'\n').count() + 1
        ))
    })?;
    let file: Value = toml_edit::de::from_document(document).map_err(|error| refuse(error.message().into()))?;
    if file["agents"].as_object().is_none_or(|it| it.is_empty()) {
        return Err(refuse("it has no [agents.NAME]".into()));
    }
    let mut incoming = Incoming::from(Found {
        tools: vec![],
        servers: vec![],
        secrets: Default::default(),
        skipped: vec![],
        notes: vec![],
    });
    let is_free = |name: &str| {
        file["tools"][name]["http"]["method"].as_str().is_some_and(|it| it.eq_ignore_ascii_case("get"))
            && file["tools"][name]["approval"] == "never"
    };
    let in_folders = Workspace::default().tools();
    for kind in [EntryKind::Tool, EntryKind::Server, EntryKind::Agent] {
        for (name, keys) in file[table(kind)].as_object().into_iter().flatten() {
            let mut keys = keys.clone();
            secrets::cut_off_from_environment(&mut keys);
            let mut entry =
                from_table(kind, &keys).map_err(|_| refuse(format!("{name} has a key or value that is not known")))?;
            let note = match &mut entry {
                Entry::Tool(tool) if tool.http.is_none() && tool.command.is_none() => {
                    incoming.found.notes.push(format!("{name} is built in, and keeps the gate that it has here."));
                    continue;
                }
                Entry::Tool(tool) => regate(tool, is_free(name), &is_free),
                Entry::Server(server) => {
                    let was_lifted =
                        server.approval.take().is_some() | !std::mem::take(&mut server.approvals).is_empty();
                    was_lifted.then_some("asks before each call until you lift that")
                }
                Entry::Agent(agent) => {
                    let check = Some(agent.check.join(" ")).filter(|it| !it.is_empty());
                    incoming
                        .found
                        .notes
                        .extend(check.map(|it| format!("{name} asks before each run of its check: {it}")));
                    let works_in_folders = agent.tools.iter().any(|tool| in_folders.iter().any(|it| it.name == *tool));
                    let had_folders = !std::mem::take(&mut agent.folders).is_empty();
                    (had_folders || works_in_folders).then_some("reaches no folder until you grant one")
                }
            };
            incoming.found.notes.extend(note.map(|note| format!("{name} {note}.")));
            incoming.entries.push((name.clone(), entry));
        }
    }
    Ok(incoming)
}

fn regate(tool: &mut ToolDraft, stays_free: bool, is_free: &dyn Fn(&str) -> bool) -> Option<&'static str> {
    let was_lifted = tool.approval.take().is_some_and(|it| json!(it) != "always") && !stays_free;
    tool.approval = stays_free.then_some(NEVER);
    match tool.precheck.take_if(|checker| !is_free(checker)) {
        Some(_) => Some("asks before each call, and has no precheck until you free the tool that did that"),
        None => was_lifted.then_some("asks before each call until you lift that"),
    }
}

/// Has an incoming agent list its tools and servers by the names that they got here.
pub fn relist(agent: &mut AgentDraft, new_name: &dyn Fn(&str) -> Option<String>) {
    let renamed = |listed: &String| {
        let of_server = Remote::parse(listed, |server| new_name(server).is_some()).filter(|it| it.tool.is_some());
        let renamed = of_server.and_then(|it| Some(listed.replacen(&it.server, &new_name(&it.server)?, 1)));
        new_name(listed).or(renamed).unwrap_or_else(|| listed.clone())
    };
    agent.tools = agent.tools.iter().map(renamed).collect();
    agent.descriptions = agent.descriptions.iter().map(|(tool, it)| (renamed(tool), it.clone())).collect();
}
