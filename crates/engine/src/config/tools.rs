//! Turns `[tools.NAME]` entries into tools.

use std::collections::BTreeMap;
use std::sync::Arc;

use countersign_builtins::{Reach, Settings, Workspace, fetch_page, get_weather, read_document, video_transcript};
use countersign_tools::{CommandTool, Executor, HttpTool, Program, Setting, Tool};
use countersign_types::is_legal_tool_name;

use super::mistake::Mistake;
use super::resolve::Resolver;
use super::shape::{Parameters, ToolEntry};
use super::{PolicyEntry, Remote, missing};
use crate::team::update_plan;

pub type Tools = BTreeMap<String, Arc<Tool>>;

impl Resolver {
    /// The built-in tools and the config's. An entry for a server's tool is only checked here, and applied when it is listed.
    pub(super) fn tools(
        &self,
        entries: BTreeMap<String, ToolEntry>,
        policies: &BTreeMap<String, PolicyEntry>,
        built_in: impl Iterator<Item = Tool>,
        is_server: &dyn Fn(&str) -> bool,
        secrets: &mut Vec<String>,
    ) -> Result<Tools, Mistake> {
        let mut tools: Tools = built_in.map(|tool| (tool.name.clone(), tool.into())).collect();
        let is_of_a_server = |name: &str| Remote::parse(name, is_server).is_some_and(|it| it.tool.is_some());
        for (name, mut entry) in entries {
            if entry.http.is_none() && entry.command.is_none() && !tools.contains_key(&name) && is_of_a_server(&name) {
                check_server_tool(&name, &entry)?;
                continue;
            }
            let tool = self.define(&name, &mut entry, tools.get(&name), secrets)?;
            let tool = policies[&name].apply_to(tool).map_err(|why| Mistake::at(&["tools", &name, "identity"], why))?;
            tools.insert(name, tool.into());
        }
        for (name, checker) in policies.iter().filter_map(|(name, it)| Some((name, it.precheck.as_ref()?))) {
            let mistake = |message: String| Mistake::at(&["tools", name, "precheck"], message);
            let precheck = tools.get(checker).cloned();
            if precheck.is_none() && !is_of_a_server(checker) {
                return Err(mistake(missing("tool", checker, tools.keys())));
            }
            let has_checks = policies.get(checker).is_some_and(|it| it.precheck.is_some() || it.deny.is_some());
            if has_checks || precheck.as_ref().is_some_and(|it| !it.policy.is_unchecked()) {
                return Err(mistake(format!(
                    r#"{checker} runs unasked, so it needs approval = "never", and no deny or precheck"#
                )));
            }
            tools.entry(name.clone()).and_modify(|tool| Arc::make_mut(tool).policy.precheck = precheck);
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

fn check_server_tool(name: &str, entry: &ToolEntry) -> Result<(), Mistake> {
    let keys = [
        ("description", entry.description.is_some()),
        ("parameters", entry.parameters.is_some()),
        ("env", entry.env.is_some()),
    ];
    let fixed = "without http or command this is a server's tool, of which only the gate can be changed";
    keys.iter().find(|(_, is_set)| *is_set).map_or(Ok(()), |(key, _)| Err(Mistake::at(&["tools", name, key], fixed)))
}
