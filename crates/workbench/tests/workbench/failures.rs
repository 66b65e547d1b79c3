use Outcome::*;

use crate::fixture::*;

/// Makes the log refuse one kind of event, as a disk that fills up at that moment would.
fn refuse_events(desk: &Fixture, kind: &str) {
    let sql = format!(
        "CREATE TRIGGER no_room BEFORE INSERT ON events WHEN NEW.data ->> 'type' = '{kind}' BEGIN SELECT RAISE(ABORT, 'no room'); END"
    );
    desk.database().execute_batch(&sql).unwrap();
}

fn make_room(desk: &Fixture) {
    desk.database().execute_batch("DROP TRIGGER no_room").unwrap();
}

#[tokio::test]
async fn a_call_whose_start_cannot_be_written_does_not_run_and_waits_for_resume() {
    let desk = Fixture::open().await;
    desk.model.will([asks_for_refund(), says("Refunded.")]);
    let asked = desk.say("Refund.").await;
    refuse_events(&desk, "execution_started");
    let mut work = desk.bench.decide(&asked.waiting().id, None, Decision::Approve).await.unwrap();
    let error = work.finished().await.unwrap_err();
    make_room(&desk);

    let failed = desk.look(&asked.session);
    assert_eq!((failed.state(), failed.turn.error), ((Status::Failed, vec![Queued]), Some(error)));
    assert_eq!(desk.elsewhere().page(&asked.session, Turns::Latest).unwrap().turns[0].status, Status::Failed);
    desk.finish(desk.bench.queue(&asked.session, "Hello?").unwrap()).await;
    assert!(desk.shop.requests().await.is_empty());

    desk.bench.take_back(&asked.session, desk.look(&asked.session).page.queue[0].id).unwrap();
    assert_eq!(desk.resume(&asked.session).await.state(), (Status::Done, vec![Executed]));
}

#[tokio::test]
async fn a_result_that_cannot_be_written_is_kept_until_it_can() {
    let desk = Fixture::open().await;
    desk.model.will([asks_for_refund(), says("Refunded.")]);
    let asked = desk.say("Refund.").await;
    refuse_events(&desk, "execution_finished");
    let mut updates = desk.bench.subscribe();
    let work = desk.bench.decide(&asked.waiting().id, None, Decision::Approve).await.unwrap();
    while !matches!(updates.recv().await.unwrap(), Update::WriteFailed { .. }) {}
    make_room(&desk);
    assert_eq!(
        (desk.finish(work).await.state(), desk.shop.bodies().await),
        ((Status::Done, vec![Executed]), vec![refund()])
    );
}

#[tokio::test]
async fn a_free_result_is_kept_though_the_request_after_it_cannot_be_written() {
    let desk = Fixture::open().await;
    desk.model.will([calls(&[("lookup", json!({}))]), says("Found.")]);
    let sql = "CREATE TRIGGER no_room BEFORE INSERT ON events
               WHEN NEW.data ->> 'type' = 'request_sent' AND EXISTS (SELECT 1 FROM calls)
               BEGIN SELECT RAISE(ABORT, 'no room'); END";
    desk.database().execute_batch(sql).unwrap();
    let mut work = desk.start(None, "Look.").await;
    work.finished().await.unwrap_err();
    make_room(&desk);

    assert_eq!(desk.look(&work.session).state(), (Status::Failed, vec![Executed]));
    assert_eq!((desk.resume(&work.session).await.text(), desk.shop.requests().await.len()), ("Found.", 1));
}

#[tokio::test]
async fn a_free_call_whose_start_cannot_be_written_does_not_run_and_its_reply_is_kept() {
    let desk = Fixture::open().await;
    desk.model.will([calls(&[("lookup", json!({}))]), says("Found.")]);
    refuse_events(&desk, "execution_started");
    let mut work = desk.start(None, "Look.").await;
    work.finished().await.unwrap_err();
    make_room(&desk);

    assert!(desk.shop.requests().await.is_empty());

    // The model is not asked for the call again.
    assert_eq!(desk.resume(&work.session).await.state(), (Status::Done, vec![Executed]));
    assert_eq!((desk.model.requests().await.len(), desk.shop.requests().await.len()), (2, 1));
}

#[tokio::test]
async fn a_request_that_is_turned_away_keeps_the_message_and_resume_tries_again() {
    let desk = Fixture::open().await;
    desk.model.will([refuses(401, "Incorrect API key"), says("Hello.")]);
    let failed = desk.say("Hi").await;
    assert_eq!((failed.turn.status, failed.turn.error.unwrap().code), (Status::Failed, ErrorCode::MissingKey));
    let wire = desk.bench.wire(&failed.session, failed.turn.steps[0].request).unwrap();
    assert!(wire.status == Some(401) && wire.reply.unwrap().contains("Incorrect API key"));
    assert_eq!((desk.resume(&failed.session).await.text(), desk.last_told().await.as_str()), ("Hello.", "Hi"));
}

#[tokio::test]
async fn a_retry_repeats_no_tool_and_doubles_no_text() {
    let desk = Fixture::open().await;
    let broken = stream(&[json!({"content": "Half a"})], None);
    desk.model.will([calls(&[("lookup", json!({}))]), broken, says("Whole.")]);
    let done = desk.say("Look.").await;
    assert_eq!((done.state(), done.text()), ((Status::Done, vec![Executed]), "Whole."));
    assert!(matches!(done.turn.steps[1].state, StepState::Failed { retry_at: Some(_), .. }));
    let sent = desk.model.bodies().await;
    assert_eq!((&sent[1], desk.shop.requests().await.len()), (&sent[2], 1));
}

#[tokio::test]
async fn the_wait_before_a_retry_can_be_stopped() {
    let desk = Fixture::open().await;
    desk.model.will([refuses(429, "Slow down").insert_header("retry-after", "100"), says("Hello.")]);
    let work = desk.start(None, "Hi").await;
    let is_waiting =
        |step: &StepView| matches!(step.state, StepState::Failed { retry_at: Some(at), .. } if at - step.at >= 100_000);
    until(async || desk.look(&work.session).turn.steps.iter().any(is_waiting)).await;
    desk.bench.stop(&work.session).unwrap();
    assert_eq!((desk.finish(work).await.turn.status, desk.model.requests().await.len()), (Status::Cancelled, 1));
}

#[tokio::test]
async fn the_step_limit_counts_replies_and_not_retries() {
    let desk = Fixture::open().await;
    desk.change_config("model = \"small\"", "model = \"small\"\nmax_steps = 2");
    let lookup = || calls(&[("lookup", json!({}))]);
    desk.model.will([refuses(503, "Busy").insert_header("retry-after", "0"), lookup(), lookup()]);
    assert_eq!(desk.say("Look.").await.state(), (Status::StepLimit, vec![Executed, Executed]));
}

#[tokio::test]
async fn llama_cpp_dropping_a_used_connection_costs_no_retry() {
    use std::io::{BufRead, BufReader, Read, Write};

    let (desk, server) = (Fixture::open().await, std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    desk.change_config(&desk.model.server.uri(), &format!("http://{}", server.local_addr().unwrap()));
    let answer_once = |socket: std::net::TcpStream| {
        let mut reader = BufReader::new(&socket);
        let head: Vec<_> = reader.by_ref().lines().map_while(|it| it.ok()).take_while(|it| !it.is_empty()).collect();
        let length = head.iter().find_map(|it| it.strip_prefix("content-length: ")?.parse().ok()).unwrap();
        reader.read_exact(&mut vec![0; length]).unwrap();
        let body =
            format!("data: {}\n\n", json!({"choices": [{"delta": {"content": "Hi."}, "finish_reason": "stop"}]}));
        write!(
            &socket,
            "HTTP/1.1 200 OK\r\nserver: llama.cpp\r\ncontent-type: text/event-stream\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        // The server hangs up only once a second request has begun, so that the client cannot have noticed.
        let _ = reader.read(&mut [0]);
    };
    std::thread::spawn(move || {
        server.incoming().flatten().for_each(|it| drop(std::thread::spawn(move || answer_once(it))))
    });

    let session = desk.say("Hello.").await.session;
    for _ in 0..2 {
        assert_eq!(desk.say_in(&session, "Again.").await.turn.steps.len(), 1);
    }
}
