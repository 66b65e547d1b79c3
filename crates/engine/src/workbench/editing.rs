//! The editors of tools, servers and agents.

use std::collections::BTreeSet;

use countersign_credentials::{Place, replace};
use countersign_imports::each_setting;
use countersign_tools::{Rule, SecretSource, parse_arguments};
use countersign_types::view::{
    Entry, EntryFault, EntryKind, Exported, MissingSecret, Named, Saved, SecretValues, SettingDraft, ToolFromCurl,
};
use countersign_types::{ErrorCode, Result, ToolKind};
use serde_json::{Value, json};

use super::Workbench;
use crate::config::{Edit, Remote};
use crate::entries::secrets::{self, Use};
use crate::entries::{address_of, export, from_table, kind_of, table, to_table, unused_name};
use crate::secrets::{REDACTED, secret_variable};
use crate::team::tool_name;
use crate::toolbox::rule_slips;

impl Workbench {
    /// A secret that was written out in the file comes back as `[redacted]`, and must be entered again to save.
    /// An address is kept as it is in the file unless it is changed, since it cannot name a secret.
    pub fn entry(&self, kind: EntryKind, name: &str) -> Result<Entry> {
        let needs_no_entry = kind == EntryKind::Tool && self.context.config()?.may_have_tool(name);
        match self.context.config_file.as_json()?[table(kind)].get(name) {
            Some(keys) => self.without_secrets(from_table(kind, keys)?),
            None if needs_no_entry => Ok(Entry::Tool(Box::default())),
            None => Err(ErrorCode::NotFound.because(format!("There is nothing named {name:?}."))),
        }
    }

    /// What saving would refuse, if anything.
    pub fn check_entry(&self, name: &str, entry: &Entry, is_new: bool) -> Result<Option<EntryFault>> {
        match self.with_saved_address(name, entry.clone()).and_then(|it| self.change_for(name, &it, is_new)) {
            Ok(change) => self.context.config_file.try_out(change, &|config| rule_slips(config, &self.context.servers)),
            Err(error) if error.code == ErrorCode::Config => Err(error),
            Err(error) => Ok(Some(EntryFault { key: String::new(), message: error.message })),
        }
    }

    /// Whether `rule` is true for these arguments. The error says why it is no rule, or is neither true nor false.
    pub fn try_rule(&self, rule: &str, arguments: &str) -> Result<bool> {
        let holds =
            Rule::try_from(rule.to_owned()).and_then(|rule| rule.holds_for(&parse_arguments(arguments)?.into()));
        holds.map_err(|why| ErrorCode::Usage.because(why))
    }

    pub fn tool_from_curl(&self, command: &str) -> Result<ToolFromCurl> {
        countersign_imports::curl(command)
    }

    /// `values` are for the secrets that it names. One that is left out keeps the value that it has.
    /// A credential that was typed as plain text becomes a secret too.
    pub async fn save_entry(
        &self,
        name: &str,
        mut entry: Entry,
        is_new: bool,
        mut values: SecretValues,
    ) -> Result<Saved> {
        if is_new {
            self.give_secrets_their_own_names([&mut entry], &mut values, None)?;
        }
        let mut entry = self.with_saved_address(name, entry)?;
        let before = self.context.config_file.as_json()?;
        // A value that is shown as redacted must be refused, and not become a secret.
        drop(self.change_for(name, &entry, is_new)?);
        let used = secrets::all_uses(&before).into_iter().map(|(name, _)| name);
        let taken: Vec<_> = used.chain(values.keys().cloned()).map(|it| it.to_uppercase()).collect();
        let saved_text = before[table(kind_of(&entry))][name].to_string();
        let is_saved = |text: &str| saved_text.contains(&json!(text).to_string());
        values.extend(countersign_imports::take_typed_secrets(name, &mut entry, &taken, &is_saved));
        self.edit_config(self.change_for(name, &entry, is_new)?)?;
        let saved = self.settle_secrets(&before, &[(name.into(), entry)], &values).await?;
        if !values.is_empty() {
            // A running server still has the old values.
            self.context.servers.forget(name);
        }
        Ok(saved)
    }

    /// Also takes it from the agents that have it, and its secrets from the keychain. A built-in tool gets its own gate back.
    pub async fn remove_entry(&self, kind: EntryKind, name: &str) -> Result<()> {
        let before = self.context.config_file.as_json()?;
        let runs_its_own = |tool: &str| ["http", "command"].iter().any(|way| before["tools"][tool].get(way).is_some());
        let links = [ToolKind::Delegate, ToolKind::Handoff].map(|link| tool_name(link, name));
        let is_gone = |key: &str, listed: &str| match kind {
            EntryKind::Tool => key == "tools" && listed == name && runs_its_own(name),
            EntryKind::Server => key == "tools" && Remote::parse(listed, |server| server == name).is_some(),
            EntryKind::Agent => key != "tools" && listed == name,
        };
        self.edit_config(|config| {
            for (agent, keys) in before["agents"].as_object().into_iter().flatten() {
                let described = keys["descriptions"].as_object().into_iter().flat_map(|it| it.keys());
                for tool in
                    described.filter(|it| is_gone("tools", it) || (kind == EntryKind::Agent && links.contains(it)))
                {
                    config.remove(&["agents", agent, "descriptions"], tool);
                }
                for key in ["tools", "delegates", "handoffs"] {
                    let listed = keys[key].as_array().into_iter().flatten().filter_map(Value::as_str);
                    let (gone, kept): (Vec<_>, Vec<_>) = listed.partition(|it| is_gone(key, it));
                    if !gone.is_empty() {
                        config.set(&["agents", agent], key, kept);
                    }
                }
            }
            config.remove(&[table(kind)], name);
            if kind == EntryKind::Server {
                let tools = before["tools"].as_object().into_iter().flat_map(|it| it.keys());
                tools
                    .filter(|it| is_gone("tools", it) && !runs_its_own(it))
                    .for_each(|it| config.remove(&["tools"], it));
            }
            links
                .iter()
                .filter(|it| kind == EntryKind::Agent && !runs_its_own(it))
                .for_each(|gate| config.remove(&["tools"], gate));
            Ok(())
        })?;
        self.settle_secrets(&before, &[], &SecretValues::new()).await.map(drop)
    }

    /// Each with the first of `owners` that would send it to one place. May wait for the keychain to be unlocked.
    pub async fn missing_secrets(&self, owners: &[Named]) -> Result<Vec<(Named, MissingSecret)>> {
        let (file, mut seen, mut missing) = (self.context.config_file.as_json()?, BTreeSet::new(), vec![]);
        for owner in owners {
            let mut uses = secrets::uses(&file[table(owner.kind)][&owner.name]);
            uses.retain(|it| seen.insert(it.clone()));
            missing.extend(self.missing(uses).await.into_iter().map(|it| (owner.clone(), it)));
        }
        Ok(missing)
    }

    /// Saves a secret for each place that the config now sends it to, and returns those.
    pub async fn save_secret(&self, name: &str, value: &str) -> Result<Vec<String>> {
        let uses = secrets::all_uses(&self.context.config_file.as_json()?);
        let scopes: Vec<_> = uses.into_iter().filter(|(used, _)| used == name).map(|(_, scope)| scope).collect();
        for scope in &scopes {
            self.context.named_secrets.save(name, scope, value).await?;
        }
        let unused =
            || ErrorCode::Usage.because("The config names no such secret. Write { secret = \"NAME\" } there first.");
        Some(scopes).filter(|it| !it.is_empty()).ok_or_else(unused)
    }

    /// The agent with its tools and servers, as one file without secrets.
    pub fn export_agent(&self, name: &str) -> Result<String> {
        let config = self.context.config()?;
        export::export(&self.context.config_file.as_json()?, &config, name, &self.context.secrets.redactor())
    }

    pub fn save_agent_export(&self, name: &str) -> Result<Exported> {
        let text = self.export_agent(name)?;
        let stem = name.replace(|it: char| !it.is_alphanumeric(), "-");
        self.save_download(&stem, ".agent.toml", |file, failed| {
            file.write_all(text.as_bytes()).map(|()| 1).map_err(failed)
        })
    }

    fn without_secrets(&self, mut entry: Entry) -> Result<Entry> {
        let hide = |place: Place, text: &mut String| *text = replace(text, place.find(text), REDACTED);
        each_setting(&mut entry, &mut |_, place, setting| {
            if let SettingDraft::Text(text) = setting {
                hide(place, text);
            }
        });
        address_of(&mut entry).into_iter().for_each(|url| hide(Place::Text, url));
        from_table(kind_of(&entry), &self.context.secrets.redactor().data(to_table(&entry))?)
    }

    /// Puts the key back into an address that is still as the editor got it.
    fn with_saved_address(&self, name: &str, mut entry: Entry) -> Result<Entry> {
        let kind = kind_of(&entry);
        if let Some(address) = address_of(&mut entry).filter(|it| it.contains(REDACTED))
            && let Some(keys) = self.context.config_file.as_json()?[table(kind)].get(name)
        {
            let mut saved = from_table(kind, keys)?;
            if address_of(&mut self.without_secrets(saved.clone())?).is_some_and(|shown| shown == address) {
                *address = address_of(&mut saved).cloned().unwrap_or_default();
            }
        }
        Ok(entry)
    }

    fn change_for(
        &self,
        name: &str,
        entry: &Entry,
        is_new: bool,
    ) -> Result<impl FnOnce(&mut Edit) -> Result<()> + use<>> {
        let (kind, keys, name) = (kind_of(entry), to_table(entry), name.to_owned());
        self.context.config()?;
        let old =
            self.context.config_file.as_json()?[table(kind)].get(&name).map(|it| from_table(kind, it)).transpose()?;
        let refuse = |why: String| Err(ErrorCode::Usage.because(why));
        if name.trim().is_empty() || name.trim() != name || name.len() > 64 || name.contains(char::is_control) {
            return refuse("It needs a name of up to 64 characters, with no space around it.".into());
        } else if is_new && (old.is_some() || (kind == EntryKind::Tool && self.context.config_file.is_built_in(&name)))
        {
            return refuse(format!("The name {name} is taken."));
        } else if keys.to_string().contains(REDACTED) {
            return refuse(format!(
                "A value that was written out in config.toml is shown as {REDACTED}. Enter it again, as a secret."
            ));
        }
        let old = old.map_or(json!({}), |it| to_table(&it));
        Ok(move |config: &mut Edit| {
            config.put(&[table(kind), &name], &old, &keys);
            Ok(())
        })
    }

    /// Keeps a newcomer from overwriting a secret that another entry has. With `unreadable`, it cannot read one
    /// either, nor one of those names in capitals.
    pub(super) fn give_secrets_their_own_names<'a>(
        &self,
        entries: impl IntoIterator<Item = &'a mut Entry>,
        values: &mut SecretValues,
        unreadable: Option<Vec<String>>,
    ) -> Result<()> {
        let all = unreadable.is_some();
        let used: Vec<_> = secrets::all_uses(&self.context.config_file.as_json()?)
            .into_iter()
            .map(|(name, _)| name.to_uppercase())
            .chain(unreadable.into_iter().flatten())
            .collect();
        let given = std::mem::take(values);
        let own_name = |name: &str| {
            if all || given.contains_key(name) {
                unused_name(name, |it| used.contains(&it.to_uppercase()))
            } else {
                name.into()
            }
        };
        for entry in entries {
            let mut keys = to_table(entry);
            secrets::rename(&mut keys, &own_name);
            *entry = from_table(kind_of(entry), &keys)?;
        }
        *values = given.iter().map(|(name, value)| (own_name(name), value.clone())).collect();
        Ok(())
    }

    /// After an edit: saves the new values, drops those that nothing names any more, and says which are still missing.
    pub(super) async fn settle_secrets(
        &self,
        before: &Value,
        entries: &[(String, Entry)],
        values: &SecretValues,
    ) -> Result<Saved> {
        let added = entries.iter().map(|(name, entry)| Named { kind: kind_of(entry), name: name.clone() }).collect();
        let (mut notes, uses): (_, std::collections::BTreeSet<_>) =
            (vec![], entries.iter().flat_map(|(_, it)| secrets::uses(&to_table(it))).collect());
        for (name, scope) in &uses {
            if let Some(value) = values.get(name) {
                notes
                    .extend(self.context.named_secrets.save(name, scope, value).await.err().map(|error| error.message));
            }
        }
        for (name, scope) in
            secrets::all_uses(before).difference(&secrets::all_uses(&self.context.config_file.as_json()?))
        {
            self.context.named_secrets.discard(name, scope).await;
        }
        notes.dedup();
        Ok(Saved { added, notes, missing_secrets: self.missing(uses).await })
    }

    async fn missing(&self, uses: impl IntoIterator<Item = Use>) -> Vec<MissingSecret> {
        let mut missing = vec![];
        for (name, scope) in uses {
            if self.context.named_secrets.secret(&name, &scope).await.is_err() {
                missing.push(MissingSecret { variable: secret_variable(&name), name });
            }
        }
        missing.dedup();
        missing
    }
}
