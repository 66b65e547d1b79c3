//! Tests which requests to a local server share a connection.

use std::sync::{Arc, Mutex};

use countersign_providers::{Client, Endpoint, prepare};
use countersign_types::Format;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpListener;

use crate::fixtures::{ASK, Fixture};
use crate::script::Script;
use crate::server::read;

/// Sends four requests to a server that never closes a connection, and returns how many each connection carried.
async fn requests_by_connection(server_name: &'static str) -> Vec<u32> {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let desk = Fixture::new(Format::OpenaiChat);
    let base_url = format!("http://{}/v1", listener.local_addr().unwrap()).parse().unwrap();
    let counts = Arc::new(Mutex::new(vec![]));
    let counted = counts.clone();
    tokio::spawn(async move {
        for index in 0.. {
            let (mut socket, counted) = (listener.accept().await.unwrap().0, counted.clone());
            counted.lock().unwrap().push(0);
            tokio::spawn(async move {
                while socket.peek(&mut [0]).await.is_ok_and(|bytes| bytes > 0) {
                    read(&mut socket).await;
                    counted.lock().unwrap()[index] += 1;
                    let body = Script::saying("Done.").stream(Format::OpenaiChat);
                    let head = format!("HTTP/1.1 200 OK\r\nserver: {server_name}\r\ncontent-length: {}", body.len());
                    socket.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).await.unwrap();
                }
            });
        }
    });
    let (client, endpoint) = (Client::new().unwrap(), Endpoint { base_url, ..desk.endpoint.clone() });
    for _ in 0..4 {
        client.send(&endpoint, &prepare(&endpoint, &desk.prompt(&[ASK])), &mut |_| {}).await.result.unwrap();
        // We yield because the connection returns to its pool in a separate task.
        for _ in 0..10 {
            tokio::task::yield_now().await;
        }
    }
    counts.lock().unwrap().clone()
}

#[tokio::test]
async fn a_connection_is_used_again_once_its_server_is_known() {
    assert_eq!(requests_by_connection("uvicorn").await, [1, 3]);
}

#[tokio::test]
async fn llama_cpp_gets_a_new_connection_for_each_request() {
    assert_eq!(requests_by_connection("llama.cpp").await, [1, 1, 1, 1]);
}
