//! Provides `run_check`, which runs the one command that the user has set, such as the project's tests. A model cannot
//! pass it any argument.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use countersign_tools::{Answer, CommandTool, Executor, Invocation, Policy, Program, Tool};
use countersign_types::ToolKind;
use schemars::JsonSchema;
use serde::Deserialize;

pub const NAME: &str = "run_check";
const TIMEOUT: Duration = Duration::from_secs(600);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NoArguments {}

struct Check(CommandTool);

/// Makes the tool. It runs code that an agent may just have written, so a person approves every call, and Stop kills
/// it.
pub fn tool(program: Option<Program>) -> Tool {
    let unset =
        |_: NoArguments, _| std::future::ready(Err::<(), _>("The user has not set both a folder and a check command."));
    let description = "Run the project's check command, such as its tests, and get its output.";
    let tool = Tool::function(NAME, description, unset).with_target(ToolKind::Files, "an agent's check command");
    let executor = program.map_or_else(|| tool.executor.clone(), |it| Arc::new(Check(CommandTool(it))));
    Tool {
        executor,
        policy: Policy { each_time: true, ..Policy::default() },
        untrusted: true,
        timeout: TIMEOUT,
        ..tool
    }
}

#[async_trait]
impl Executor for Check {
    fn kind(&self) -> ToolKind {
        ToolKind::Command
    }

    fn target(&self) -> String {
        format!("{} (in {})", self.0.target(), self.0.0.folder.display())
    }

    fn setup(&self) -> String {
        self.0.setup()
    }

    async fn run(&self, call: &Invocation<'_>) -> Answer {
        match self.0.run(call).await {
            Answer::Result(output) => Answer::Result(format!("The check passed.\n{output}").trim_end().into()),
            Answer::Failed(why) => Answer::Failed(why.replacen(". ", ". Its output:\n", 1)),
            other => other,
        }
    }
}
