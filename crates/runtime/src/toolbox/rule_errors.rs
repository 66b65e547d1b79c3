//! Finds the rules of a config that can never work, for `doctor` and the editors.

use countersign_config::{Config, RuleError};

use super::pool::ServerPool;
use super::remote::under_policy;

/// Lists the broken rules. A server's rules are checked against the tools that it last listed in this process.
pub fn rule_errors(config: &Config, servers: &ServerPool) -> Vec<RuleError> {
    let running = config.servers.keys().filter_map(|name| servers.known(name));
    let of_servers: Vec<_> =
        running.flat_map(|server| under_policy(config, &server)).filter_map(|it| it.tool.ok()).collect();
    config.tools.values().map(|it| &**it).chain(&of_servers).flat_map(RuleError::all_of).collect()
}
