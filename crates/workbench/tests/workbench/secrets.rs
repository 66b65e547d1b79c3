use crate::fixture::*;

/// Cargo sets this for each test, which spares us changing the environment.
const VARIABLE: &str = "CARGO_PKG_NAME";
const SECRET: &str = env!("CARGO_PKG_NAME");

async fn desk_with_key() -> Fixture {
    let desk = Fixture::open().await;
    desk.change_config("[providers.main]", &format!("[providers.main]\nkey_env = \"{VARIABLE}\""));
    desk
}

#[tokio::test]
async fn a_key_reaches_its_provider_and_nothing_else() {
    let desk = desk_with_key().await;
    let (start, end) = SECRET.split_at(9);
    let echo =
        stream(&[json!({"content": format!("It is {start}")}), json!({"content": format!("{end}.")})], Some("stop"));
    desk.model.will([calls(&[("lookup", json!({})), ("lookup", json!({"leak": SECRET}))]), echo]);
    desk.shop.will([ResponseTemplate::new(200).set_body_string(format!("{}{SECRET}", "x".repeat(47_990)))]);
    let mut updates = desk.bench.subscribe();

    let done = desk.say(&format!("My key is {SECRET}")).await;
    assert_eq!(done.state(), (Status::Done, vec![Outcome::Executed, Outcome::ValidationFailed]));
    assert_eq!(desk.shop.bodies().await, [json!({})]);
    let sent = desk.model.requests().await.pop().unwrap();
    assert_eq!(sent.headers["authorization"], format!("Bearer {SECRET}"));

    let streamed = std::iter::from_fn(|| updates.try_recv().ok()).filter_map(|it| match it {
        Update::Streamed { text, .. } => Some(text),
        _ => None,
    });
    assert_eq!((streamed.collect::<String>().as_str(), done.text()), ("It is [redacted].", "It is [redacted]."));
    let files = desk.home.folder().read_dir().unwrap().filter_map(|file| std::fs::read(file.unwrap().path()).ok());
    for bytes in files.chain([sent.body]) {
        assert!(!String::from_utf8_lossy(&bytes).contains(&format!("{start}n")), "not even the start of it is kept");
    }
    assert!(!desk.bench.wire(&done.session, done.turn.steps[1].request).unwrap().reply.unwrap().contains(end));
}

#[tokio::test]
async fn a_key_does_not_follow_its_provider_to_another_origin() {
    let (desk, other) = (desk_with_key().await, Scripted::start().await);
    desk.bench.move_provider("main", &other.server.uri()).await.unwrap();
    other.will([says("Hello.")]);
    assert_eq!(desk.say("Hi").await.text(), "Hello.");
    assert!(!other.requests().await[0].headers.contains_key("authorization"));
}

#[tokio::test]
async fn a_missing_key_is_named_and_nothing_is_sent() {
    let desk = desk_with_key().await;
    desk.change_config(VARIABLE, "COUNTERSIGN_TEST_UNSET");
    let error = desk.say("Hi").await.turn.error.unwrap();
    assert!(error.code == ErrorCode::MissingKey && error.message.contains("COUNTERSIGN_TEST_UNSET"), "{error}");
    assert!(desk.model.requests().await.is_empty());
}

#[tokio::test]
async fn a_key_written_into_a_tools_address_is_not_shown_and_its_call_can_still_be_approved() {
    let desk = Fixture::open().await;
    desk.change_config("/refund\"", "/refund?api_key=abcDEF123ghi\"");
    desk.model.will([asks_for_refund(), says("Done.")]);
    let asked = desk.say("Refund.").await;
    assert!(asked.waiting().card.as_ref().unwrap().target.ends_with("/refund?api_key=[redacted]"));
    assert_eq!(desk.decide(asked.waiting(), Decision::Approve).await.state(), (Status::Done, vec![Outcome::Executed]));
    assert_eq!(desk.shop.requests().await[0].url.query(), Some("api_key=abcDEF123ghi"));
}

#[tokio::test]
async fn a_typed_call_that_holds_a_secret_is_refused_and_a_plain_name_is_no_secret() {
    let desk = desk_with_key().await;
    desk.change_config("/refund\"", "/refund\", query = { sort_key = \"created_at\" }");
    let typed = |text: &str| {
        let cue = Some(Script::Call { tool: "lookup".into(), arguments: json!({"text": text}).to_string() });
        desk.bench.send(Draft { cue, ..Draft::default() })
    };
    assert_eq!(typed(SECRET).await.err().unwrap().code, ErrorCode::Usage);
    desk.finish(typed("by created_at").await.unwrap()).await;
    assert_eq!(desk.shop.bodies().await, [json!({"text": "by created_at"})]);
}

const HOOK: &str = "/services/T0A1/B0B2/k3Vd9Qx7Lm2Pz8Rt5Wy1Hn4C";

#[tokio::test]
async fn a_key_in_a_path_reaches_only_its_hook_and_outlives_an_edit() {
    let (desk, key) = (Fixture::open().await, HOOK.rsplit('/').next().unwrap());
    desk.change_config("/refund\"", &format!("{HOOK}\""));
    let Entry::Tool(mut tool) = desk.bench.entry(EntryKind::Tool, "refund").unwrap() else { panic!() };
    assert!(tool.http.as_ref().unwrap().url.ends_with("/B0B2/[redacted]"));
    tool.timeout_seconds = Some(9.0);
    desk.bench.save_entry("refund", Entry::Tool(tool), false, Default::default()).await.unwrap();

    desk.model.will([asks_for_refund(), says("Done.")]);
    desk.shop.will([ResponseTemplate::new(200).set_body_string(format!("Posted to {HOOK}"))]);
    let asked = desk.say("Refund.").await;
    desk.decide(asked.waiting(), Decision::Approve).await;
    assert_eq!(desk.shop.requests().await[0].url.path(), HOOK);
    assert!(desk.last_told().await.ends_with("/B0B2/[redacted]"));
    assert!(desk.bench.export_agent("support").unwrap().contains("/B0B2/YOUR_KEY\""));
    desk.change_config(key, "gone");
    assert!(!desk.has_on_disk(key));
}

#[tokio::test]
async fn a_password_that_is_a_word_is_left_out_of_an_export_and_blocks_no_call() {
    let desk = Fixture::open().await;
    let report = r#"[tools.report]
        command = ["report", "--password", "tiger", "db://me:tiger@host"]
        env = { SMTP_PASS = "tiger", ANIMAL = "tiger" }
        [agents.support]
        check = ["test", "--db-pass", "tiger"]"#;
    desk.change_config("[agents.support]", report);
    desk.change_config("\"lookup\"]", "\"lookup\", \"report\"]");
    let text = desk.bench.export_agent("support").unwrap();
    assert!(text.matches("tiger").count() == 1 && text.contains("ANIMAL = \"tiger\""), "{text}");

    desk.model.will([calls(&[("lookup", json!({"text": "tiger"}))]), says("A tiger.")]);
    assert_eq!(desk.say("Find the tiger.").await.text(), "A tiger.");
    assert_eq!(desk.shop.bodies().await, [json!({"text": "tiger"})]);
}

#[tokio::test]
async fn a_secret_in_instructions_or_said_before_it_was_one_is_neither_sent_nor_shared() {
    let (desk, key) = (Fixture::open().await, "k3Vd9Qx7Lm2Pz8Rt5Wy1Hn4C");
    desk.model.will([says("Noted."), says("Hello.")]);
    let session = desk.say(&format!("Mine is {key}")).await.session;
    desk.change_config("/refund\"", &format!("/refund?code={key}\""));
    desk.change_config("[agents.support]", &format!("[agents.support]\ndescriptions = {{ lookup = \"Use {key}\" }}"));
    desk.say_in(&session, "Again.").await;
    let shared = [
        desk.model.bodies().await[1].to_string(),
        desk.bench.export_session(&session, SessionFormat::Json).await.unwrap(),
        desk.bench.export_session(&session, SessionFormat::Markdown).await.unwrap(),
        format!("{:?}", desk.bench.draft_case(&session).await.unwrap()),
    ];
    assert!(shared.iter().all(|it| !it.contains(key) && it.contains("redacted")), "{shared:?}");
    assert!(desk.bench.export_agent("support").unwrap_err().message.contains("in its descriptions"));
}

#[tokio::test]
async fn a_long_word_and_an_id_in_a_path_stay_in_messages_and_calls() {
    let (desk, text) = (Fixture::open().await, "Ask postgres for 21m00Tcm4TlvDq8ikWAM");
    desk.change_config("/refund\"", "/speech/21m00Tcm4TlvDq8ikWAM\", query = { password = \"postgres\" }");
    desk.model.will([calls(&[("lookup", json!({"text": text}))]), asks_for_refund()]);
    let asked = desk.say(text).await;
    assert_eq!(desk.shop.bodies().await, [json!({"text": text})]);
    assert!(asked.waiting().card.as_ref().unwrap().target.ends_with("/speech/[redacted]?password=[redacted]"));
    let export = desk.bench.export_agent("support").unwrap();
    assert!(!export.contains("postgres") && !export.contains("21m00"), "{export}");
}
