//! Puts the config's policy on a tool, in the same way for each kind of tool, and says that policy in words.

use std::collections::BTreeMap;
use std::time::Duration;

use countersign_tools::{Gate, Policy, Rule, Tool};

use super::shape::ToolEntry;
use super::{Config, Remote, ServerConfig};

/// What a `[tools.NAME]` entry sets about how its tool's calls are handled. What it leaves out stays as the tool has it.
#[derive(Clone, Default)]
pub struct PolicyEntry {
    pub gate: Option<Gate>,
    pub deny: Option<Rule>,
    /// By name, since a server's tools are known only when it runs.
    pub precheck: Option<String>,
    pub identity: Option<Vec<String>>,
    pub untrusted: Option<bool>,
    pub timeout: Option<Duration>,
}

/// A rule that can never work on its tool.
#[derive(PartialEq)]
pub struct RuleSlip {
    pub tool: String,
    /// `approval` or `deny`.
    pub key: &'static str,
    pub why: String,
}

impl RuleSlip {
    pub fn all_of(tool: &Tool) -> impl Iterator<Item = Self> {
        tool.policy.slips().map(|(key, why)| Self { tool: tool.name.clone(), key, why: why.into() })
    }

    /// Without its full stop.
    pub fn sentence(&self) -> String {
        format!("The {} rule of {} can never work: {}", self.key, self.tool, self.why)
    }
}

impl From<&ToolEntry> for PolicyEntry {
    fn from(entry: &ToolEntry) -> Self {
        Self {
            gate: entry.approval.as_ref().map(|it| it.0.clone()),
            deny: entry.deny.clone(),
            precheck: entry.precheck.clone(),
            identity: entry.identity.clone(),
            untrusted: entry.untrusted,
            timeout: entry.timeout_seconds.as_ref().map(|it| it.0),
        }
    }
}

impl PolicyEntry {
    /// Sets all but the precheck. The error says what is wrong with `identity`.
    pub fn apply_to(&self, tool: Tool) -> Result<Tool, String> {
        if let Some(unknown) = self.identity.iter().flatten().find(|it| !tool.schema.may_take(it)) {
            return Err(format!("{unknown} is not one of the tool's parameters"));
        }
        let (schema, own) = ([&*tool.schema], tool.policy.clone());
        let policy = Policy {
            gate: self.gate.clone().map_or(own.gate.clone(), |it| it.for_schemas(&schema)),
            deny: self.deny.clone().map(|it| it.for_schemas(&schema)).or(own.deny.clone()),
            identity: self.identity.clone().or(own.identity.clone()),
            ..own
        };
        Ok(Tool {
            policy,
            untrusted: self.untrusted.unwrap_or(tool.untrusted),
            timeout: self.timeout.unwrap_or(tool.timeout),
            ..tool
        })
    }

    fn of(tool: &Tool) -> Self {
        let Policy { gate, deny, precheck, identity, .. } = tool.policy.clone();
        let precheck = precheck.map(|it| it.name.clone());
        Self { gate: Some(gate), deny, precheck, identity, untrusted: Some(tool.untrusted), timeout: None }
    }

    fn in_words(&self) -> String {
        let parts = [
            self.gate.as_ref().map(Gate::to_string),
            self.deny.as_ref().map(|rule| format!("forbids {}", rule.text())),
            self.precheck.as_ref().map(|tool| format!("precheck {tool}")),
            self.identity.as_ref().map(|names| format!("duplicates by {}", names.join(", "))),
            (self.untrusted == Some(true)).then(|| "untrusted results".into()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

impl ServerConfig {
    /// The policy of one of its tools, from `approvals` and its own entry. With no gate, the server's holds.
    pub fn entry_for(&self, own_name: &str, entry: Option<&PolicyEntry>) -> PolicyEntry {
        let entry = entry.cloned().unwrap_or_default();
        let gates = entry.gate.clone().into_iter().chain(self.approvals.get(own_name).cloned());
        PolicyEntry { gate: gates.reduce(Gate::stricter), ..entry }
    }

    fn in_words(&self, of_one_tool: PolicyEntry) -> String {
        let (gate, untrusted) = (of_one_tool.gate.clone(), of_one_tool.untrusted);
        PolicyEntry {
            gate: gate.or(Some(self.gate.clone())),
            untrusted: untrusted.or(Some(self.untrusted)),
            ..of_one_tool
        }
        .in_words()
    }
}

impl Config {
    /// The policy of each tool, of each server, and of each server's tool that has one of its own.
    pub fn policies(&self) -> BTreeMap<String, String> {
        let mut all = BTreeMap::new();
        for (name, tool) in &self.tools {
            let of_tool = PolicyEntry::of(tool);
            let named_precheck = self.policy_entries.get(name).and_then(|it| it.precheck.clone());
            all.insert(
                name.clone(),
                PolicyEntry { precheck: named_precheck.or(of_tool.precheck), ..of_tool }.in_words(),
            );
        }
        for (name, server) in self.servers.iter() {
            all.insert(name.clone(), server.in_words(PolicyEntry::default()));
            let with_entries = self.entries_of_server(name).map(|(own_name, _)| own_name);
            for own_name in with_entries.chain(server.approvals.keys().map(String::as_str)) {
                let tool = format!("{name}__{own_name}");
                let entry = self.policy_entries.get(&tool).filter(|_| !self.tools.contains_key(&tool));
                all.entry(tool).or_insert_with(|| server.in_words(server.entry_for(own_name, entry)));
            }
        }
        all
    }

    /// Whether the file itself says something of this tool or server.
    pub fn has_entry_for(&self, name: &str) -> bool {
        self.policy_entries.contains_key(name) || !self.tools.contains_key(name)
    }

    /// What holds for a server's tool that has no policy of its own.
    pub fn policy_of_its_server(&self, tool: &str) -> Option<String> {
        let remote = Remote::parse(tool, |it| self.servers.contains_key(it))?;
        Some(self.servers[&remote.server].in_words(PolicyEntry::default()))
    }

    /// The `[tools.SERVER__TOOL]` entries of one server, by what follows the server's name.
    pub fn entries_of_server<'a>(&'a self, server: &str) -> impl Iterator<Item = (&'a str, &'a PolicyEntry)> + use<'a> {
        let prefix = format!("{server}__");
        let entries = self.policy_entries.range(prefix.clone()..);
        let entries = entries.map_while(move |(name, entry)| Some((name, name.strip_prefix(&prefix)?, entry)));
        entries.filter(|(name, ..)| !self.tools.contains_key(*name)).map(|(_, own_name, entry)| (own_name, entry))
    }
}
