//! Turns `[tools.NAME]` entries into tools. `executor` picks what runs each kind of tool.

use std::collections::BTreeMap;
use std::sync::Arc;

use countersign_tools::{CommandTool, Executor, HttpTool, Schema, Tool};
use countersign_types::{ApprovalMode, ServerEntry, ToolEntry, is_legal_tool_name, split_server_tool};

use crate::entries::Entries;
use crate::environment::Environment;
use crate::error::{ConfigError, unknown_name};
use crate::policies::PolicyEntry;
use crate::values;

pub type Tools = BTreeMap<String, Arc<Tool>>;

const NO_PARAMETERS: &str = r#"{"type": "object", "properties": {}, "additionalProperties": false}"#;

/// Adds the file's tools to the built-in `tools`, and puts each entry's policy on its tool.
///
/// An entry for a server's tool is only checked here. It is applied when the server lists its tools.
pub fn resolve_tools(
    mut tools: Tools,
    entries: &Entries,
    policies: &BTreeMap<String, PolicyEntry>,
    environment: &Environment,
    secrets: &mut Vec<String>,
) -> Result<Tools, ConfigError> {
    for (name, entry) in &entries.tools {
        if entry.is_policy_only() && !tools.contains_key(name) && server_of(name, entries).is_some() {
            check_sets_only_policy(name, entry, "a server's tool")?;
            continue;
        }
        let tool = define(name, entry, tools.get(name), environment, secrets)?;
        let tool = policies[name].apply_to(tool).map_err(|why| ConfigError::at(&["tools", name, "identity"], why))?;
        tools.insert(name.clone(), tool.into());
    }

    for (name, entry) in &entries.tools {
        let error = |key| move |why| ConfigError::at(&["tools", name, key], why);
        for fact in entry.facts.values() {
            check_runs_unasked(&fact.tool, &tools, entries).map_err(error("facts"))?;
            check_server_tool_is_free(&fact.tool, &tools, entries).map_err(error("facts"))?;
            if let Some(unknown) =
                tools.get(&fact.tool).and_then(|tool| fact.args.keys().find(|it| !tool.schema.may_take(it)))
            {
                return Err(error("facts")(format!("{unknown} is not one of the parameters of {}", fact.tool)));
            }
        }
        if let Some(reviewer) = entry.reviewer.as_ref().filter(|it| !entries.agents.contains_key(*it)) {
            return Err(error("reviewer")(unknown_name("agent", reviewer, entries.agents.keys())));
        }
        if let Some(precheck) = &entry.precheck {
            check_runs_unasked(precheck, &tools, entries).map_err(error("precheck"))?;
            let precheck = tools.get(precheck).cloned();
            tools.get_mut(name).into_iter().for_each(|tool| Arc::make_mut(tool).policy.precheck = precheck.clone());
        }
    }
    Ok(tools)
}

fn server_of<'a>(tool: &'a str, entries: &'a Entries) -> Option<(&'a ServerEntry, &'a str)> {
    let (server, own_name) = split_server_tool(tool)?;
    Some((entries.mcp.get(server)?, own_name))
}

/// Checks that the gate may run a tool by itself, as a precheck or for a fact.
fn check_runs_unasked(name: &str, tools: &Tools, entries: &Entries) -> Result<(), String> {
    let tool = tools.get(name);
    if tool.is_none() && server_of(name, entries).is_none() {
        return Err(unknown_name("tool", name, tools.keys()));
    }
    let has_conditions = entries.tools.get(name).is_some_and(ToolEntry::has_conditions);
    if has_conditions || tool.is_some_and(|it| !it.policy.starts_unconditionally()) {
        return Err(must_be_free(name));
    }
    Ok(())
}

/// Checks the gate of a server's tool as far as the file shows it. The rest is checked when the server lists its tools.
fn check_server_tool_is_free(name: &str, tools: &Tools, entries: &Entries) -> Result<(), String> {
    let Some((server, own_name)) = server_of(name, entries).filter(|_| !tools.contains_key(name)) else {
        return Ok(());
    };
    let of_entry = entries.tools.get(name).and_then(|it| it.approval.as_ref());
    let gates: Vec<_> = of_entry.into_iter().chain(server.approvals.get(own_name)).collect();
    // A tool whose name a provider would refuse is offered under an alias, which `approvals` does not use.
    let prefix = &name[..name.len() - own_name.len()];
    let may_be_an_alias = server.approvals.keys().any(|it| !is_legal_tool_name(&format!("{prefix}{it}")));
    let is_free = match gates.is_empty() {
        true => server.approval == Some(ApprovalMode::Never) || may_be_an_alias,
        false => gates.iter().all(|it| **it == ApprovalMode::Never),
    };
    if is_free { Ok(()) } else { Err(must_be_free(name)) }
}

fn must_be_free(tool: &str) -> String {
    format!(r#"{tool} runs unasked, so it needs approval = "never", and no deny, precheck or other rule"#)
}

/// Makes the tool that an entry describes, without its policy.
fn define(
    name: &str,
    entry: &ToolEntry,
    built_in: Option<&Arc<Tool>>,
    environment: &Environment,
    secrets: &mut Vec<String>,
) -> Result<Tool, ConfigError> {
    if !is_legal_tool_name(name) {
        let rule = "a tool's name has up to 64 letters, digits, _ and -, and starts with a letter or _";
        return Err(ConfigError::at(&["tools", name], rule));
    }
    if !entry.env.is_empty() && entry.command.is_none() {
        return Err(ConfigError::at(&["tools", name, "env"], "only a command has an environment"));
    }
    let schema = values::parameters(entry.parameters.as_deref().unwrap_or(NO_PARAMETERS))
        .map_err(|why| ConfigError::at(&["tools", name, "parameters"], why))?;
    match (executor(name, entry, &schema, environment, secrets)?, built_in) {
        (Some(executor), _) => Ok(Tool::new(name, entry.description.as_deref().unwrap_or_default(), schema, executor)),
        (None, Some(tool)) => check_sets_only_policy(name, entry, "the built-in tool").map(|()| Tool::clone(tool)),
        (None, None) => Err(ConfigError::at(&["tools", name], "it needs http or command")),
    }
}

/// Makes what runs the tool's calls, and adds the secrets that it holds to `secrets`.
///
/// Returns `None` if the entry names no way to run, and so only sets a policy.
fn executor(
    name: &str,
    entry: &ToolEntry,
    schema: &Schema,
    environment: &Environment,
    secrets: &mut Vec<String>,
) -> Result<Option<Arc<dyn Executor>>, ConfigError> {
    let in_command = |why| ConfigError::at(&["tools", name, "command"], why);
    let in_http = |(key, why)| ConfigError::at(&["tools", name, "http", key], why);
    match (&entry.http, &entry.command) {
        (None, None) => Ok(None),
        (Some(_), Some(_)) => Err(in_command("a tool has http or command, not both")),
        (Some(http), None) => {
            let http = HttpTool::new(http.clone(), environment.clients.clone(), environment.vault.clone());
            let http = http.map_err(in_http)?;
            http.check_arguments(schema).map_err(in_http)?;
            secrets.extend(http.secrets());
            Ok(Some(Arc::new(http)))
        }
        (None, Some(command)) => {
            let program = environment.program(command, &entry.env, None).map_err(in_command)?;
            secrets.extend(program.secrets());
            Ok(Some(Arc::new(CommandTool(program))))
        }
    }
}

/// `what` names the tool that the entry is about, for the error.
fn check_sets_only_policy(name: &str, entry: &ToolEntry, what: &str) -> Result<(), ConfigError> {
    let key = if entry.description.is_some() {
        "description"
    } else if entry.parameters.is_some() {
        "parameters"
    } else if !entry.env.is_empty() {
        "env"
    } else {
        return Ok(());
    };
    let why = format!("without http or command this is {what}, of which only the gate can be changed");
    Err(ConfigError::at(&["tools", name, key], why))
}
