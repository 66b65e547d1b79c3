//! Turns `[agents.NAME]` entries into agents.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use countersign_builtins::Workspace;
use countersign_providers::can_search_web;
use countersign_tools::{Program, Registry, Setting};
use countersign_types::view::{Limits, PLAYGROUND};
use countersign_types::{ModelOptions, REHEARSAL};

use super::mistake::Mistake;
use super::resolve::{Providers, Resolver};
use super::servers::Servers;
use super::shape::AgentEntry;
use super::tools::Tools;
use super::{Agent, Remote, missing};
use crate::desk::REHEARSAL_MODEL;
use crate::team::{is_link, tool_name};

const DEFAULT_MAX_STEPS: u32 = 10;
const DEFAULT_MAX_DEPTH: u32 = 3;
const DEFAULT_SUMMARIZE_AT: u32 = 80;
const MIN_SUMMARIZE_AT: u32 = 10;

impl Resolver {
    pub(super) fn agent(
        &self,
        name: String,
        entry: AgentEntry,
        providers: &Providers,
        tools: &Tools,
        servers: &Servers,
    ) -> Result<Agent, Mistake> {
        let mistake = |key: &str, message: String| Mistake::at(&["agents", &name, key], message);
        let provider = providers.get(&entry.provider).cloned();
        if provider.is_none() && entry.provider != REHEARSAL {
            let known = providers.keys().map(String::as_str).chain([REHEARSAL]);
            return Err(mistake("provider", missing("provider", &entry.provider, known)));
        }
        let model = entry.model.as_deref().unwrap_or_default().trim().to_owned();
        if provider.is_some() && model.is_empty() {
            return Err(mistake("model", "it must name a model".into()));
        }
        if entry.web_search && provider.as_ref().is_some_and(|it| !can_search_web(it.format, it.preset)) {
            return Err(mistake("web_search", format!("{} does not search the web by itself", entry.provider)));
        }
        if entry.summarize_at_percent.as_ref().is_some_and(|it| it.0 < MIN_SUMMARIZE_AT) {
            return Err(mistake("summarize_at_percent", format!("it must be from {MIN_SUMMARIZE_AT} to 100")));
        }
        if name == PLAYGROUND {
            return Err(Mistake::at(&["agents", &name], "this name is taken"));
        }
        if entry.folders.iter().any(|it| it.trim().is_empty()) {
            return Err(mistake("folders", "a folder's name is empty".into()));
        }
        let folders: Vec<_> = entry.folders.iter().map(|it| self.path(it)).collect();
        let words = entry.check.clone().map(|words| words.into_iter().map(Setting::Text).collect());
        let check = words.map(|it| self.program(it, None, entry.folders.first().map(String::as_str))).transpose();
        let workspace = self.workspace(folders.clone(), check.map_err(|why| mistake("check", why.into()))?);
        let confine = workspace.confiner();
        let links: Vec<_> = entry.links().map(|(kind, _, agent)| tool_name(kind, agent)).collect();
        let (mut registry, mut remotes) = (Registry::default(), vec![]);
        for listed in entry.tools.iter().chain(&links) {
            match (tools.get(listed), Remote::parse(listed, |it| servers.contains_key(it))) {
                (Some(tool), _) if is_link(tool) && !links.contains(listed) => {
                    return Err(mistake("tools", format!("{listed} is given by delegates or handoffs, and not here")));
                }
                (Some(tool), _) if Workspace::is_check(tool) && entry.check.is_none() => {
                    return Err(mistake(
                        "check",
                        format!(r#"{listed} needs a command, as in check = ["npm", "test"]"#),
                    ));
                }
                (Some(tool), _) => registry.add(confine(tool)),
                (None, Some(remote)) => remotes.push(remote),
                (None, None) => {
                    return Err(mistake("tools", missing("tool", listed, tools.keys().chain(servers.keys()))));
                }
            }
        }
        let is_known =
            |tool: &str| tools.contains_key(tool) || Remote::parse(tool, |it| servers.contains_key(it)).is_some();
        if let Some(unknown) = entry.descriptions.keys().find(|it| !is_known(it)) {
            return Err(mistake("descriptions", missing("tool", unknown, registry.tools().iter().map(|it| &it.name))));
        }
        Ok(Agent {
            descriptions: entry.descriptions,
            name,
            model: if provider.is_some() { model } else { REHEARSAL_MODEL.into() },
            provider,
            description: entry.description,
            instructions: entry.instructions,
            tools: registry,
            remotes,
            delegates: entry.delegates,
            handoffs: entry.handoffs,
            output_schema: entry.output_schema.map(|it| it.0),
            folders,
            limits: Limits {
                max_steps: entry.max_steps.map_or(DEFAULT_MAX_STEPS, |it| it.0),
                max_depth: entry.max_depth.map_or(DEFAULT_MAX_DEPTH, |it| it.0),
                max_message_tokens: entry.max_message_tokens.map(|it| it.0),
                max_message_usd: entry.max_message_usd.map(|it| it.0),
            },
            context_window: entry.context_window.map(|it| it.0.into()),
            summarize_at_percent: entry.summarize_at_percent.map_or(DEFAULT_SUMMARIZE_AT, |it| it.0),
            vision: entry.vision,
            options: ModelOptions {
                max_output_tokens: entry.max_output_tokens.map(|it| it.0),
                temperature: entry.temperature.map(|it| it.0),
                reasoning_effort: entry.reasoning_effort,
                tool_choice: entry.tool_choice,
                web_search: entry.web_search,
            },
        })
    }

    fn workspace(&self, folders: Vec<PathBuf>, check: Option<Program>) -> Workspace {
        Workspace { folders, check, home: self.folder.clone() }
    }

    /// It has each tool that is not about another agent, and each folder that any agent was granted.
    pub(super) fn playground(&self, tools: &Tools, agents: &BTreeMap<String, Arc<Agent>>) -> Agent {
        let mut folders: Vec<_> = agents.values().flat_map(|agent| agent.folders.clone()).collect();
        folders.dedup();
        let (mut registry, workspace) = (Registry::default(), self.workspace(folders.clone(), None));
        let confine = workspace.confiner();
        tools.values().filter(|tool| !is_link(tool)).for_each(|tool| registry.add(confine(tool)));
        Agent {
            name: PLAYGROUND.into(),
            provider: None,
            model: REHEARSAL_MODEL.into(),
            description: String::new(),
            instructions: String::new(),
            tools: registry,
            remotes: vec![],
            descriptions: BTreeMap::new(),
            delegates: vec![],
            handoffs: vec![],
            output_schema: None,
            folders,
            limits: Limits {
                max_steps: DEFAULT_MAX_STEPS,
                max_depth: DEFAULT_MAX_DEPTH,
                max_message_tokens: None,
                max_message_usd: None,
            },
            context_window: None,
            summarize_at_percent: DEFAULT_SUMMARIZE_AT,
            vision: false,
            options: ModelOptions::default(),
        }
    }
}
