//! The Tools page: each tool and server, and what a model is told of them.

use countersign_providers::{Endpoint, Prompt, prepare};
use countersign_store::Durability;
use countersign_tools::mcp::Server;
use countersign_tools::{Gate, Tool};
use countersign_types::view::{
    ApprovalDraft, ApprovalWord, Catalog, Definition, ServerRow, ServerState, ToolRow, Update,
};
use countersign_types::{ErrorCode, Format, Message, ModelOptions, Result, ToolKind, ToolSpec};
use serde_json::{Value, json};

use super::Workbench;
use crate::config::{Agent, Config, RuleSlip};
use crate::desk::rehearsal;
use crate::gate::log_policy_change;
use crate::summary::tool_tokens;
use crate::team::is_link;
use crate::toolbox::remote::{ServerTool, tools_of_server};

impl Workbench {
    pub fn catalog(&self) -> Result<Catalog> {
        let config = self.context.config()?;
        let own = config
            .tools
            .values()
            .filter(|tool| !is_link(tool))
            .map(|tool| self.row(tool, users(&config, |agent| agent.tools.get(&tool.name).is_some())));
        let servers = config.servers.keys().map(|name| self.server_row(&config, name));
        Ok(Catalog { tools: own.collect(), servers: servers.collect::<Result<_>>()? })
    }

    /// Starts a server, unless it runs. With `afresh`, it is started again all the same, once its calls have ended.
    pub async fn start_server(&self, name: &str, afresh: bool) -> Result<()> {
        if afresh {
            self.context.servers.forget(name);
        }
        let started = self.server(&*self.context.config()?, name)?.tools().await;
        self.context.updates.send(Update::Servers);
        started.map(drop).map_err(|why| self.context.clean(ErrorCode::Server.because(why)))
    }

    /// Lets a lifted gate hold for a server's tool as it is now. `seen` is the description that the person has read.
    pub fn accept_change(&self, server: &str, tool: &str, seen: &str) -> Result<()> {
        let listed = self.server(&*self.context.config()?, server)?.listed();
        let tool =
            listed.iter().find(|it| it.name == tool && self.context.secrets.redactor().text(&it.description) == seen);
        let tool =
            tool.ok_or_else(|| ErrorCode::Conflict.because("The tool has changed again. Look at it once more."))?;
        self.context.write(Durability::PowerCut, |tx| {
            let (before, after) =
                ("always asks, since its server has changed it", "its own gate holds for the changed tool");
            log_policy_change(tx, &tool.offered_as, Some(before), after, Some(&self.signer()))?;
            tx.set_lifted(server, &tool.name, Some(&tool.fingerprint))
        })?;
        self.context.updates.send(Update::Servers);
        Ok(())
    }

    /// A tool as each wire format sends it.
    pub fn definitions(&self, tool: &str) -> Result<Vec<Definition>> {
        let Catalog { tools, servers } = self.catalog()?;
        let row = tools.into_iter().chain(servers.into_iter().flat_map(|it| it.tools)).find(|it| it.name == tool);
        let row = row.ok_or_else(|| ErrorCode::NotFound.because(format!("There is no tool named {tool:?}.")))?;
        let tools = [ToolSpec { name: row.name, description: row.description, parameters: row.schema }];
        let prompt = Prompt {
            answer: None,
            model: "any",
            instructions: "",
            tools: &tools,
            history: &[Message::User("Hello")],
            options: &ModelOptions::default(),
        };
        let definition = |format| {
            let body: Value =
                serde_json::from_str(&prepare(&Endpoint { format, ..rehearsal::endpoint() }, &prompt).body)
                    .unwrap_or_default();
            Definition { format, text: format!("{:#}", body["tools"][0]) }
        };
        Ok([Format::OpenaiChat, Format::OpenaiResponses, Format::Anthropic, Format::Gemini].map(definition).into())
    }

    fn server(&self, config: &Config, name: &str) -> Result<std::sync::Arc<Server>> {
        self.context
            .servers
            .get(config, name)
            .ok_or_else(|| ErrorCode::NotFound.because(format!("There is no server named {name:?}.")))
    }

    fn server_row(&self, config: &Config, name: &str) -> Result<ServerRow> {
        let server = self.server(config, name)?;
        let row = |ServerTool { listed, tool, .. }: &ServerTool| {
            let has_it = |agent: &Agent| agent.remotes.iter().any(|it| it.server == name && it.covers(listed));
            let remote_name = Some(listed.name.clone());
            match tool {
                Ok(tool) => ToolRow { remote_name, ..self.row(tool, users(config, has_it)) },
                Err(problem) => ToolRow {
                    name: listed.offered_as.clone(),
                    remote_name,
                    description: self.shown(&listed.description),
                    kind: ToolKind::Mcp,
                    target: String::new(),
                    schema: json!({}),
                    approval: approval(&Gate::Always),
                    deny: None,
                    broken_rule: None,
                    changed: false,
                    tokens: 0,
                    used_by: vec![],
                    problem: Some(problem.clone()),
                },
            }
        };
        let snapshot = server.snapshot();
        Ok(ServerRow {
            name: name.into(),
            target: self.shown(&server.transport.target()),
            state: if let ServerState::Failed { why } = &snapshot.state {
                ServerState::Failed { why: self.shown(why) }
            } else {
                snapshot.state
            },
            tools: tools_of_server(&self.context, config, &server)?.iter().map(row).collect(),
            log: snapshot.log.iter().map(|line| self.shown(line)).collect(),
        })
    }

    fn row(&self, tool: &Tool, used_by: Vec<String>) -> ToolRow {
        ToolRow {
            name: tool.name.clone(),
            remote_name: None,
            description: self.shown(&tool.description),
            kind: tool.executor.kind(),
            target: self.shown(&tool.executor.target()),
            schema: self.context.secrets.redactor().data(tool.schema.json().clone()).unwrap_or_default(),
            approval: approval(&tool.policy.gate),
            deny: tool.policy.deny.as_ref().map(|it| self.shown(it.text())),
            broken_rule: RuleSlip::all_of(tool).next().map(|it| self.shown(&format!("{}.", it.sentence()))),
            changed: tool.policy.has_lapsed,
            tokens: tool_tokens(&tool.spec()) as u32,
            used_by,
            problem: None,
        }
    }

    fn shown(&self, text: &str) -> String {
        self.context.secrets.redactor().text(text).into_owned()
    }
}

fn users(config: &Config, has_it: impl Fn(&Agent) -> bool) -> Vec<String> {
    config.agents.values().filter(|agent| has_it(agent)).map(|agent| agent.name.clone()).collect()
}

fn approval(gate: &Gate) -> ApprovalDraft {
    match gate {
        Gate::Always => ApprovalDraft::Word(ApprovalWord::Always),
        Gate::Never => ApprovalDraft::Word(ApprovalWord::Never),
        Gate::When(rule) => ApprovalDraft::When { when: rule.text().into() },
    }
}
