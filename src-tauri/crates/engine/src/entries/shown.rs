//! What a person is shown of an import: all that each entry would run, and none of its keys.

use countersign_credentials::{Place, replace};
use countersign_imports::each_setting;
use countersign_types::shorten;
use countersign_types::view::{Entry, ImportItem, SecretValues, SettingDraft, SettingDrafts};

use super::fitting::guards;
use super::{NEVER, kind_of, server_of, to_table};
use crate::config::Config;

const SECRET: &str = "[secret]";

/// `values` are the secrets that were taken out of the import.
pub fn item(name: &str, entry: &Entry, values: &SecretValues, config: &Config) -> ImportItem {
    let program = program(entry, values);
    let (description, target, gated) = match entry {
        Entry::Tool(tool) => {
            let request = tool.http.as_ref().map(|it| format!("{} {}", it.method, masked(Place::Text, &it.url)));
            match request.or(program) {
                Some(target) => (tool.description.as_deref(), target, tool.approval != Some(NEVER)),
                None => {
                    let asks_anyway = server_of(name) != name || config.tools.get(name).is_some_and(|it| it.is_gated());
                    (Some("Only its gate."), guards(&to_table(entry)), tool.approval.is_some() || asks_anyway)
                }
            }
        }
        Entry::Server(server) => {
            (None, program.or(server.url.as_ref().map(|it| masked(Place::Text, it))).unwrap_or_default(), true)
        }
        Entry::Agent(agent) => {
            let check = program.map(|it| format!(". Its check: {it}")).unwrap_or_default();
            (agent.instructions.as_deref(), agent.tools.join(", ") + &check, true)
        }
    };
    let description = shorten(description.unwrap_or_default(), 300).into();
    ImportItem { kind: kind_of(entry), name: name.into(), description, target, gated, skipped: None }
}

/// For one who has seen no preview: the program that an entry starts, or with `addresses` where it connects unasked.
pub fn what_it_runs(name: &str, entry: &Entry, values: &SecretValues, addresses: bool) -> Option<String> {
    let Some(program) = program(entry, values) else {
        let url = match entry {
            Entry::Tool(tool) if addresses && tool.approval == Some(NEVER) => &tool.http.as_ref()?.url,
            Entry::Server(server) if addresses => server.url.as_ref()?,
            _ => return None,
        };
        return Some(format!("{name} connects without asking to {}", masked(Place::Text, url)));
    };
    Some(match entry {
        Entry::Server(_) => format!("{name} runs on this computer as soon as it is used: {program}"),
        Entry::Tool(_) => format!("{name} runs on this computer when you approve a call: {program}"),
        Entry::Agent(_) => format!("{name} has a check that runs on this computer: {program}"),
    })
}

/// With its environment and its folder, since either can change what a command does.
pub fn program(entry: &Entry, values: &SecretValues) -> Option<String> {
    let mut entry = entry.clone();
    each_setting(&mut entry, &mut |_, place, setting| {
        // A whole script goes to the keychain if it holds a key, and must still be seen.
        let text = match &*setting {
            SettingDraft::Text(text) => masked(place, text),
            SettingDraft::Secret { secret } => match values.get(secret) {
                Some(value) if place.has_secret(value) => masked(place, value),
                _ => SECRET.into(),
            },
            SettingDraft::Env { .. } => return,
        };
        *setting = SettingDraft::Text(text);
    });
    match entry {
        Entry::Tool(tool) => Some(command_line(&tool.command?, &tool.env)),
        Entry::Server(server) => {
            let folder = server.folder.map(|it| format!(" (in {})", quoted(&it))).unwrap_or_default();
            Some(command_line(&server.command?, &server.env) + &folder)
        }
        Entry::Agent(agent) if agent.check.is_empty() => None,
        Entry::Agent(agent) => Some(agent.check.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(" ")),
    }
}

fn command_line(command: &[SettingDraft], env: &SettingDrafts) -> String {
    let word = |setting: &SettingDraft| match setting {
        SettingDraft::Text(text) => quoted(text),
        SettingDraft::Env { env } => format!("${}", quoted(env)),
        SettingDraft::Secret { .. } => SECRET.into(),
    };
    let variables = env.iter().map(|(name, value)| format!("{}={}", quoted(name), word(value)));
    variables.chain(command.iter().map(word)).collect::<Vec<_>>().join(" ")
}

fn quoted(word: &str) -> String {
    if word.is_empty() || word.contains(char::is_whitespace) { format!("{word:?}") } else { word.into() }
}

/// Within a longer text, what a shell would run is shown even if it passes for a key.
fn masked(place: Place, text: &str) -> String {
    let is_code = |part: &str| part.len() < text.len() && ["$(", "`", "|", ";", " "].iter().any(|it| part.contains(it));
    replace(text, place.find(text).into_iter().filter(|it| !is_code(&text[it.clone()])), SECRET)
}
