//! The tools that an agent has at one step: the config's, its servers' as they list them now, and the session's own.

mod pool;
mod read_result;
pub mod remote;
mod servers;
mod slips;

use std::sync::Arc;

use countersign_builtins::{Reach, read_document};
use countersign_tools::{Registry, Tool};
use countersign_types::view::PLAYGROUND;
use countersign_types::{Cue, Error, ErrorCode, Result, SessionId, ToolCard, ToolKind};

pub use pool::Pool;
pub use read_result::{READ_RESULT, page};
pub use slips::rule_slips;

use crate::config::{Agent, Config, Remote};
use crate::context::Context;
use crate::fold::Thread;
use crate::memory::{self, Shelf, is_memory_tool};
use crate::windows::result_limit;
use servers::Servers;

/// What the session adds to its agent.
pub struct Situation {
    session: SessionId,
    /// The one tool that is wanted, as for a call that was typed by hand. No other tool's server is started.
    only: Option<String>,
    /// Once a result has been cut: whether any such result is untrusted.
    cut: Option<bool>,
    starts_servers: bool,
    /// Servers that have just failed to start. Another try would hold up each step.
    down: Vec<LeftOut>,
}

impl Situation {
    pub fn of(session: &SessionId, thread: Thread) -> Self {
        let only = if let Some(Cue::Call { tool, .. }) = thread.cue() { Some(tool.clone()) } else { None };
        // A further page of a delegate's answer is still a model's words.
        let is_untrusted = |card: &ToolCard| card.untrusted || card.kind == ToolKind::Delegate;
        let cut = thread.calls().filter(|call| call.is_cut).map(|call| call.card.as_ref().is_some_and(is_untrusted));
        let cut = cut.reduce(|any, it| any || it);
        Self { session: session.clone(), only, cut, starts_servers: true, down: vec![] }
    }

    pub fn of_one_call(session: &SessionId, tool: &str) -> Self {
        Self { session: session.clone(), only: Some(tool.into()), cut: None, starts_servers: true, down: vec![] }
    }

    pub fn outside_a_session() -> Self {
        Self { session: SessionId::random(), only: None, cut: None, starts_servers: true, down: vec![] }
    }

    /// For a real model in the place of someone who typed a call.
    pub fn without_cue(self) -> Self {
        Self { only: None, ..self }
    }

    /// For a look at the tools, which leaves out the servers that are not running.
    pub fn without_starting(self) -> Self {
        Self { starts_servers: false, ..self }
    }

    pub fn without_retrying(self, down: &[LeftOut]) -> Self {
        Self { down: down.into(), ..self }
    }
}

#[derive(Default)]
pub struct Toolbox {
    pub tools: Registry,
    pub left_out: Vec<LeftOut>,
}

/// A server or a tool that an agent should have, and cannot have now.
#[derive(Clone, PartialEq)]
pub struct LeftOut {
    name: String,
    /// A sentence that names it.
    pub why: String,
}

pub fn reads_documents(tool: &Tool) -> bool {
    tool.name == "read_document" && tool.executor.kind() == ToolKind::Function
}

/// For a test or a sample, which would be of another agent if any tool were left out.
pub async fn toolbox(context: Arc<Context>, agent: Arc<Agent>, situation: Situation) -> Result<Registry> {
    let only_looks = !situation.starts_servers;
    let toolbox = Toolbox::gather(&*context.config()?, &context, &agent, situation).await?;
    toolbox.first_problem().filter(|_| !only_looks).map_or(Ok(toolbox.tools), Err)
}

impl Toolbox {
    /// Starts the servers that are not running. One that cannot be had is left out.
    pub async fn gather(config: &Config, context: &Arc<Context>, agent: &Agent, situation: Situation) -> Result<Self> {
        let own = situation.only.as_ref().and_then(|name| agent.tools.get(name));
        // The playground has every tool, and each would be stored with its request.
        let offered = own.filter(|_| agent.name == PLAYGROUND).map_or(agent.tools.tools(), std::slice::from_ref);
        let remotes = wanted_remotes(config, agent, &situation);
        let mut servers = Servers::new(config, context, &situation);
        servers.list(remotes.iter().map(|it| it.server.as_str())).await?;

        let bind = |tool| bind(context, agent, &situation.session, tool);
        let mut tools: Vec<_> = offered.iter().map(bind).collect();
        let mut prechecks: Vec<_> = tools.iter().map(|tool| precheck_on_a_server(config, tool)).collect();
        for remote in &remotes {
            for (tool, precheck) in servers.tools_for(remote) {
                tools.push(tool.into());
                prechecks.push(precheck);
            }
        }
        let mut toolbox = Self::default();
        for (mut tool, precheck) in tools.into_iter().zip(prechecks) {
            let is_wanted = situation.only.as_ref().is_none_or(|only| *only == tool.name);
            if let Some(precheck) = precheck {
                let Some(precheck) = servers.precheck(&tool.name, &precheck, is_wanted).await? else { continue };
                Arc::make_mut(&mut tool).policy.precheck = Some(precheck);
            }
            let stand_in = context.trial.as_ref().map(|(_, stand_ins)| stand_ins.disarm(&tool).into());
            toolbox.tools.add(stand_in.unwrap_or(tool));
        }
        if let Some(untrusted) = situation.cut {
            let tool = read_result::tool(context, &situation.session, result_limit(context, Some(agent)));
            toolbox.tools.add(Tool { untrusted, ..tool }.into());
        }
        Ok(Self { left_out: servers.left_out, ..toolbox })
    }

    pub fn first_problem(&self) -> Option<Error> {
        self.left_out.first().map(|it| ErrorCode::Server.because(&it.why))
    }

    /// Fails if a call of this tool could not even be sent now, for want of a secret, a variable or a server.
    pub async fn check_ready(&self, name: &str) -> Result<()> {
        match self.tools.get(name) {
            Some(tool) => tool.check_ready().await.map_err(|why| ErrorCode::MissingKey.because(why)),
            None => self.why_left_out(name).map_or(Ok(()), Err),
        }
    }

    /// Why this tool is missing, if it may be back later.
    pub fn why_left_out(&self, tool: &str) -> Option<Error> {
        let server = tool.split_once("__").map(|(server, _)| server);
        let left_out = self.left_out.iter().find(|it| it.name == tool || Some(it.name.as_str()) == server);
        left_out.filter(|_| self.tools.get(tool).is_none()).map(|it| ErrorCode::Server.because(&it.why))
    }
}

fn wanted_remotes(config: &Config, agent: &Agent, situation: &Situation) -> Vec<Remote> {
    let Some(only) = &situation.only else { return agent.remotes.clone() };
    let remote = Remote::parse(only, |it| config.servers.contains_key(it)).filter(|_| agent.tools.get(only).is_none());
    match remote {
        Some(remote) if agent.name == PLAYGROUND => vec![remote],
        Some(remote) => agent.remotes.iter().filter(|it| it.server == remote.server).cloned().collect(),
        None => vec![],
    }
}

/// The name of a tool's precheck, if that is a server's tool, which the config could not put in place.
fn precheck_on_a_server(config: &Config, tool: &Tool) -> Option<String> {
    config.policy_entries.get(&tool.name)?.precheck.clone().filter(|name| !config.tools.contains_key(name))
}

/// Gives a built-in tool what it needs of its agent and session. Its gate stays as the config has it.
fn bind(context: &Arc<Context>, agent: &Agent, session: &SessionId, tool: &Arc<Tool>) -> Arc<Tool> {
    let bound = if reads_documents(tool) {
        Some(read_document(Reach {
            folders: [context.home.attachments(session)].into_iter().chain(agent.folders.clone()).collect(),
        }))
    } else if is_memory_tool(tool) {
        let shelf = Shelf {
            context: context.clone(),
            agent: agent.name.clone(),
            result_limit: result_limit(context, Some(agent)),
        };
        memory::tools(Some(shelf)).into_iter().find(|it| it.name == tool.name)
    } else {
        None
    };
    bound.map_or_else(|| tool.clone(), |it| Tool { executor: it.executor, ..Tool::clone(tool) }.into())
}
