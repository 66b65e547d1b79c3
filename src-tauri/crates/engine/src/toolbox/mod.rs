//! The tools that an agent has at one step: the config's, its servers' as they list them now, and the session's own.

mod pool;
mod read_result;
pub mod remote;

use std::sync::Arc;

use countersign_builtins::{Reach, read_document};
use countersign_tools::{Policy, Registry, Tool};
use countersign_types::view::{PLAYGROUND, ServerState};
use countersign_types::{Cue, ErrorCode, Result, SessionId, ToolCard, ToolKind};

pub use pool::Pool;
pub use read_result::{READ_RESULT, page};

use crate::config::{Agent, Config, Remote};
use crate::context::Context;
use crate::fold::Thread;
use crate::memory::{self, Shelf, is_memory_tool};
use crate::windows::result_limit;

/// What the session adds to its agent.
pub struct Situation {
    session: SessionId,
    /// The tool of a call that was typed by hand. Only its server is started.
    tried: Option<String>,
    /// Once a result has been cut: whether any such result is untrusted.
    cut: Option<bool>,
    starts_servers: bool,
}

impl Situation {
    pub fn of(session: &SessionId, thread: Thread) -> Self {
        let tried = if let Some(Cue::Call { tool, .. }) = thread.cue() { Some(tool.clone()) } else { None };
        // A further page of a delegate's answer is still a model's words.
        let is_untrusted = |card: &ToolCard| card.untrusted || card.kind == ToolKind::Delegate;
        let cut = thread.calls().filter(|call| call.is_cut).map(|call| call.card.as_ref().is_some_and(is_untrusted));
        let cut = cut.reduce(|any, it| any || it);
        Self { session: session.clone(), tried, cut, starts_servers: true }
    }

    pub fn outside_a_session() -> Self {
        Self { session: SessionId::random(), tried: None, cut: None, starts_servers: true }
    }

    /// For a real model in the place of someone who typed a call.
    pub fn without_cue(self) -> Self {
        Self { tried: None, ..self }
    }

    /// For a look at the tools, which leaves out the servers that are not running.
    pub fn without_starting(self) -> Self {
        Self { starts_servers: false, ..self }
    }
}

pub fn reads_documents(tool: &Tool) -> bool {
    tool.name == "read_document" && tool.executor.kind() == ToolKind::Function
}

/// Starts the servers that are not running. One that cannot be had fails the step, since the agent would be another.
pub async fn toolbox(context: Arc<Context>, agent: Arc<Agent>, situation: Situation) -> Result<Registry> {
    toolbox_of(&*context.config()?, context, agent, situation).await
}

/// As `toolbox`, for a config that has just been read.
pub async fn toolbox_of(
    config: &Config,
    context: Arc<Context>,
    agent: Arc<Agent>,
    situation: Situation,
) -> Result<Registry> {
    let mut registry = Registry::default();
    let own = situation.tried.as_ref().and_then(|name| agent.tools.get(name));
    // The playground has every tool, and each would be stored with its request.
    let offered = own.filter(|_| agent.name == PLAYGROUND).map_or(agent.tools.tools(), std::slice::from_ref);
    for tool in offered {
        registry.add(bind(&context, &agent, &situation.session, tool));
    }
    let tried = situation
        .tried
        .as_ref()
        .filter(|_| own.is_none())
        .and_then(|name| Remote::parse(name, |it| config.servers.contains_key(it)));
    let is_needed =
        |remote: &&Remote| situation.tried.is_none() || tried.as_ref().is_some_and(|it| it.server == remote.server);
    let needed = agent.remotes.iter().filter(is_needed).chain(tried.iter().filter(|_| agent.name == PLAYGROUND));
    let is_running = |remote: &&Remote| {
        context.servers.get(config, &remote.server).is_some_and(|it| it.snapshot().state == ServerState::Running)
    };
    let remotes: Vec<_> = needed.filter(|it| situation.starts_servers || is_running(it)).collect();
    let of_each =
        futures::future::try_join_all(remotes.iter().map(|remote| of_server(&context, config, remote))).await?;
    of_each.into_iter().flatten().for_each(|tool| registry.add(tool.into()));

    if let Some((_, stand_ins)) = &context.trial {
        let real = std::mem::take(&mut registry);
        real.tools().iter().for_each(|tool| registry.add(stand_ins.disarm(tool).into()));
    }
    if let Some(untrusted) = situation.cut {
        registry.add(
            Tool { untrusted, ..read_result::tool(&context, &situation.session, result_limit(&context, Some(&agent))) }
                .into(),
        );
    }
    Ok(registry)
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

async fn of_server(context: &Context, config: &Config, wanted: &Remote) -> Result<Vec<Tool>> {
    let name = &wanted.server;
    let failed = |why: String| context.clean(ErrorCode::Server.because(why));
    let (Some(server), Some(entry)) = (context.servers.get(config, name), config.servers.get(name)) else {
        return Ok(vec![]);
    };
    let listed = server.tools().await.map_err(failed)?;
    let lacks = |tool: &str| {
        let names: Vec<_> = listed
            .iter()
            .map(|it| if tool.starts_with(&format!("{name}__")) { &*it.offered_as } else { &it.name })
            .collect();
        failed(format!("The MCP server {name} has no tool {tool:?}. It has: {}.", names.join(", ")))
    };
    // A misspelt name would leave its tool to the server's looser gate.
    let mut stricter = entry
        .approvals
        .iter()
        .filter(|(_, it)| !matches!(it, Policy::Never) && !matches!(entry.policy, Policy::Always));
    if let Some((tool, _)) = stricter.find(|(tool, _)| listed.iter().all(|it| it.name != **tool)) {
        return Err(lacks(tool));
    }
    let gated = remote::gate(context, &server, entry)?;
    let mut tools = gated.iter().filter(|it| wanted.covers(&it.listed)).map(|it| it.tool(&server, entry));
    match &wanted.tool {
        None => Ok(tools.flatten().collect()),
        Some(one) => Ok(vec![tools.next().ok_or_else(|| lacks(one))?.map_err(|why| failed(format!("{one}: {why}")))?]),
    }
}
