//! Runs a loopback HTTP server whose script controls even where its bytes are split and how its connection ends.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;
use url::Url;

#[derive(Clone)]
pub struct Answer {
    status: u16,
    headers: Vec<(&'static str, String)>,
    body: Vec<u8>,
    chunk_bytes: usize,
    ending: Ending,
}

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Clean,
    Drop,
    Stall,
    /// The server sends comments for ever.
    Trickle,
    /// The server sends the body again and again.
    Repeat,
}

impl Answer {
    pub fn ok(body: impl ToString) -> Self {
        Self::status(200, body)
    }

    pub fn status(status: u16, body: impl ToString) -> Self {
        let body = body.to_string().into_bytes();
        Self { status, headers: Vec::new(), body, chunk_bytes: usize::MAX, ending: Ending::Clean }
    }

    pub fn header(mut self, name: &'static str, value: impl ToString) -> Self {
        self.headers.push((name, value.to_string()));
        self
    }

    pub fn split_every(self, chunk_bytes: usize) -> Self {
        Self { chunk_bytes, ..self }
    }

    pub fn cut_at(mut self, length: usize) -> Self {
        self.body.truncate(length);
        self
    }

    pub fn then(self, ending: Ending) -> Self {
        Self { ending, ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Seen {
    pub target: String,
    pub headers: HashMap<String, String>,
    pub body: String,
}

impl Seen {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

pub struct Server {
    pub url: Url,
    seen: Arc<Mutex<Vec<Seen>>>,
    task: JoinHandle<()>,
}

impl Server {
    pub async fn start(script: impl IntoIterator<Item = Answer>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap()).parse().unwrap();
        let (script, seen) = (Vec::from_iter(script), Arc::new(Mutex::new(Vec::new())));
        let log = seen.clone();
        let task = tokio::spawn(async move {
            for answer in script {
                let (mut socket, _) = listener.accept().await.unwrap();
                let request = read(&mut socket).await;
                log.lock().unwrap().push(request);
                // The client may close the connection early, so a failed write is no error.
                let _ = write(socket, answer).await;
            }
        });
        Self { url, seen, task }
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().unwrap().clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}

pub async fn read(socket: &mut TcpStream) -> Seen {
    let mut reader = BufReader::new(socket);
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        assert_ne!(reader.read_line(&mut head).await.unwrap(), 0);
    }
    let headers: HashMap<_, _> = head
        .lines()
        .filter_map(|it| it.split_once(": "))
        .map(|(name, value)| (name.to_lowercase(), value.to_owned()))
        .collect();
    let mut body = vec![0; headers.get("content-length").map_or(0, |it| it.parse().unwrap())];
    reader.read_exact(&mut body).await.unwrap();
    Seen { target: head.split(' ').nth(1).unwrap().into(), headers, body: String::from_utf8(body).unwrap() }
}

async fn write(mut socket: TcpStream, answer: Answer) -> std::io::Result<()> {
    let chunk = |bytes: &[u8]| [format!("{:x}\r\n", bytes.len()).as_bytes(), bytes, b"\r\n"].concat();
    let headers: String = answer.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let head = format!(
        "HTTP/1.1 {} Scripted\r\nconnection: close\r\ntransfer-encoding: chunked\r\n{headers}\r\n",
        answer.status
    );
    let body: Vec<u8> = answer.body.chunks(answer.chunk_bytes).flat_map(chunk).collect();
    socket.write_all(&[head.as_bytes(), &body].concat()).await?;
    loop {
        match answer.ending {
            Ending::Clean => return socket.write_all(&chunk(b"")).await,
            Ending::Drop => return Ok(()),
            Ending::Stall => return socket.read_u8().await.map(drop),
            Ending::Repeat => socket.write_all(&body).await?,
            Ending::Trickle => {
                socket.write_all(&chunk(b": still here\n\n")).await?;
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
        }
    }
}
