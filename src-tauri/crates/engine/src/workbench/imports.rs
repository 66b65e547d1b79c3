//! Brings in servers, operations and agents. Nothing that is here is ever replaced.

use std::collections::{BTreeMap, HashSet};

use countersign_store::file_error;
use countersign_types::view::{Entry, EntryKind, Import, ImportItem, ImportPreview, Saved, SettingDraft};
use countersign_types::{ErrorCode, REHEARSAL, Result, shorten};
use serde_json::{Value, json};

use super::Workbench;
use crate::desk::usual_model;
use crate::entries::bundle::{self, Incoming};
use crate::entries::elsewhere::server_lists;
use crate::entries::{NEVER, from_table, kind_of, table, to_table};

const ALREADY_HERE: &str = "It is here already, and its secrets are left as they are.";

impl Workbench {
    /// The programs on this computer whose lists of MCP servers can be imported.
    pub fn server_lists(&self) -> Vec<String> {
        server_lists().into_iter().map(|(app, _)| app.into()).collect()
    }

    pub async fn preview_import(&self, source: &Import) -> Result<ImportPreview> {
        let Incoming { entries, found } = self.read_import(source).await?;
        let kind = if matches!(source, Import::Mcp { .. } | Import::McpOf { .. }) {
            EntryKind::Server
        } else {
            EntryKind::Tool
        };
        let skipped = found.skipped.into_iter().map(|(name, why)| ImportItem {
            kind,
            name,
            description: String::new(),
            target: String::new(),
            gated: true,
            skipped: Some(why),
        });
        Ok(ImportPreview { items: entries.iter().map(item).chain(skipped).collect(), notes: found.notes })
    }

    /// `chosen` are names from the preview, or the file's own. Without it, all is imported that can be.
    pub async fn import(&self, source: &Import, chosen: Option<&[String]>) -> Result<Saved> {
        let Incoming { mut entries, mut found } = self.read_import(source).await?;
        if let Some(chosen) = chosen {
            let wanted =
                chosen.iter().map(|name| choose(name, &entries, &found.skipped)).collect::<Result<HashSet<_>>>()?;
            entries.retain(|(name, _)| wanted.contains(name));
        }
        self.give_secrets_their_own_names(entries.iter_mut().map(|(_, entry)| entry), &mut found.secrets, true)?;
        let before = self.context.config_file.as_json()?;
        self.edit_config(|config| {
            for (name, entry) in &entries {
                if config.has(&[table(kind_of(entry))], name) {
                    return Err(
                        ErrorCode::Conflict.because(format!("Nothing was imported: {name} was added in the meantime."))
                    );
                }
                config.put(&[table(kind_of(entry)), name], &json!({}), &to_table(entry));
            }
            Ok(())
        })?;
        let saved = self.settle_secrets(&before, &entries, &found.secrets).await?;
        let skipped =
            found.skipped.iter().filter(|_| chosen.is_none()).map(|(name, why)| format!("{name} was left out. {why}"));
        Ok(Saved { notes: skipped.chain(found.notes).chain(saved.notes).collect(), ..saved })
    }

    /// With the names that its entries would get here.
    async fn read_import(&self, source: &Import) -> Result<Incoming> {
        // A large document takes seconds.
        let (bench, source) = (self.clone(), source.clone());
        let read = tokio::task::spawn_blocking(move || bench.read_and_name(&source)).await;
        read.unwrap_or_else(|_| Err(ErrorCode::Usage.because("The file could not be read.")))
    }

    fn read_and_name(&self, source: &Import) -> Result<Incoming> {
        let Incoming { entries: offered, mut found } = match source {
            Import::Mcp { text } => countersign_imports::mcp_servers(text)?.into(),
            Import::McpOf { app } => {
                let list = server_lists().into_iter().find(|(it, _)| it == app);
                let (_, path) =
                    list.ok_or_else(|| ErrorCode::NotFound.because(format!("{app} has no list of servers here.")))?;
                countersign_imports::mcp_servers(&std::fs::read_to_string(&path).map_err(|it| file_error(&path, it))?)?
                    .into()
            }
            Import::Openapi { text, base_url } => countersign_imports::openapi(text, base_url.as_deref())?.into(),
            Import::Agent { text } => bundle::read(text)?,
        };
        let (config, file) = (self.context.config()?, self.context.config_file.as_json()?);
        let offered_names: HashSet<_> = offered.iter().map(|(name, _)| name.clone()).collect();
        let (mut names, mut agent_names, mut entries) = (BTreeMap::new(), BTreeMap::new(), vec![]);
        for (name, entry) in offered {
            let kind = kind_of(&entry);
            let is_here = |name: &str| {
                file[table(kind)]
                    .get(name)
                    .and_then(|it| from_table(kind, it).ok())
                    .is_some_and(|it| is_same(&it, &entry))
            };
            let is_taken = |it: &str| match kind {
                EntryKind::Agent => config.agents.contains_key(it),
                _ => config.tools.contains_key(it) || config.servers.contains_key(it),
            };
            let own =
                unused_name(&name, |it| (is_taken(it) && !is_here(it)) || (it != name && offered_names.contains(it)));
            if is_here(&own) {
                found.skipped.push((own.clone(), ALREADY_HERE.into()));
            } else {
                entries.push((own.clone(), entry));
            }
            if kind == EntryKind::Agent { &mut agent_names } else { &mut names }.insert(name, own);
        }
        for (name, entry) in &mut entries {
            match entry {
                Entry::Tool(tool) => {
                    tool.precheck = tool.precheck.take().map(|it| names.get(&it).cloned().unwrap_or(it))
                }
                Entry::Server(_) => {}
                Entry::Agent(agent) => {
                    bundle::relist(agent, &|listed| names.get(listed).cloned());
                    for linked in agent.delegates.iter_mut().chain(&mut agent.handoffs) {
                        // One that is not in the file would be an agent of the user's, with the folders that it has.
                        let absent = || {
                            ErrorCode::Usage
                                .because(format!("{name} names the agent {linked}, which is not in the file."))
                        };
                        *linked = agent_names.get(linked).cloned().ok_or_else(absent)?;
                    }
                    if !config.providers.contains_key(&agent.provider) && agent.provider != REHEARSAL {
                        ((agent.provider, agent.model), agent.web_search) = (usual_model(&config), None);
                        found.notes.push(format!(
                            "{name} uses {} here, since its own provider is not set up.",
                            agent.provider
                        ));
                    }
                }
            }
        }
        Ok(Incoming { entries, found })
    }
}

/// The entry that `name` means. The file's own name for one may have been made legal, and numbered.
fn choose(name: &str, entries: &[(String, Entry)], skipped: &[(String, String)]) -> Result<String> {
    let bare = |name: &str| name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase();
    let unnumbered = |name: &str| name.rsplit_once('_').filter(|it| it.1.parse::<u32>().is_ok()).map(|it| bare(it.0));
    let all =
        || entries.iter().map(|(name, _)| (name, None)).chain(skipped.iter().map(|(name, why)| (name, Some(why))));
    let found = (all().find(|(it, _)| *it == name))
        .or_else(|| all().find(|(it, _)| bare(it) == bare(name)))
        .or_else(|| all().find(|(it, _)| unnumbered(it) == Some(bare(name))));
    let why = match found {
        Some((own, None)) => return Ok(own.clone()),
        Some((_, Some(why))) => format!("{name} is left out. {why}"),
        None => format!(
            "There is no {name:?}. There are: {}",
            shorten(&entries.iter().map(|it| &*it.0).collect::<Vec<_>>().join(", "), 1000)
        ),
    };
    Err(ErrorCode::Usage.because(format!("Nothing was imported. {why}")))
}

/// `name`, or else the first of `name_2`, `name_3` and so on that is free.
pub fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{}_{number}", &name[..name.floor_char_boundary(60)]));
    std::iter::once(name.to_owned()).chain(numbered).find(|it| !is_taken(it)).unwrap_or_default()
}

/// Whether two entries do the same, whatever their gates and the names of their secrets.
fn is_same(one: &Entry, other: &Entry) -> bool {
    let essence = |entry: &Entry| {
        let mut keys = to_table(entry);
        crate::entries::secrets::cut_off_from_environment(&mut keys);
        crate::entries::secrets::rename(&mut keys, &|_| String::new());
        let schema: Option<Value> = keys["parameters"].as_str().and_then(|it| serde_json::from_str(it).ok());
        (
            [
                "http",
                "command",
                "url",
                "env",
                "headers",
                "instructions",
                "tools",
                "delegates",
                "handoffs",
                "check",
                "output_schema",
            ]
            .map(|key| keys[key].clone()),
            schema,
        )
    };
    essence(one) == essence(other)
}

fn item((name, entry): &(String, Entry)) -> ImportItem {
    let line = |command: &Option<Vec<SettingDraft>>| {
        let word = |it: &SettingDraft| if let SettingDraft::Text(text) = it { text.clone() } else { "[secret]".into() };
        command.iter().flatten().map(word).collect::<Vec<_>>().join(" ")
    };
    let (description, target, gated) = match entry {
        Entry::Tool(tool) => {
            let target =
                tool.http.as_ref().map_or_else(|| line(&tool.command), |http| format!("{} {}", http.method, http.url));
            (tool.description.clone(), target, tool.approval != Some(NEVER))
        }
        Entry::Server(server) => (None, server.url.clone().unwrap_or_else(|| line(&server.command)), true),
        Entry::Agent(agent) => (agent.instructions.clone(), agent.tools.join(", "), true),
    };
    let description = shorten(&description.unwrap_or_default(), 300).into();
    ImportItem { kind: kind_of(entry), name: name.clone(), description, target, gated, skipped: None }
}
