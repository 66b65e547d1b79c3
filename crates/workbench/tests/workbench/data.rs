//! Checks that data which is reported as erased, attached or finished really is.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::fixture::*;

#[tokio::test]
async fn text_that_a_reader_keeps_in_the_file_is_owned_up_to_and_erased_afterwards() {
    let desk = Fixture::open().await;
    desk.model.will([says("Noted.")]);
    let session = desk.say("My code is zq81secret.").await.session;
    let reader = desk.database();
    reader.execute_batch("BEGIN; SELECT count(*) FROM events;").unwrap();
    assert_eq!(desk.bench.delete_session(&session).await.unwrap_err().code, ErrorCode::NotErased);
    assert!(desk.bench.sessions(PageRequest::ALL).unwrap().items.is_empty());

    let mut updates = desk.bench.subscribe();
    while updates.recv().await != Some(Update::Erasure { is_due: true }) {}
    reader.execute_batch("COMMIT").unwrap();
    while updates.recv().await != Some(Update::Erasure { is_due: false }) {}
    assert!(!desk.has_on_disk("zq81secret"));
}

#[tokio::test]
async fn attached_namesakes_both_stay_and_a_refused_message_leaves_no_file() {
    let desk = Fixture::open().await;
    desk.change_config(r#"["refund", "lookup"]"#, r#"["read_document"]"#);
    let file = |text| Attachment { name: "a.txt".into(), base64: BASE64_STANDARD.encode(text) };
    let draft = Draft { text: "Read.".into(), attachments: ["one", "two", "one"].map(file).into(), ..Draft::default() };
    let too_long = Draft { text: "x".repeat(countersign_workbench::MAX_MESSAGE_BYTES), ..draft.clone() };
    assert!(desk.bench.send(too_long).await.is_err());
    assert_eq!(std::fs::read_dir(desk.home.folder().join("attachments")).unwrap().count(), 0);

    desk.model.will([says("Done.")]);
    let seen = desk.finish(desk.bench.send(draft).await.unwrap()).await;
    assert!(seen.turn.message.ends_with("Attached: a.txt, 2 a.txt, a.txt"));
    let read = |name| std::fs::read_to_string(desk.home.folder().join(format!("attachments/{}/{name}", seen.session)));
    assert_eq!(["a.txt", "2 a.txt"].map(|name| read(name).unwrap()), ["one", "two"]);
}

#[tokio::test]
async fn a_turn_that_fails_after_an_approval_is_listed_as_unfinished_until_it_is_answered() {
    let desk = Fixture::open().await;
    let is_unfinished = || desk.bench.sessions(PageRequest::ALL).unwrap().items[0].is_unfinished;
    desk.model.will([asks_for_refund(), refuses(401, "Who?"), says("Paid.")]);
    let asked = desk.say("Refund order 4471.").await;
    assert!(!is_unfinished());
    desk.decide(asked.waiting(), Decision::Approve).await;
    assert!(is_unfinished());
    desk.resume(&asked.session).await;
    assert!(!is_unfinished());
}
