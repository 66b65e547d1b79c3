//! Turns `[tools.NAME]` entries into tools. `executor` picks what runs each kind of tool.

use std::collections::BTreeMap;
use std::sync::Arc;

use countersign_tools::{CommandTool, Executor, HttpTool, Schema, Tool};
use countersign_types::{ToolEntry, is_legal_tool_name, split_server_tool};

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
    let is_of_a_server =
        |name: &str| split_server_tool(name).is_some_and(|(server, _)| entries.mcp.contains_key(server));
    for (name, entry) in &entries.tools {
        if entry.is_policy_only() && !tools.contains_key(name) && is_of_a_server(name) {
            check_sets_only_policy(name, entry, "a server's tool")?;
            continue;
        }
        let tool = define(name, entry, tools.get(name), environment, secrets)?;
        let tool = policies[name].apply_to(tool).map_err(|why| ConfigError::at(&["tools", name, "identity"], why))?;
        tools.insert(name.clone(), tool.into());
    }

    for (name, policy) in policies {
        let Some(precheck_name) = &policy.precheck else { continue };
        let error = |message: String| ConfigError::at(&["tools", name, "precheck"], message);
        let precheck = tools.get(precheck_name).cloned();
        if precheck.is_none() && !is_of_a_server(precheck_name) {
            return Err(error(unknown_name("tool", precheck_name, tools.keys())));
        }
        let has_checks = policies.get(precheck_name).is_some_and(|it| it.precheck.is_some() || it.deny.is_some());
        if has_checks || precheck.as_ref().is_some_and(|it| !it.policy.starts_unconditionally()) {
            return Err(error(format!(
                r#"{precheck_name} runs unasked, so it needs approval = "never", and no deny or precheck"#
            )));
        }
        if let Some(tool) = tools.get_mut(name) {
            Arc::make_mut(tool).policy.precheck = precheck;
        }
    }
    Ok(tools)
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
