//! The table of methods, as a front end reaches it: by name, with JSON.

use crate::fixture::*;

async fn handle(desk: &Fixture, user: &str, method: &str, params: Value) -> Result<Value> {
    let request = serde_json::from_value(json!({"method": method, "params": params})).unwrap();
    desk.bench.handle(Actor { user: user.into(), front_end: FrontEnd::Window }, request).await
}

#[tokio::test]
async fn a_decision_is_recorded_under_the_actor_of_its_request() {
    let desk = Fixture::open().await;
    desk.model.will([asks_for_refund(), says("Done.")]);
    let seen = desk.say("Refund 49.99 on order 4471.").await;

    let params = json!({"call": seen.waiting().id, "decision": {"type": "approve"}});
    assert_eq!(handle(&desk, "second-signer", "decide", params).await, Ok(json!(seen.session)));
    until(async || desk.look(&seen.session).turn.status == Status::Done).await;

    let decided = desk.look(&seen.session).calls[0].decided.clone().unwrap();
    assert_eq!(decided.by.user, "second-signer");
}

#[tokio::test]
async fn an_unknown_method_and_a_wrong_parameter_are_named() {
    let desk = Fixture::open().await;
    let message = async |method, params| handle(&desk, "user", method, params).await.unwrap_err().message;
    assert_eq!(message("refund_all", json!({})).await, "There is no method \"refund_all\".");
    assert_eq!(
        message("rename_session", json!({"session": "a"})).await,
        "The parameter title of rename_session is wrong: invalid type: null, expected a string."
    );
}

#[tokio::test]
async fn what_became_a_secret_later_is_removed_from_results_and_from_errors() {
    const TOKEN: &str = "hT7qLm29XwPz84KdRv61";
    let desk = Fixture::open().await;
    desk.model.will([says("Noted.")]);
    let session = desk.say(&format!("Remember {TOKEN}")).await.session;
    let tool =
        format!("[tools.ping]\nhttp = {{ method = \"GET\", url = \"http://127.0.0.1:9/\", bearer = \"{TOKEN}\" }}\n");
    std::fs::write(desk.home.config(), desk.config() + &tool).unwrap();
    desk.bench.check_config().unwrap();

    for (method, params) in [
        ("sessions", json!({"page": {"offset": 0, "limit": 10}})),
        ("page", json!({"session": session, "turns": {"type": "all"}})),
        ("events", json!({"session": session})),
        ("definitions", json!({"tool": TOKEN})),
        ("sessions", json!({"page": TOKEN})),
        (TOKEN, json!({})),
    ] {
        let response = format!("{:?}", handle(&desk, "user", method, params).await);
        assert!(!response.contains(TOKEN), "{method}: {response}");
    }
}

#[tokio::test]
async fn pages_of_a_list_hold_each_item_once() {
    let desk = Fixture::open().await;
    for order in 0..5 {
        desk.model.will([calls(&[("refund", json!({"order_id": order.to_string(), "amount": 1}))])]);
        desk.say("Refund it.").await;
    }
    for method in ["sessions", "pending_calls"] {
        let page = async |offset: u32, limit: u32| {
            handle(&desk, "user", method, json!({"page": {"offset": offset, "limit": limit}})).await.unwrap()
        };
        let pages = [page(0, 2).await, page(2, 2).await, page(4, 2).await];
        assert_eq!(pages.each_ref().map(|it| it["next"].as_u64()), [Some(2), Some(4), None]);
        let joined: Vec<_> = pages.iter().flat_map(|it| it["items"].as_array().unwrap()).collect();
        assert_eq!(json!({"items": joined, "next": null}), page(0, 5).await);
    }
}

#[tokio::test]
async fn an_update_names_its_session_whichever_process_wrote() {
    let desk = Fixture::open().await;
    for writer in [desk.bench.clone(), desk.elsewhere()] {
        let mut updates = desk.bench.subscribe();
        desk.model.will([says("Hello.")]);
        let mut work = writer.send(Draft { text: "Hi".into(), ..Draft::default() }).await.unwrap();
        work.finished().await.unwrap();
        let named = Update::Log { session: Some(work.session) };
        until(async || std::iter::from_fn(|| updates.try_recv().ok()).any(|it| it == named)).await;
    }
}
