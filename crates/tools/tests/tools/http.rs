use countersign_types::Ending::{Failed, Succeeded, Unknown};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;
use wiremock::matchers::{any, path};
use wiremock::{Mock, MockServer, ResponseTemplate};

use super::*;

async fn answering(response: ResponseTemplate) -> MockServer {
    let server = MockServer::start().await;
    Mock::given(any()).respond_with(response).mount(&server).await;
    server
}

#[tokio::test]
async fn what_an_answer_means_depends_on_the_gate() {
    let huge = ResponseTemplate::new(200).set_body_bytes(vec![b'x'; MAX_RESULT_BYTES + 1]);
    let silent = ResponseTemplate::new(200).set_delay(Duration::from_secs(600));
    for (response, timeout, if_gated, if_free) in [
        (ResponseTemplate::new(201), 20_000, Succeeded, Succeeded),
        (ResponseTemplate::new(422), 20_000, Failed, Failed),
        (ResponseTemplate::new(503), 20_000, Unknown, Failed),
        (huge, 20_000, Succeeded, Failed),
        (silent, 500, Unknown, Failed),
    ] {
        let server = answering(response).await;
        let gated =
            Tool { timeout: Duration::from_millis(timeout), ..http(json!({"method": "post", "url": server.uri()})) };
        assert_eq!(run(&gated, json!({})).await.ending, if_gated);
        assert_eq!(run(&gated.free(), json!({})).await.ending, if_free);
    }
}

#[tokio::test]
async fn a_server_that_was_never_reached_has_done_nothing() {
    let closed = TcpListener::bind("127.0.0.1:0").await.unwrap().local_addr().unwrap();
    let observed = run(&http(json!({"method": "POST", "url": format!("http://{closed}")})), json!({})).await;
    assert!(observed.ending == Failed && observed.text.starts_with("Nothing was sent"), "{observed:?}");
}

#[tokio::test]
async fn a_success_whose_receipt_stalls_is_still_a_success() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let stalling = tokio::spawn(async move {
        let (mut socket, _) = listener.accept().await.unwrap();
        socket.read_u8().await.unwrap();
        socket.write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 100\r\n\r\nhalf").await.unwrap();
        socket
    });
    let tool = Tool { timeout: Duration::from_secs(3), ..http(json!({"method": "POST", "url": url})) };
    assert_eq!(run(&tool, json!({})).await.ending, Succeeded);
    drop(stalling);
}

#[tokio::test]
async fn only_a_free_call_follows_a_redirect_and_only_within_its_origin() {
    let elsewhere = answering(ResponseTemplate::new(200)).await;
    let server = MockServer::start().await;
    let redirect = |to: &str| ResponseTemplate::new(307).insert_header("location", to);
    Mock::given(path("/near")).respond_with(redirect("/here")).mount(&server).await;
    Mock::given(path("/far")).respond_with(redirect(&elsewhere.uri())).mount(&server).await;
    Mock::given(path("/here")).respond_with(ResponseTemplate::new(200)).expect(1).mount(&server).await;
    let at = |path| http(json!({"method": "POST", "url": server.uri() + path}));

    assert_eq!(run(&at("/near"), json!({})).await.ending, Unknown);
    assert_eq!(run(&at("/near").free(), json!({})).await.ending, Succeeded);
    assert_eq!(run(&at("/far").free(), json!({})).await.ending, Failed);
    assert!(elsewhere.received_requests().await.unwrap().is_empty());
}

#[tokio::test]
async fn arguments_stay_text_in_a_path_a_query_and_a_form() {
    let server = answering(ResponseTemplate::new(200)).await;
    let get = http(json!({"method": "GET", "url": server.uri() + "/orders/{id}?v=1", "query": {"shop": "a b"}}));
    run(&get, json!({"id": "../a?b#", "tag": ["x&y", 2], "none": null})).await;
    for refused in [json!({"id": ".."}), json!({"id": ""}), json!({}), json!({"id": "1", "shop": "other"})] {
        assert_eq!(run(&get, refused).await.ending, Failed);
    }
    let basic = json!({"user": "me", "password": "pw"});
    run(&http(json!({"method": "PUT", "url": server.uri(), "body": "form", "basic": basic})), json!({"note": "a=b&c"}))
        .await;

    let [get, put] = &server.received_requests().await.unwrap()[..] else { panic!("two requests were due") };
    assert_eq!((get.url.path(), get.url.query()), ("/orders/..%2Fa%3Fb%23", Some("v=1&shop=a+b&tag=x%26y&tag=2")));
    assert_eq!(
        (&put.body[..], put.headers["authorization"].to_str().unwrap()),
        (&b"note=a%3Db%26c"[..], "Basic bWU6cHc=")
    );
    assert_ne!(get.headers["idempotency-key"], put.headers["idempotency-key"]);
}

#[tokio::test]
async fn a_body_is_read_as_its_type_says() {
    for (bytes, kind, text) in [
        (&b"M\xfcller 5\x80"[..], "text/plain; charset=windows-1252", "Müller 5€"),
        (b"\x89PNG", "image/png", "[4 bytes of image/png, which is not text]"),
    ] {
        let server = answering(ResponseTemplate::new(200).set_body_raw(bytes, kind)).await;
        assert_eq!(run(&http(json!({"method": "GET", "url": server.uri()})), json!({})).await.text, text);
    }
}

#[tokio::test]
async fn each_argument_goes_where_it_is_placed() {
    let server = answering(ResponseTemplate::new(200)).await;
    let send = json!({"id": {"in": "url", "join": ","}, "tags": {"in": "query", "join": ","}, "filter": {"in": "query"},
        "trace": {"in": "header", "name": "X-Trace"}, "key": {"in": "header", "name": "X-Key"}, "new_id": {"in": "body", "name": "id"}});
    let placed =
        http(json!({"method": "POST", "url": server.uri() + "/{id}", "send": send, "headers": {"x-key": "own"}}));
    run(&placed, json!({"id": [1.0, "a/b"], "tags": ["a,b", 2], "filter": {"min": 5}, "trace": "t", "key": "other", "new_id": 2, "note": null})).await;
    assert_eq!(run(&placed, json!({"id": 1, "trace": "a\r\nx-admin: 1"})).await.ending, Failed);
    run(
        &http(json!({"method": "PUT", "url": server.uri(), "send": {"list": {"in": "whole_body"}}})),
        json!({"list": [1]}),
    )
    .await;
    run(&http(json!({"method": "POST", "url": server.uri(), "body": "none"})), json!({"a": 1})).await;

    let [post, put, bare] = &server.received_requests().await.unwrap()[..] else { panic!("three requests were due") };
    assert_eq!((post.url.path(), post.url.query()), ("/1,a%2Fb", Some("filter%5Bmin%5D=5&tags=a%2Cb,2")));
    assert_eq!((post.headers["x-trace"].as_bytes(), post.headers["x-key"].as_bytes()), (&b"t"[..], &b"own"[..]));
    assert_eq!((post.body_json::<Value>().unwrap(), &put.body[..]), (json!({"id": 2, "note": null}), &b"[1]"[..]));
    assert_eq!((bare.url.query(), bare.body.len()), (Some("a=1"), 0));
}

#[test]
fn an_argument_cannot_choose_the_host() {
    for url in ["https://{shop}.example/refund", "https://shop.example:{port}/", "https://shop.example{path}"] {
        assert!(UrlTemplate::try_from(url.to_owned()).unwrap_err().contains("host"), "{url}");
    }
}
