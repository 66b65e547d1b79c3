//! Brings in servers, operations and agents. Nothing that is here is ever replaced.

use std::collections::{BTreeSet, HashSet};

use countersign_store::file_error;
use countersign_tools::SecretSource;
use countersign_types::view::{Entry, EntryKind, Import, ImportItem, ImportPreview, Saved};
use countersign_types::{ErrorCode, Result, shorten};
use serde_json::json;

use super::Workbench;
use crate::entries::elsewhere::server_lists;
use crate::entries::{Incoming, bundle, fitting, kind_of, secrets, shown, table, to_table, unused_name};

impl Workbench {
    /// The programs on this computer whose lists of MCP servers can be imported.
    pub fn server_lists(&self) -> Vec<String> {
        server_lists().into_iter().map(|(app, _)| app.into()).collect()
    }

    pub async fn preview_import(&self, source: &Import) -> Result<ImportPreview> {
        let Incoming { mut entries, found, .. } = self.read_import(source).await?;
        if matches!(source, Import::Agent { .. }) {
            // An agent is imported whole, so no program may be out of sight at the end of a long list.
            entries.sort_by_cached_key(|(_, entry)| shown::program(entry, &found.secrets).is_none());
        }
        let config = self.context.config()?;
        let items = entries.iter().map(|(name, entry)| shown::item(name, entry, &found.secrets, &config));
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
        Ok(ImportPreview { items: items.chain(skipped).collect(), notes: found.notes })
    }

    /// `chosen` are names from the preview, or the file's own. Without it, all is imported that can be.
    pub async fn import(&self, source: &Import, chosen: Option<&[String]>) -> Result<Saved> {
        let Incoming { mut entries, mut found, .. } = self.read_import(source).await?;
        if let Some(chosen) = chosen {
            let wanted =
                chosen.iter().map(|name| choose(name, &entries, &found.skipped)).collect::<Result<HashSet<_>>>()?;
            entries.retain(|(name, _)| wanted.contains(name));
        }
        let is_agent = matches!(source, Import::Agent { .. });
        // One's own list or document may well find its secrets set beforehand. Someone else's agent must not.
        let with_values = if is_agent { self.secrets_with_values(&entries).await } else { vec![] };
        self.give_secrets_their_own_names(
            entries.iter_mut().map(|(_, entry)| entry),
            &mut found.secrets,
            Some(with_values),
        )?;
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
        let runs = entries.iter().filter_map(|(name, it)| shown::what_it_runs(name, it, &found.secrets, is_agent));
        Ok(Saved { notes: runs.chain(skipped).chain(found.notes).chain(saved.notes).collect(), ..saved })
    }

    /// The names that would hand `entries` a value of the user's, from the environment or the keychain. A secret may
    /// get a number, so those names are tried too.
    async fn secrets_with_values(&self, entries: &[(String, Entry)]) -> Vec<String> {
        let file = self.context.config_file.as_json().unwrap_or_default();
        let uses: BTreeSet<_> = entries.iter().flat_map(|(_, it)| secrets::uses(&to_table(it))).collect();
        let mut taken: Vec<_> = secrets::all_uses(&file).into_iter().map(|(name, _)| name.to_uppercase()).collect();
        // A name that one secret cannot have moves the others on, so all are asked again.
        'again: loop {
            for (name, scope) in &uses {
                let own = unused_name(name, |it| taken.contains(&it.to_uppercase()));
                if self.context.named_secrets.secret(&own, scope).await.is_ok() {
                    taken.push(own.to_uppercase());
                    continue 'again;
                }
            }
            return taken;
        }
    }

    /// With the names that its entries would get here.
    async fn read_import(&self, source: &Import) -> Result<Incoming> {
        // A large document takes seconds.
        let (bench, source) = (self.clone(), source.clone());
        let read = tokio::task::spawn_blocking(move || bench.read_and_name(&source)).await;
        read.unwrap_or_else(|_| Err(ErrorCode::Usage.because("The file could not be read.")))
    }

    fn read_and_name(&self, source: &Import) -> Result<Incoming> {
        let (config, file) = (self.context.config()?, self.context.config_file.as_json()?);
        let can_check = |name: &str| {
            file["tools"].get(name).is_none() && config.tools.get(name).is_some_and(|tool| !tool.is_gated())
        };
        let offered = match source {
            Import::Mcp { text } => countersign_imports::mcp_servers(text)?.into(),
            Import::McpOf { app } => {
                let list = server_lists().into_iter().find(|(it, _)| it == app);
                let (_, path) =
                    list.ok_or_else(|| ErrorCode::NotFound.because(format!("{app} has no list of servers here.")))?;
                countersign_imports::mcp_servers(&std::fs::read_to_string(&path).map_err(|it| file_error(&path, it))?)?
                    .into()
            }
            Import::Openapi { text, base_url } => countersign_imports::openapi(text, base_url.as_deref())?.into(),
            Import::Agent { text } => bundle::read(text, &can_check)?,
        };
        let remembered: Vec<_> = self.read(|tx| tx.count_by_agent())?.into_iter().map(|(agent, ..)| agent).collect();
        fitting::fit(offered, &config, &file, &remembered)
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
