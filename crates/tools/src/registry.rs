use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::Duration;

use countersign_credentials::redact_possible_keys;
use countersign_types::{ToolCard, ToolSpec, sha256};

use crate::{Executor, Gate, Policy, Schema};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Tool {
    pub name: String,
    pub description: String,
    pub schema: Arc<Schema>,
    pub policy: Policy,
    /// This is true if anyone may have written the tool's results, as with a web page. A value found only there is
    /// flagged.
    pub untrusted: bool,
    pub timeout: Duration,
    pub executor: Arc<dyn Executor>,
}

impl Tool {
    /// Makes a gated tool with no rules.
    pub fn new(name: &str, description: &str, schema: Arc<Schema>, executor: Arc<dyn Executor>) -> Self {
        let (name, description) = (name.into(), description.into());
        Self {
            name,
            description,
            schema,
            policy: Policy::default(),
            untrusted: false,
            timeout: DEFAULT_TIMEOUT,
            executor,
        }
    }

    /// Lets the tool run without approval, which also declares that it is safe to repeat.
    pub fn free(self) -> Self {
        Self { policy: Policy { gate: Gate::Never, ..self.policy }, ..self }
    }

    pub fn is_gated(&self) -> bool {
        self.policy.is_gated()
    }

    /// Checks that the tool and its precheck could be called now. It fails, for example, if a secret has no value.
    pub async fn check_ready(&self) -> Result<(), String> {
        for tool in self.policy.precheck.as_deref().into_iter().chain([self]) {
            let too_slow =
                |_| Err("Getting ready took longer than the tool's timeout, as with a locked keychain.".into());
            tokio::time::timeout(tool.timeout, tool.executor.check_ready()).await.unwrap_or_else(too_slow)?;
        }
        Ok(())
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
            target: redact_possible_keys(&self.executor.target()),
            schema_hash: self.schema.hash().into(),
            setup_hash: sha256(
                &serde_json::json!([self.description, self.executor.target(), self.executor.setup()]).to_string(),
            ),
            identity: self.policy.identity.clone(),
            required: if self.is_gated() { self.schema.required() } else { vec![] },
            untrusted: self.untrusted,
            each_time: self.policy.each_time,
        }
    }
}

/// A `Registry` holds the tools of one agent, in the order in which they are offered to its model.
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
