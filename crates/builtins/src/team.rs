//! The tools by which agents plan, give tasks and pass the conversation on. The loop acts on their calls.

use std::convert::Infallible;
use std::future::ready;

use countersign_tools::Tool;
use countersign_types::{Plan, ToolKind};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct Task {
    /// All that it needs to know, since it sees nothing of this conversation.
    #[schemars(length(min = 1))]
    pub task: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NoArguments {}

/// The name of the tool that asks `agent`, or that hands off to it.
pub fn tool_name(kind: ToolKind, agent: &str) -> String {
    let legal = agent.chars().map(|it| if it.is_ascii_alphanumeric() || it == '-' { it } else { '_' });
    if kind == ToolKind::Handoff { "transfer_to_" } else { "ask_" }.chars().chain(legal).take(64).collect()
}

/// Its start is the start of the delegate's run, so its function is reached only from a precheck.
pub fn ask(agent: &str, about: &str) -> Tool {
    let description = format!("Give a task to the agent {agent}, and get its answer. {about}");
    let refuse = |_: Task, _| ready(Err::<(), _>("An agent cannot be asked from here."));
    Tool::function(&tool_name(ToolKind::Delegate, agent), description.trim_end(), refuse)
        .free()
        .with_target(ToolKind::Delegate, agent)
}

pub fn transfer(agent: &str, about: &str) -> Tool {
    let description = format!("Pass this conversation to the agent {agent}, which goes on in your place. {about}");
    let result = format!("The conversation is now with {agent}. As {agent}, go on from here.");
    let confirm = move |_: NoArguments, _| ready(Ok::<_, Infallible>(result.clone()));
    Tool::function(&tool_name(ToolKind::Handoff, agent), description.trim_end(), confirm)
        .free()
        .with_target(ToolKind::Handoff, agent)
}

/// The plan is the arguments of its last call, so it has nothing to store.
pub fn update_plan() -> Tool {
    let description =
        "Set your checklist, which the user sees. Send the whole list each time that a step starts or ends.";
    let confirm = |_: Plan, _| ready(Ok::<_, Infallible>("The plan is updated."));
    Tool::function("update_plan", description, confirm).free().with_target(ToolKind::Plan, "update_plan")
}

pub fn is_link(tool: &Tool) -> bool {
    matches!(tool.executor.kind(), ToolKind::Delegate | ToolKind::Handoff)
}
