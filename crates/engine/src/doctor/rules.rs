//! Rules that can never work. Each makes its tool ask each time.

use countersign_types::view::Finding;

use super::fault;
use crate::config::Config;
use crate::context::Context;
use crate::toolbox::rule_slips;

/// It must follow the check of the servers, which has them list their tools.
pub fn findings(context: &Context, config: &Config) -> Vec<Finding> {
    let slips = rule_slips(config, &context.servers).into_iter();
    let remedy = "Correct the rule under Tools, or in config.toml.";
    slips
        .map(|it| {
            fault(
                &format!("Tool {}", it.tool),
                format!("{}. So each of its calls asks a person.", it.sentence()),
                remedy,
            )
        })
        .collect()
}
