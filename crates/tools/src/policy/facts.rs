//! Looks up a call's facts, in the order that their arguments need.

use async_trait::async_trait;
use countersign_types::Fact;
use futures::future::join_all;
use serde_json::Value;

use super::rules::FactRule;
use crate::expression::{Evaluator, Inputs, Scope};

/// Answers the gate's lookups, by running a free tool or from what is stored.
#[async_trait]
pub trait Lookups: Send + Sync {
    /// Returns the tool's JSON result. The error is a sentence that says why there is none.
    async fn look_up(&self, tool: &str, arguments: &Value) -> Result<Value, String>;
}

/// Adds each fact to `inputs`. Facts that do not need each other are looked up at the same time.
pub(crate) async fn look_up_facts(rules: &[FactRule], inputs: &mut Inputs, lookups: &dyn Lookups) {
    let mut waiting = rules.to_vec();
    while !waiting.is_empty() {
        let is_ready = |rule: &FactRule| rule.needs().all(|name| waiting.iter().all(|it| it.name != name));
        let (ready, later): (Vec<_>, _) = waiting.iter().cloned().partition(is_ready);
        waiting = later;

        let (known, rules) = (inputs.clone(), ready.clone());
        let evaluate = move |evaluator: &Evaluator| {
            let scope = evaluator.scope(&known);
            rules.iter().map(|rule| arguments_of(rule, &scope)).collect()
        };
        let arguments = Evaluator::spawn(evaluate).await.unwrap_or_else(|why| vec![Err(why); ready.len()]);
        let facts = ready.into_iter().zip(arguments).map(|(rule, arguments)| look_up(rule, arguments, lookups));
        inputs.facts.extend(join_all(facts).await);
    }
}

async fn look_up(
    FactRule { name, tool, .. }: FactRule,
    arguments: Result<Value, String>,
    lookups: &dyn Lookups,
) -> Fact {
    let value = match &arguments {
        Ok(arguments) => lookups.look_up(&tool, arguments).await,
        Err(why) => Err(format!("Its arguments cannot be worked out: {why}.")),
    };
    Fact { name, tool, arguments: arguments.unwrap_or_default(), value }
}

fn arguments_of(rule: &FactRule, scope: &Scope) -> Result<Value, String> {
    let arguments = rule.arguments.iter().map(|(name, expression)| Ok((name.clone(), scope.value(expression)?)));
    arguments.collect::<Result<_, _>>().map(Value::Object)
}
