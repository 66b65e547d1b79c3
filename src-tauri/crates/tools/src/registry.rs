use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::Duration;

use countersign_types::{ToolCard, ToolSpec, sha256};

use crate::{Executor, Rule, Schema};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, Default)]
pub enum Policy {
    /// A person approves each call.
    #[default]
    Always,
    /// The tool is free: it runs unasked, and is safe to repeat.
    Never,
    /// A person is asked if the rule is not false, or the call is flagged.
    When(Rule),
    /// As `Always`: its gate was lifted for a definition that its server has changed since.
    Lapsed,
}

#[derive(Clone)]
pub struct Tool {
    pub name: String,
    pub description: String,
    pub schema: Arc<Schema>,
    pub policy: Policy,
    /// Rejects a call without asking anyone.
    pub deny: Option<Rule>,
    /// Runs first, with the same arguments.
    pub precheck: Option<Arc<Tool>>,
    /// The arguments that make two calls duplicates. By default, all but prose.
    pub identity: Option<Vec<String>>,
    /// Its results come from outside, as a web page does, and so vouch for nothing.
    pub untrusted: bool,
    /// See [`ToolCard::each_time`].
    pub each_time: bool,
    pub timeout: Duration,
    pub executor: Arc<dyn Executor>,
}

impl Tool {
    /// A gated tool with no rules.
    pub fn new(name: &str, description: &str, schema: Arc<Schema>, executor: Arc<dyn Executor>) -> Self {
        let (name, description, policy, timeout) = (name.into(), description.into(), Policy::Always, DEFAULT_TIMEOUT);
        Self {
            name,
            description,
            schema,
            policy,
            deny: None,
            precheck: None,
            identity: None,
            untrusted: false,
            each_time: false,
            timeout,
            executor,
        }
    }

    /// Lets it run unasked, which also says that it is safe to repeat.
    pub fn free(self) -> Self {
        Self { policy: Policy::Never, ..self }
    }

    pub fn is_gated(&self) -> bool {
        !matches!(self.policy, Policy::Never)
    }

    /// A precheck runs before anyone is asked, so it must have no gate of its own to pass.
    pub fn can_precheck(&self) -> bool {
        !self.is_gated() && self.deny.is_none() && self.precheck.is_none()
    }

    pub fn spec(&self) -> ToolSpec {
        ToolSpec {
            name: self.name.clone(),
            description: self.description.clone(),
            parameters: self.schema.json().clone(),
        }
    }

    pub fn card(&self) -> ToolCard {
        ToolCard {
            description: self.description.clone(),
            kind: self.executor.kind(),
            target: self.executor.target(),
            schema_hash: self.schema.hash().into(),
            setup_hash: sha256(
                &serde_json::json!([self.description, self.executor.target(), self.executor.setup()]).to_string(),
            ),
            identity: self.identity.clone(),
            untrusted: self.untrusted,
            each_time: self.each_time,
        }
    }
}

/// The tools of one agent, in the order in which they are offered.
#[derive(Clone, Default)]
pub struct Registry {
    tools: Vec<Arc<Tool>>,
    places: HashMap<String, usize>,
}

impl Registry {
    pub fn add(&mut self, tool: Arc<Tool>) {
        if let Entry::Vacant(place) = self.places.entry(tool.name.clone()) {
            place.insert(self.tools.len());
            self.tools.push(tool);
        }
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Tool>> {
        self.places.get(name).map(|place| &self.tools[*place])
    }

    pub fn tools(&self) -> &[Arc<Tool>] {
        &self.tools
    }

    pub fn specs(&self) -> Vec<ToolSpec> {
        self.tools.iter().map(|tool| tool.spec()).collect()
    }
}
