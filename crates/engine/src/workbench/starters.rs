//! The starter that is more than one agent.

use std::path::Path;

use countersign_types::view::{AgentDraft, Entry, EntryKind, Named, Saved};
use countersign_types::{ErrorCode, Result};
use serde_json::json;

use super::Workbench;
use crate::desk::{coding_team, usual_model};
use crate::entries::to_table;
use crate::entries::unused_name;

impl Workbench {
    /// Adds a lead, which comes first in the result, and its four specialists. `check` is a program and its arguments.
    pub fn add_coding_team(&self, folder: &str, check: &[String]) -> Result<Saved> {
        let (config, folder) = (self.context.config()?, folder.trim());
        let whole =
            folder.strip_prefix("~/").zip(dirs::home_dir()).map_or(folder.into(), |(rest, home)| home.join(rest));
        if !whole.is_absolute() || !Path::is_dir(&whole) {
            return Err(ErrorCode::Usage.because(format!("There is no folder {folder:?}. Give its whole path.")));
        } else if check.first().is_none_or(|program| program.trim().is_empty()) {
            return Err(ErrorCode::Usage.because("Give the command that checks the project, such as npm test."));
        }
        let (provider, model) = usual_model(&config);
        let own_name = |name: &str| unused_name(name, |it| config.agents.contains_key(it));
        let team = coding_team(&AgentDraft { provider, model, ..AgentDraft::default() }, folder, check, own_name);
        self.edit_config(|config| {
            for (name, draft) in &team {
                if config.has(&["agents"], name) {
                    return Err(
                        ErrorCode::Conflict.because(format!("Nothing was added: {name} was added in the meantime."))
                    );
                }
                config.put(&["agents", name], &json!({}), &to_table(&Entry::Agent(draft.clone())));
            }
            Ok(())
        })?;
        let added = team.into_iter().map(|(name, _)| Named { kind: EntryKind::Agent, name }).collect();
        Ok(Saved { added, notes: vec![], missing_secrets: vec![] })
    }
}
