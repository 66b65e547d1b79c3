//! Reports rules that can never work. Such a rule makes its tool ask about each call.

use countersign_config::Config;
use countersign_protocol::Finding;
use countersign_runtime::toolbox::{ServerPool, rule_errors};

use super::finding::fault;

/// Checks the rules. Call this after the check of the servers, which has them list their tools.
pub fn findings(pool: &ServerPool, config: &Config) -> Vec<Finding> {
    let errors = rule_errors(config, pool).into_iter();
    let remedy = "Correct the rule under Tools, or in config.toml.";
    errors
        .map(|it| {
            fault(
                &format!("Tool {}", it.tool),
                format!("{}. So each of its calls asks a person.", it.sentence()),
                remedy,
            )
        })
        .collect()
}
