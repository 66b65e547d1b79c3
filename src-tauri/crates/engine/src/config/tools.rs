//! Turns `[tools.NAME]` entries into tools.

use std::collections::BTreeMap;
use std::sync::Arc;

use countersign_builtins::{Reach, Settings, Workspace, fetch_page, get_weather, read_document, video_transcript};
use countersign_tools::{CommandTool, Executor, HttpTool, Program, Setting, Tool};
use countersign_types::is_legal_tool_name;

use super::missing;
use super::mistake::Mistake;
use super::resolve::Resolver;
use super::shape::{Parameters, ToolEntry};
use crate::team::update_plan;

pub type Tools = BTreeMap<String, Arc<Tool>>;

impl Resolver {
    /// The built-in tools and the config's.
    pub(super) fn tools(
        &self,
        entries: BTreeMap<String, ToolEntry>,
        built_in: impl Iterator<Item = Tool>,
        secrets: &mut Vec<String>,
    ) -> Result<Tools, Mistake> {
        let mut tools: Tools = built_in.map(|tool| (tool.name.clone(), tool.into())).collect();
        let prechecks: BTreeMap<_, _> =
            entries.iter().filter_map(|(name, it)| Some((name.clone(), it.precheck.clone()?))).collect();
        for (name, mut entry) in entries {
            let tool = self.define(&name, &mut entry, tools.get(&name), secrets)?;
            tools.insert(name.clone(), guard(tool, entry)?.into());
        }
        for (name, checker) in &prechecks {
            let mistake = |message: String| Mistake::at(&["tools", name, "precheck"], message);
            let precheck =
                tools.get(checker).cloned().ok_or_else(|| mistake(missing("tool", checker, tools.keys())))?;
            if !precheck.can_precheck() || prechecks.contains_key(checker) {
                return Err(mistake(format!(
                    r#"{checker} runs unasked, so it needs approval = "never", and no deny or precheck"#
                )));
            }
            tools.entry(name.clone()).and_modify(|tool| Arc::make_mut(tool).precheck = Some(precheck));
        }
        Ok(tools)
    }

    /// Those that reach files get their folders from the agent that has them.
    pub(super) fn built_in(&self, settings: &Settings) -> impl Iterator<Item = Tool> {
        let outward =
            [get_weather(settings), fetch_page(settings), video_transcript(settings), read_document(Reach::default())];
        let in_folders = Workspace::default().tools();
        outward.into_iter().chain(in_folders).chain([update_plan()]).chain(self.functions.iter().cloned())
    }

    pub(super) fn program(
        &self,
        command: Vec<Setting>,
        env: Option<BTreeMap<String, Setting>>,
        folder: Option<&str>,
    ) -> Result<Program, &'static str> {
        if command.first().is_none_or(|program| program.shown().trim().is_empty()) {
            return Err("it must start with the program to run");
        }
        let folder = folder.map_or_else(|| self.folder.clone(), |it| self.path(it));
        Ok(Program { command, env: env.unwrap_or_default(), folder, vault: self.vault.clone() })
    }

    /// What the tool is and runs.
    fn define(
        &self,
        name: &str,
        entry: &mut ToolEntry,
        built_in: Option<&Arc<Tool>>,
        secrets: &mut Vec<String>,
    ) -> Result<Tool, Mistake> {
        let mistake = |key: &str, message: &str| Err(Mistake::at(&["tools", name, key], message));
        if !is_legal_tool_name(name) {
            let rule = "a tool's name has up to 64 letters, digits, _ and -, and starts with a letter or _";
            return Err(Mistake::at(&["tools", name], rule));
        }
        if entry.env.is_some() && entry.command.is_none() {
            return mistake("env", "only a command has an environment");
        }
        let takes_nothing = || {
            Parameters::try_from(serde_json::json!({"type": "object", "properties": {}, "additionalProperties": false}))
        };
        let has_parameters = entry.parameters.is_some();
        let schema =
            entry.parameters.take().map_or_else(takes_nothing, Ok).map_err(|why| Mistake::at(&["tools", name], why))?.0;
        let executor: Arc<dyn Executor> = match (entry.http.take(), entry.command.take(), built_in) {
            (Some(_), Some(_), _) => return mistake("command", "a tool has http or command, not both"),
            (Some(http), None, _) => {
                let in_http = |key, message: String| Err(Mistake::at(&["tools", name, "http", key], message));
                if [http.bearer.is_some(), http.bearer_env.is_some(), http.basic.is_some()]
                    .iter()
                    .filter(|it| **it)
                    .count()
                    > 1
                {
                    return in_http(
                        if http.basic.is_some() { "basic" } else { "bearer" },
                        "a tool has only one of bearer, bearer_env and basic".into(),
                    );
                }
                if let Some(unknown) = http.send.keys().find(|it| !schema.may_take(it)) {
                    return in_http("send", format!("{unknown} is not one of the tool's parameters"));
                }
                if let Some(unknown) = http.url.names().find(|it| !schema.may_take(it)) {
                    return in_http("url", format!("{{{unknown}}} is not one of the tool's parameters"));
                }
                secrets.extend(http.secrets());
                Arc::new(HttpTool { clients: self.clients.clone(), vault: self.vault.clone(), ..http })
            }
            (None, Some(command), _) => {
                let program = self
                    .program(command, entry.env.take(), None)
                    .map_err(|why| Mistake::at(&["tools", name, "command"], why))?;
                secrets.extend(program.secrets());
                Arc::new(CommandTool(program))
            }
            (None, None, None) => return Err(Mistake::at(&["tools", name], "it needs http or command")),
            (None, None, Some(tool)) => {
                let fixed = "without http or command this is the built-in tool, of which only the gate can be changed";
                return match entry.description {
                    Some(_) => mistake("description", fixed),
                    None if has_parameters => mistake("parameters", fixed),
                    None => Ok(Tool::clone(tool)),
                };
            }
        };
        Ok(Tool::new(name, entry.description.as_deref().unwrap_or_default(), schema, executor))
    }
}

/// Puts the entry's gate on a tool, but for its precheck.
fn guard(tool: Tool, entry: ToolEntry) -> Result<Tool, Mistake> {
    if let Some(unknown) = entry.identity.iter().flatten().find(|it| !tool.schema.may_take(it)) {
        return Err(Mistake::at(
            &["tools", &tool.name, "identity"],
            format!("{unknown} is not one of the tool's parameters"),
        ));
    }
    Ok(Tool {
        policy: entry.approval.map_or(tool.policy, |it| it.0),
        deny: entry.deny.or(tool.deny),
        identity: entry.identity.or(tool.identity),
        untrusted: entry.untrusted.unwrap_or(tool.untrusted),
        timeout: entry.timeout_seconds.map_or(tool.timeout, |it| it.0),
        ..tool
    })
}
