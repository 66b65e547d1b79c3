//! The tools that `delegates` and `handoffs` stand for.

use std::collections::BTreeMap;

use countersign_tools::Tool;
use countersign_types::ToolKind;

use super::missing;
use super::mistake::Mistake;
use super::shape::AgentEntry;
use crate::team::{ask, tool_name, transfer};

impl AgentEntry {
    /// Each agent that it names, with the kind of tool and the key that names it.
    pub(super) fn links(&self) -> impl Iterator<Item = (ToolKind, &'static str, &String)> {
        let delegates = self.delegates.iter().map(|name| (ToolKind::Delegate, "delegates", name));
        delegates.chain(self.handoffs.iter().map(|name| (ToolKind::Handoff, "handoffs", name)))
    }
}

/// `has_entry` says whether a tool has a gate or a description in the config, which must stay valid when nobody uses the tool.
pub fn link_tools(
    agents: &BTreeMap<String, AgentEntry>,
    has_entry: impl Fn(&str) -> bool,
) -> Result<Vec<Tool>, Mistake> {
    let mut targets = BTreeMap::new();
    for (name, entry) in agents {
        for (kind, key, target) in entry.links() {
            let mistake = |message: String| Err(Mistake::at(&["agents", name, key], message));
            let (_, known) = *targets.entry(tool_name(kind, target)).or_insert((kind, target));
            if !agents.contains_key(target) {
                return mistake(missing("agent", target, agents.keys()));
            } else if known != target {
                return mistake(format!(
                    "{known} and {target} would both be offered as {}. Rename one",
                    tool_name(kind, target)
                ));
            } else if kind == ToolKind::Handoff && target == name {
                return mistake("an agent cannot hand off to itself".into());
            }
        }
    }
    for link in agents.keys().flat_map(|name| [(ToolKind::Delegate, name), (ToolKind::Handoff, name)]) {
        if has_entry(&tool_name(link.0, link.1)) {
            targets.entry(tool_name(link.0, link.1)).or_insert(link);
        }
    }
    let tool = |(kind, target): (ToolKind, &String)| {
        (if kind == ToolKind::Handoff { transfer } else { ask })(target, agents[target].description.trim())
    };
    Ok(targets.into_values().map(tool).collect())
}
