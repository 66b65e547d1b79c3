//! What an import brings, and the helpers that its steps share.

use countersign_config::to_table;
use countersign_imports::Found;
use countersign_types::{Entry, EntryKind, ToolEntry, split_server_tool};
use serde_json::{Value, json};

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

/// The `SERVER` of `SERVER__TOOL`. Any other name stays as it is.
pub fn server_of(name: &str) -> &str {
    split_server_tool(name).map_or(name, |(server, _)| server)
}

/// Reads an entry from its keys and values.
pub fn from_table(kind: EntryKind, table: &Value) -> Option<Entry> {
    serde_json::from_value(json!({"type": kind, "entry": table})).ok()
}

/// Only the keys of a tool's entry that make its policy stricter.
pub fn restrictions(tool: &ToolEntry) -> ToolEntry {
    let ToolEntry { approval, deny, identity, precheck, untrusted, .. } = tool.clone();
    ToolEntry { approval, deny, identity, precheck, untrusted: untrusted.filter(|it| *it), ..ToolEntry::default() }
}

/// Writes a tool's restrictions as the config would have them.
pub fn restrictions_in_words(tool: &ToolEntry) -> String {
    let table = to_table(&Entry::Tool(restrictions(tool).into()));
    let keys = table.as_object().into_iter().flatten();
    keys.map(|(key, value)| format!("{key} = {value}")).collect::<Vec<_>>().join(", ")
}
