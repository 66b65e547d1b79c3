use countersign_types::{CallResult, Format, Image, Message, Reply, ToolCall};
use serde_json::json;

use crate::fixtures::{ASK, Fixture};

#[test]
fn a_results_picture_goes_where_each_format_takes_one() {
    let reply = Reply { calls: vec![ToolCall::new("renew", "{}")], ..Reply::default() };
    let images = &[Image { mime: "image/png".into(), base64: "AAAA".into() }];
    let history = [
        ASK,
        Message::Assistant {
            reply: &reply,
            state: None,
            results: vec![CallResult { text: "A cover.", outcome: countersign_types::Outcome::Executed, images }],
        },
    ];
    let url = "data:image/png;base64,AAAA";
    for (format, pointer, expected) in [
        (Format::OpenaiChat, "/messages/4/content/1", json!({"type": "image_url", "image_url": {"url": url}})),
        (
            Format::OpenaiResponses,
            "/input/2/output/1",
            json!({"type": "input_image", "image_url": url, "detail": "auto"}),
        ),
        (
            Format::Anthropic,
            "/messages/2/content/0/content/1/source",
            json!({"type": "base64", "media_type": "image/png", "data": "AAAA"}),
        ),
        (
            Format::Gemini,
            "/contents/2/parts/0/functionResponse/parts/0",
            json!({"inlineData": {"mimeType": "image/png", "data": "AAAA"}}),
        ),
    ] {
        assert_eq!(Fixture::new(format).body(&history).pointer(pointer), Some(&expected), "{format:?}");
    }
}
