//! Keeps the page and video tools from connecting to this computer or a private network.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use url::{Host, Url};

/// These IPv4 blocks, given with their prefix lengths, are not on the public internet.
const NOT_PUBLIC: [([u8; 4], u32); 13] = [
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 3),
];

#[derive(Clone)]
pub struct AddressFilter {
    /// These private hosts are allowed. An entry without a port allows every port.
    allowed: Vec<(Host, Option<u16>)>,
}

impl AddressFilter {
    pub fn new(allow_private: &[String]) -> Self {
        Self { allowed: allow_private.iter().filter_map(|it| parse_allowed(it)).collect() }
    }

    /// Returns the addresses of `host` if it may be reached. Connect to these addresses and never by name, because a
    /// second lookup could give a private address.
    pub async fn addresses(&self, host: &Host, port: u16) -> Result<Vec<SocketAddr>, String> {
        let addresses: Vec<SocketAddr> = match host {
            Host::Ipv4(address) => vec![(*address, port).into()],
            Host::Ipv6(address) => vec![(*address, port).into()],
            Host::Domain(name) => tokio::net::lookup_host((name.as_str(), port))
                .await
                .map_err(|_| format!("The host {host} was not found. Check its spelling and the network."))?
                .collect(),
        };
        if self.allows(host, port) || addresses.iter().all(|it| is_public(it.ip())) {
            return Ok(addresses);
        }
        Err(format!(
            "{host} is on this computer or a private network, and is refused. The user can allow it by adding \"{host}:{port}\" to allow_private under [built_in]."
        ))
    }

    pub async fn addresses_of(&self, url: &Url) -> Result<Vec<SocketAddr>, String> {
        let (host, port) = url.host().zip(url.port_or_known_default()).ok_or("The URL has no host.")?;
        self.addresses(&host.to_owned(), port).await
    }

    fn allows(&self, host: &Host, port: u16) -> bool {
        self.allowed.iter().any(|(allowed, only_port)| allowed == host && only_port.is_none_or(|it| it == port))
    }
}

/// Parses an entry of `allow_private`. Returns `None` if it is neither a host nor `host:port`.
pub fn parse_allowed(entry: &str) -> Option<(Host, Option<u16>)> {
    let entry = Some(entry.trim()).filter(|it| !it.contains('*'))?;
    match parse_host(entry) {
        Some(host) => Some((host, None)),
        None => entry.rsplit_once(':').and_then(|(host, port)| Some((parse_host(host)?, Some(port.parse().ok()?)))),
    }
}

/// Parses a host. An IPv6 address may come with or without its brackets.
pub fn parse_host(text: &str) -> Option<Host> {
    text.parse().map(Host::Ipv6).or_else(|_| Host::parse(text)).ok()
}

/// Parses an absolute http or https URL, and refuses one with a user or password.
pub fn web_url(text: &str) -> Result<Url, String> {
    let url = Url::parse(text).ok().filter(|it| matches!(it.scheme(), "http" | "https"));
    let url = url.ok_or("The URL must be whole, and start with http:// or https://.")?;
    // A URL such as `https://bank.example@other.example` would also mislead the person who approves the call.
    if url.username().is_empty() && url.password().is_none() {
        Ok(url)
    } else {
        Err("The URL may hold no user or password.".into())
    }
}

fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => !NOT_PUBLIC
            .iter()
            .any(|(block, length)| (address.to_bits() ^ u32::from_be_bytes(*block)) >> (32 - length) == 0),
        IpAddr::V6(address) => is_public_v6(address),
    }
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    match address.segments() {
        // NAT64 and 6to4 addresses lead to the IPv4 address that they contain.
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            is_public(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)).into())
        }
        // These blocks are for Teredo and other special protocols, and for documentation.
        [0x2001, 0..0x200 | 0xdb8, ..] => false,
        [first, ..] => (0x2000..0x3fff).contains(&first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_on_the_internet_are_public() {
        let private = "0.0.0.0 10.1.2.3 100.127.0.1 127.9.9.9 169.254.1.1 172.31.255.255 192.168.0.1 224.0.0.1 255.255.255.255 \
            :: ::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::7f00:1 2002:c0a8:1:: 2001::1 fd00::1 fe80::1 ff02::1";
        let public =
            "9.255.255.255 100.128.0.0 172.32.0.0 223.255.255.255 ::ffff:11.0.0.1 64:ff9b::b00:1 2001:200::1 2a00::1";
        for (list, expected) in [(private, false), (public, true)] {
            for address in list.split_whitespace() {
                assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
            }
        }
    }

    #[test]
    fn an_entry_allows_its_own_host_and_port() {
        let guard =
            AddressFilter::new(&["Wiki.Lan", " 10.0.0.5:80", "::1", "[fd00::1]:81", "db.lan:x", "*"].map(String::from));
        let allows = |host, port| guard.allows(&parse_host(host).unwrap(), port);
        assert!(allows("wiki.lan", 1) && allows("10.0.0.5", 80) && allows("[::1]", 2) && allows("fd00::1", 81));
        assert!(!allows("a.wiki.lan", 1) && !allows("10.0.0.5", 81) && !allows("fd00::1", 80) && !allows("db.lan", 80));
    }
}

#[cfg(test)]
mod properties {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn an_allowed_host_is_read_with_the_port_that_it_was_written_with(
            host in prop_oneof![
                any::<[u8; 4]>().prop_map(|it| Host::Ipv4(it.into())),
                any::<[u16; 8]>().prop_map(|it| Host::Ipv6(it.into())),
                r"[a-z]{1,5}\.example".prop_map(Host::Domain),
            ],
            port: Option<u16>,
        ) {
            let written = format!(" {host}{} ", port.map(|it| format!(":{it}")).unwrap_or_default());
            prop_assert_eq!(parse_allowed(&written.to_uppercase()), Some((host, port)));
        }
    }
}
