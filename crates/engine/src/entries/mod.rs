//! Tools, servers and agents as data that editors, imports and exports pass around.

pub mod bundle;
pub mod elsewhere;
pub mod export;
pub mod fitting;
pub mod secrets;
pub mod shown;

use countersign_imports::Found;
use countersign_types::view::{ApprovalDraft, ApprovalWord, Entry, EntryKind};
use countersign_types::{ErrorCode, Result};
use serde_json::{Value, json};

pub const NEVER: ApprovalDraft = ApprovalDraft::Word(ApprovalWord::Never);

/// Whatever a file says, it is one of these.
#[derive(Clone, Default)]
pub struct Incoming {
    pub entries: Vec<(String, Entry)>,
    pub found: Found,
    /// Notes on single entries, until it is known what those are called here.
    pub remarks: Vec<Remark>,
}

/// An entry by the file's name for it, and the words that follow its name.
pub type Remark = (EntryKind, String, String);

impl From<Found> for Incoming {
    fn from(mut found: Found) -> Self {
        let mut remarks = vec![];
        for (name, _) in &found.servers {
            let start = format!("{name}: ");
            let own = found.notes.extract_if(.., |it| it.starts_with(&start));
            remarks.extend(own.map(|it| (EntryKind::Server, name.clone(), it[name.len()..].to_owned())));
        }
        let tools = std::mem::take(&mut found.tools).into_iter().map(|(name, it)| (name, Entry::Tool(it.into())));
        let servers = std::mem::take(&mut found.servers).into_iter().map(|(name, it)| (name, Entry::Server(it)));
        Self { entries: tools.chain(servers).collect(), found, remarks }
    }
}

/// `name`, or else the first of `name_2`, `name_3` and so on that is free.
pub fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    // Short enough for the number to survive in the name of a tool that hands off to an agent.
    let stem = &name[..name.floor_char_boundary(48)];
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|it| !is_taken(it)).unwrap_or_default()
}

pub fn address_of(entry: &mut Entry) -> Option<&mut String> {
    match entry {
        Entry::Tool(tool) => tool.http.as_mut().map(|it| &mut it.url),
        Entry::Server(server) => server.url.as_mut(),
        Entry::Agent(_) => None,
    }
}

/// Whether a `[tools.NAME]` sets the gate of a tool that is defined elsewhere.
pub fn is_gate_only(keys: &Value) -> bool {
    keys["http"].is_null() && keys["command"].is_null()
}

/// The `SERVER` of `SERVER__TOOL`. Any other name stays as it is.
pub fn server_of(listed: &str) -> &str {
    listed.split_once("__").map_or(listed, |(server, _)| server)
}

/// Each `[tools.SERVER__TOOL]` of one server.
pub fn gates_of_server<'a>(file: &'a Value, server: &str) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
    let prefix = format!("{server}__");
    let tools = file["tools"].as_object().into_iter().flatten().map(|(name, keys)| (name.as_str(), keys));
    tools.filter(move |(name, keys)| name.starts_with(&prefix) && is_gate_only(keys))
}

pub fn table(kind: EntryKind) -> &'static str {
    match kind {
        EntryKind::Tool => "tools",
        EntryKind::Server => "mcp",
        EntryKind::Agent => "agents",
    }
}

pub fn kind_of(entry: &Entry) -> EntryKind {
    match entry {
        Entry::Tool(_) => EntryKind::Tool,
        Entry::Server(_) => EntryKind::Server,
        Entry::Agent(_) => EntryKind::Agent,
    }
}

pub fn from_table(kind: EntryKind, table: &Value) -> Result<Entry> {
    let unreadable = |_| ErrorCode::Usage.because("An entry has a key or a value that Countersign does not know.");
    serde_json::from_value(json!({"type": kind, "draft": table})).map_err(unreadable)
}

/// The entry's keys as the file would have them, without those that are unset.
pub fn to_table(entry: &Entry) -> Value {
    let mut table = json!(entry)["draft"].take();
    prune(&mut table);
    table
}

fn prune(value: &mut Value) {
    match value {
        Value::Object(object) => object.retain(|key, it| {
            prune(it);
            // An empty `identity` means something: every call is a duplicate.
            !(it.is_null() || *it == json!({}) || (*it == json!([]) && key != "identity"))
        }),
        Value::Number(number) if number.as_f64().is_some_and(|it| it.fract() == 0.0 && it.abs() < 1e9) => {
            *value = json!(number.as_f64().map(|it| it as i64));
        }
        _ => {}
    }
}
