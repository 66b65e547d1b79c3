//! Each change to the config goes through here, so that each is checked, announced and audited.

use std::sync::Arc;

use countersign_config::{ConfigFile, Edit};
use countersign_protocol::{EntryError, Update};
use countersign_runtime::toolbox::{ServerPool, rule_errors};
use countersign_runtime::{PolicyLog, Updates};
use countersign_types::{Actor, Entry, ErrorCode, Result};

#[derive(Clone)]
pub struct ConfigEditor {
    pub config: Arc<ConfigFile>,
    pub policy_log: Arc<PolicyLog>,
    pub servers: Arc<ServerPool>,
    pub updates: Arc<Updates>,
}

impl ConfigEditor {
    pub fn edit(&self, actor: &Actor, change: impl FnOnce(&mut Edit) -> Result<()>) -> Result<()> {
        // Earlier changes to the file are audited first, so that they are not recorded under this person's name.
        self.policy_log.record_changes(&self.config.current()?, None)?;
        self.config.edit(change, &|config| rule_errors(config, &self.servers))?;
        self.updates.send(Update::Config);
        self.policy_log.record_changes(&self.config.current()?, Some(actor))
    }

    /// Says what is wrong with a change to one entry, if anything is. Nothing is written.
    pub fn try_out(&self, change: impl FnOnce(&mut Edit) -> Result<()>) -> Result<Option<EntryError>> {
        self.config.try_out(change, &|config| rule_errors(config, &self.servers))
    }

    /// Adds all of `entries`, or none if a name has been taken in the meantime. `verb` completes "Nothing was …".
    pub fn add_all(&self, actor: &Actor, entries: &[(String, Entry)], verb: &str) -> Result<()> {
        self.edit(actor, |file| {
            for (name, entry) in entries {
                if file.has(&[entry.kind().table()], name) {
                    let why = format!("Nothing was {verb}: {name} was added in the meantime.");
                    return Err(ErrorCode::Conflict.because(why));
                }
                file.put(name, None, entry);
            }
            Ok(())
        })
    }
}
