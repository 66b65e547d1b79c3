//! Runs a proxy for one run of yt-dlp, so that every address that yt-dlp connects to is checked for being private.
//!
//! The proxy speaks SOCKS4a, the simplest protocol that passes on the host name and carries both HTTP and HTTPS.

use std::io;
use std::net::Ipv4Addr;
use std::sync::{Arc, OnceLock};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use url::Host;

use crate::address::{AddressFilter, parse_host};

const CONNECT: [u8; 2] = [4, 1];
const GRANTED: [u8; 8] = [0, 90, 0, 0, 0, 0, 0, 0];
const REJECTED: [u8; 8] = [0, 91, 0, 0, 0, 0, 0, 0];
const MAX_NAME_BYTES: u64 = 256;

/// Dropping the proxy closes its port and all its connections.
pub struct Proxy {
    url: String,
    first_failure: Arc<OnceLock<String>>,
    _serving: JoinSet<()>,
}

impl Proxy {
    pub async fn open(guard: AddressFilter) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let (url, first_failure) = (format!("socks4a://{}", listener.local_addr()?), Arc::new(OnceLock::new()));
        let (mut serving, failure) = (JoinSet::new(), first_failure.clone());
        serving.spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                connections.spawn(serve(BufReader::new(client), guard.clone(), failure.clone()));
            }
        });
        Ok(Self { url, first_failure, _serving: serving })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    /// Returns the reason for the first connection that was refused or failed.
    pub fn failure(&self) -> Option<String> {
        self.first_failure.get().cloned()
    }
}

async fn serve(
    mut client: BufReader<TcpStream>,
    guard: AddressFilter,
    first_failure: Arc<OnceLock<String>>,
) -> io::Result<()> {
    let (host, port) = destination(&mut client).await?;
    match connect(&guard, &host, port).await {
        Ok(mut server) => {
            client.write_all(&GRANTED).await?;
            tokio::io::copy_bidirectional(&mut client, &mut server).await.map(drop)
        }
        Err(why) => {
            first_failure.get_or_init(|| why);
            client.write_all(&REJECTED).await
        }
    }
}

async fn connect(guard: &AddressFilter, host: &Host, port: u16) -> Result<TcpStream, String> {
    let addresses = guard.addresses(host, port).await?;
    TcpStream::connect(&addresses[..]).await.map_err(|error| format!("{host} cannot be reached: {error}."))
}

async fn destination(client: &mut BufReader<TcpStream>) -> io::Result<(Host, u16)> {
    let command = client.read_u16().await?.to_be_bytes();
    let (port, address) = (client.read_u16().await?, Ipv4Addr::from_bits(client.read_u32().await?));
    let _user = name(client).await?;
    let host = match address.octets() {
        _ if command != CONNECT => None,
        [0, 0, 0, 1..=255] => parse_host(&name(client).await?),
        _ => Some(Host::Ipv4(address)),
    };
    Ok((host.ok_or(io::ErrorKind::InvalidData)?, port))
}

async fn name(client: &mut BufReader<TcpStream>) -> io::Result<String> {
    let mut bytes = vec![];
    client.take(MAX_NAME_BYTES).read_until(0, &mut bytes).await?;
    Ok(String::from_utf8_lossy(bytes.strip_suffix(&[0]).ok_or(io::ErrorKind::InvalidData)?).into())
}
