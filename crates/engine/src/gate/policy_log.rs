//! Writes each change to a tool's policy in the audit log, whether it was made in the window or in the file.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};

use countersign_store::{Durability, Tx};
use countersign_tools::Gate;
use countersign_types::{AuditEntry, AuditFact, Result, Signer};

use crate::config::Config;
use crate::context::Context;
use crate::{lock, now};

/// Remembers the config that this process has last compared with the stored policies.
#[derive(Default)]
pub struct PolicyLog(Mutex<Weak<Config>>);

impl PolicyLog {
    /// `by` is who has just changed the config, if that is known. The first config that a home sees is no change.
    pub fn notice(&self, context: &Context, config: &Arc<Config>, by: Option<&Signer>) -> Result<()> {
        if context.trial.is_some() || lock(&self.0).ptr_eq(&Arc::downgrade(config)) {
            return Ok(());
        }
        let redactor = context.secrets.redactor();
        let policies: BTreeMap<String, String> = redactor.data(config.policies())?;
        if context.store.read(|tx| tx.policies())?.as_ref() != Some(&policies) {
            context.write(Durability::PowerCut, |tx| {
                if let Some(before) = tx.policies()? {
                    for (subject, before, after) in changes(config, &before, &policies) {
                        log_policy_change(tx, subject, before, &after, by)?;
                    }
                }
                tx.set_policies(&policies)
            })?;
        }
        *lock(&self.0) = Arc::downgrade(config);
        Ok(())
    }
}

fn changes<'a>(
    config: &Config,
    before: &'a BTreeMap<String, String>,
    after: &'a BTreeMap<String, String>,
) -> Vec<(&'a str, Option<&'a str>, String)> {
    let mut changes = vec![];
    for (subject, policy) in after {
        let is_change = match before.get(subject) {
            Some(old) => old != policy,
            // Adding a tool that asks each time, or getting a built-in one, lifts no gate.
            None => config.has_entry_for(subject) && *policy != Gate::Always.to_string(),
        };
        if is_change {
            changes.push((subject.as_str(), before.get(subject).map(String::as_str), policy.clone()));
        }
    }
    for (subject, old) in before.iter().filter(|(subject, _)| !after.contains_key(*subject)) {
        if let Some(policy) = config.policy_of_its_server(subject) {
            changes.push((subject.as_str(), Some(old.as_str()), policy));
        }
    }
    changes
}

pub fn log_policy_change(tx: &Tx, tool: &str, before: Option<&str>, after: &str, by: Option<&Signer>) -> Result<()> {
    tx.add_to_audit(&AuditEntry {
        at: now(),
        session: None,
        call: None,
        tool: tool.into(),
        agents: vec![],
        arguments: String::new(),
        edited_arguments: None,
        fact: AuditFact::PolicyChanged { before: before.map(String::from), after: after.into(), by: by.cloned() },
    })
}
