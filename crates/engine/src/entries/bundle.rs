//! Reads an exported agent. Someone else's file lifts no gate, reads no variable and is granted no folder.

use countersign_builtins::Workspace;
use countersign_types::view::{AgentDraft, ApprovalDraft, ApprovalWord, Entry, EntryKind, ServerDraft, ToolDraft};
use countersign_types::{Error, ErrorCode, Result};
use serde_json::Value;
use toml_edit::DocumentMut;

use super::export::PLACEHOLDER;
use super::{Incoming, NEVER, address_of, from_table, is_gate_only, secrets, table, to_table};

const ALWAYS: ApprovalDraft = ApprovalDraft::Word(ApprovalWord::Always);
const ASKS_AGAIN: &str = "asks before each call until you lift that";

/// `can_check_here` says whether a tool that the file only names is a built-in one that can be a precheck.
pub fn read(text: &str, can_check_here: &dyn Fn(&str) -> bool) -> Result<Incoming> {
    let file = parse(text)?;
    let is_free = |name: &str| {
        let tool = &file["tools"][name];
        tool["http"]["method"].as_str().is_some_and(|it| it.eq_ignore_ascii_case("get")) && tool["approval"] == "never"
    };
    let can_check = |name: &str| is_free(name) || (file["tools"].get(name).is_none() && can_check_here(name));
    let mut incoming = Incoming::default();
    for kind in [EntryKind::Tool, EntryKind::Server, EntryKind::Agent] {
        for (name, keys) in file[table(kind)].as_object().into_iter().flatten() {
            let unknown = |_| refusal(&format!("{name} has a key or value that is not known"));
            // Read and written once, each variable has the one spelling that is looked for.
            let mut keys = to_table(&from_table(kind, keys).map_err(unknown)?);
            secrets::cut_off_from_environment(&mut keys);
            let mut entry = from_table(kind, &keys).map_err(unknown)?;
            let note = match &mut entry {
                Entry::Tool(tool) if is_free(name) => drop_precheck(tool, &can_check),
                Entry::Tool(tool) => {
                    let lifted = restore_gate(&mut tool.approval).filter(|_| !is_gate_only(&keys));
                    drop_precheck(tool, &can_check).or(lifted)
                }
                Entry::Server(server) => restore_gates(server),
                Entry::Agent(agent) => drop_folders(agent),
            };
            incoming.remarks.extend(note.map(|note| (kind, name.clone(), format!(" {note}."))));
            if address_of(&mut entry).is_some_and(|it| it.contains(PLACEHOLDER)) {
                let note = format!(" came without the key in its address. Put yours in place of {PLACEHOLDER}.");
                incoming.remarks.push((kind, name.clone(), note));
            }
            incoming.entries.push((name.clone(), entry));
        }
    }
    Ok(incoming)
}

fn refusal(why: &str) -> Error {
    ErrorCode::Usage.because(format!("This is not an exported agent: {why}."))
}

fn parse(text: &str) -> Result<Value> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        let before = text.bytes().take(error.span().map_or(0, |it| it.start));
        refusal(&format!("line {} is not TOML", before.filter(|it| *it == b'\n').count() + 1))
    })?;
    let file: Value = toml_edit::de::from_document(document).map_err(|error| refusal(error.message()))?;
    if file["agents"].as_object().is_none_or(|it| it.is_empty()) {
        return Err(refusal("it has no [agents.NAME]"));
    }
    Ok(file)
}

/// A rule becomes `always` and not the default, since a built-in tool may be free by default.
fn restore_gate(approval: &mut Option<ApprovalDraft>) -> Option<&'static str> {
    let old = approval.take()?;
    if old != NEVER {
        *approval = Some(ALWAYS);
    }
    (old != ALWAYS).then_some(ASKS_AGAIN)
}

/// A tool that always asks keeps doing so when the user lifts the server's gate.
fn restore_gates(server: &mut ServerDraft) -> Option<&'static str> {
    let was_lifted = server.approval.iter().chain(server.approvals.values()).any(|it| *it != ALWAYS);
    server.approval = None;
    server.approvals.retain(|_, it| *it != NEVER);
    server.approvals.values_mut().for_each(|it| *it = ALWAYS);
    was_lifted.then_some(ASKS_AGAIN)
}

/// A precheck runs unasked. A tool that loses its precheck asks a person instead.
fn drop_precheck(tool: &mut ToolDraft, can_check: &dyn Fn(&str) -> bool) -> Option<&'static str> {
    tool.precheck.take_if(|checker| !can_check(checker))?;
    tool.approval = Some(ALWAYS);
    Some("asks before each call, and has no precheck until you free the tool that did that")
}

fn drop_folders(agent: &mut AgentDraft) -> Option<&'static str> {
    let works_in_folders = Workspace::default().tools().iter().any(|it| agent.tools.contains(&it.name));
    let had_folders = !std::mem::take(&mut agent.folders).is_empty();
    (had_folders || works_in_folders).then_some("reaches no folder until you grant one")
}
