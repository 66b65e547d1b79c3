use countersign_types::Ending::{Failed, Succeeded, Unknown};

use super::*;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Share {
    /// How many there are.
    sweets: u32,
    children: u32,
}

fn share() -> Tool {
    Tool::function("share", "Share sweets.", |Share { sweets, children }, _| async move {
        if sweets == 0 { Err("there are none") } else { Ok(sweets / children) }
    })
}

#[test]
fn its_schema_comes_from_its_argument_type() {
    let schema = share().spec().parameters;
    assert_eq!(schema["required"], json!(["sweets", "children"]));
    assert_eq!(schema["properties"]["sweets"]["description"], "How many there are.");
    let refusal = validate(&share(), &ToolCall::new("share", r#"{"sweets": -1, "children": 2}"#)).err().unwrap();
    assert_eq!(refusal.faults[0].pointer, "/sweets");
}

#[tokio::test]
async fn it_can_answer_fail_or_crash() {
    for (sweets, children, ending, text) in
        [(6, 2, Succeeded, "3"), (0, 2, Failed, "there are none"), (6, 0, Unknown, "The function crashed.")]
    {
        assert_eq!(
            run(&share(), json!({"sweets": sweets, "children": children})).await,
            Execution { may_have_acted: ending == Failed, ..Execution::new(ending, text) }
        );
    }
}
