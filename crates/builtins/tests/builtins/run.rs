//! Validates, screens, clears and runs a call. It supplies an approval if the tool is gated.

use countersign_tools::*;
use countersign_types::{Ending, ToolCall};
use serde_json::json;

/// Runs the tool with `value` as its one argument. These tools never have an unknown outcome.
pub async fn run(tool: &Tool, value: &str) -> Result<String, String> {
    let arguments = json!({tool.schema.json()["required"][0].as_str().unwrap(): value});
    let call = ToolCall::new(&tool.name, arguments.to_string());
    let mut tools = Registry::default();
    tools.add(tool.clone().into());
    let screened = Requested::from(&call).validate(&tools).unwrap().screen(&Default::default()).await;
    let approval = tool.is_gated().then(|| Approval {
        call: call.id.clone(),
        card: tool.card(),
        arguments,
        reasons: vec![],
        seen: Default::default(),
    });
    match execute(screened.clear(&Evidence { approval, ..Evidence::default() }, |_, _| Ok(())).unwrap().unwrap()).await
    {
        Execution { ending: Ending::Succeeded, text, .. } => Ok(text),
        Execution { ending: Ending::Failed, text, .. } => Err(text),
        unknown => panic!("{unknown:?}"),
    }
}

#[track_caller]
pub fn assert_fails(result: Result<String, String>, words: &str) {
    let why = result.unwrap_err();
    assert!(why.contains(words), "{why}");
}
