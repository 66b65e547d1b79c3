//! Runs the free tools that supply a call's facts. They need not be tools of the agent that made the call.

use std::sync::Arc;

use async_trait::async_trait;
use countersign_config::{Agent, Config};
use countersign_tools::{Lookups, Tool, look_up_fact};
use countersign_types::SessionId;
use serde_json::Value;

use super::gather::Toolboxes;
use super::scope::ToolScope;
use super::servers::ServerTools;

pub struct LiveLookups {
    pub toolboxes: Toolboxes,
    pub config: Arc<Config>,
    /// The agent that made the call. A lookup reaches this agent's folders and memory.
    pub agent: Arc<Agent>,
    pub session: SessionId,
}

#[async_trait]
impl Lookups for LiveLookups {
    async fn look_up(&self, tool: &str, arguments: &Value) -> Result<Value, String> {
        let tool = self.tool(tool).await?;
        look_up_fact(tool, arguments, |text| self.toolboxes.database.redactor().text(text).into()).await
    }
}

impl LiveLookups {
    async fn tool(&self, name: &str) -> Result<Arc<Tool>, String> {
        let Self { toolboxes, config, agent, session } = self;
        if let Some(tool) = agent.tools.get(name).or(config.tools.get(name)) {
            let tool = toolboxes.with_folders(tool, agent, session);
            return Ok(toolboxes.adapter.adapt(&tool, agent).map_or(tool, Arc::new));
        }
        let scope = ToolScope::of_session(session);
        let mut servers = ServerTools::new(config, &toolboxes.servers, &toolboxes.database, &scope);
        match servers.one_tool(name).await.map_err(|it| it.message)? {
            Some(tool) if tool.policy.is_definition_changed => {
                Err("Its server has changed it. Accept the change under Tools.".into())
            }
            Some(tool) => Ok(tool.into()),
            None => Err(servers.left_out.pop().map_or("There is no such tool.".into(), |it| it.why)),
        }
    }
}
