use std::time::Duration;

use Outcome::*;

use crate::fixture::*;

fn slow() -> ResponseTemplate {
    ok().set_delay(Duration::from_secs(2))
}

#[tokio::test]
async fn stop_from_another_process_ends_a_reply_and_resume_asks_again() {
    let desk = Fixture::open().await;
    desk.model.will([says("Never.").set_delay(FOREVER), says("Hello.")]);
    let work = desk.start(None, "Hi").await;
    desk.model.until_asked(1).await;
    assert_eq!(desk.elsewhere().page(&work.session, Turns::Latest).unwrap().turns[0].status, Status::Running);
    desk.elsewhere().stop(&work.session).unwrap();
    let stopped = desk.finish(work).await;
    assert_eq!(stopped.turn.status, Status::Cancelled);
    assert_eq!(desk.resume(&stopped.session).await.text(), "Hello.");
}

#[tokio::test]
async fn stop_hears_out_a_gated_call_drops_a_free_one_and_cancels_what_waits() {
    let desk = Fixture::open().await;
    desk.model.will([calls(&[("lookup", json!({})), ("refund", refund()), ("refund", refund())])]);
    desk.shop.will([ok().set_delay(FOREVER), slow()]);
    let work = desk.start(None, "Refund.").await;
    until(async || desk.bench.pending().unwrap().len() == 2 && desk.shop.requests().await.len() == 1).await;
    let approved = desk.bench.decide(&desk.look(&work.session).waiting().id, None, Decision::Approve).await.unwrap();
    desk.shop.until_asked(2).await;

    desk.bench.stop(&work.session).unwrap();
    desk.finish(work).await;
    assert_eq!(desk.finish(approved).await.state(), (Status::Cancelled, vec![ExecutionFailed, Executed, Cancelled]));
    assert_eq!(desk.model.requests().await.len(), 1);
}

#[tokio::test]
async fn closing_hears_out_a_gated_call_and_keeps_what_waits() {
    let desk = Fixture::open().await;
    desk.model.will([calls(&[("refund", refund()), ("refund", refund())])]);
    desk.shop.will([slow()]);
    let asked = desk.say("Refund.").await;
    desk.bench.decide(&asked.waiting().id, None, Decision::Approve).await.unwrap();
    desk.shop.until_asked(1).await;
    desk.bench.close().await;
    assert_eq!(desk.look(&asked.session).state(), (Status::Waiting, vec![Executed, AwaitingApproval]));
}

#[tokio::test]
async fn a_held_message_waits_for_the_call_and_can_be_taken_back() {
    let desk = Fixture::open().await;
    desk.model.will([asks_for_refund(), says("Refunded."), says("You are welcome.")]);
    let asked = desk.say("Refund.").await;
    desk.finish(desk.bench.queue(&asked.session, "Hurry up!").unwrap()).await;
    let held = desk.finish(desk.bench.queue(&asked.session, "Thank you.").unwrap()).await;
    assert_eq!(held.state(), (Status::Waiting, vec![AwaitingApproval]));
    assert_eq!(desk.bench.take_back(&asked.session, held.page.queue[0].id).unwrap(), "Hurry up!");

    let done = desk.decide(asked.waiting(), Decision::Approve).await;
    assert_eq!((done.turn.message.as_str(), done.text(), done.page.queue.len()), ("Thank you.", "You are welcome.", 0));
}

#[tokio::test]
async fn sending_a_held_message_now_stops_the_turn_before_it() {
    let desk = Fixture::open().await;
    desk.model.will([says("Never.").set_delay(FOREVER), says("Noted.")]);
    let session = desk.start(None, "Hi").await.session;
    desk.model.until_asked(1).await;
    desk.bench.queue(&session, "Wrong order.").unwrap();
    let held = desk.look(&session).page.queue[0].id;
    let done = desk.finish(desk.bench.send_queued(&session, held).await.unwrap()).await;
    assert_eq!((done.page.turns[0].status, done.text()), (Status::Cancelled, "Noted."));
}

#[tokio::test]
async fn a_long_session_is_read_by_the_page_and_each_request_as_it_was_sent() {
    let desk = Fixture::open().await;
    desk.model.will((0..26).map(|_| says("Noted é.")));
    let session = desk.say("Letter 1").await.session;
    for number in 2..=25 {
        desk.say_in(&session, &format!("Letter {number}")).await;
    }
    let numbers =
        |wanted| desk.bench.page(&session, wanted).unwrap().turns.iter().map(|it| it.number).collect::<Vec<_>>();
    assert_eq!((numbers(Turns::Latest), numbers(Turns::Before { turn: 6 })), ((6..=25).collect(), (1..=5).collect()));

    let head = desk.look(&session).page.head;
    desk.change_config("\"small\"", "\"large\"");
    let page = desk.say_in(&session, "Letter 26").await.page;
    assert_eq!(numbers(Turns::Since { head }), [26]);
    for (turn, sent) in page.turns.iter().zip(desk.model.requests().await) {
        assert_eq!(desk.bench.wire(&session, turn.steps[0].request).unwrap().body.as_bytes(), sent.body);
    }
    let whole: usize = desk.model.requests().await.iter().map(|it| it.body.len()).sum();
    let sql = "SELECT sum(length(data ->> '$.delta.middle')) FROM payloads WHERE json_valid(data)";
    assert!(desk.database().query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap() as usize * 4 < whole);
}

#[tokio::test]
async fn a_large_result_is_kept_whole_and_read_by_the_page_in_its_own_session_only() {
    let desk = Fixture::open().await;
    let result = format!("x{}", "é".repeat(50_000));
    desk.model.will([calls(&[("lookup", json!({}))]), says("Done.")]);
    desk.shop.will([
        ResponseTemplate::new(200).set_body_string(&result),
        ResponseTemplate::new(200).set_body_string(&result),
    ]);
    let first = desk.say("Look.").await;
    let id = &first.calls[0].id;
    assert!(
        desk.last_told()
            .await
            .ends_with(&format!(r#"[Page 1 of 3. For more, call read_result with {{"call": "{id}", "page": 2}}.]"#))
    );
    assert_eq!(desk.bench.call_detail(id).unwrap().whole_result.as_ref(), Some(&result));
    let offered: Vec<_> =
        desk.model.bodies().await.iter().map(|it| it["tools"].to_string().contains("read_result")).collect();
    assert_eq!(offered, [false, true]);

    let page = |number: u32| ("read_result", json!({"call": id, "page": number}));
    desk.model.will([
        calls(&[page(2), page(3), page(4)]),
        says("Done."),
        calls(&[("lookup", json!({}))]),
        calls(&[page(2)]),
        says("Done."),
    ]);
    let all = desk.say_in(&first.session, "Read on.").await;
    assert_eq!(all.calls[..3].iter().map(|it| it.detail.rsplit_once('\n').unwrap().0).collect::<String>(), result);
    assert_eq!(
        (all.calls[3].outcome, desk.say("Look.").await.state().1),
        (ExecutionFailed, vec![Executed, ExecutionFailed])
    );
}

#[tokio::test]
async fn a_listener_hears_of_what_another_process_wrote() {
    let desk = Fixture::open().await;
    desk.model.will([says("Hello.")]);
    let session = desk.say("Hi").await.session;
    let mut updates = desk.bench.subscribe();
    desk.elsewhere().rename_session(&session, "  A new\ntitle ").unwrap();
    assert_eq!(updates.recv().await, Some(Update::Log { session: None }));
    assert_eq!(desk.bench.sessions(PageRequest::ALL).unwrap().items[0].session.title, "A new title");
}
