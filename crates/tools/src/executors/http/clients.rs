use std::sync::{Arc, OnceLock};
use std::time::Duration;

use countersign_types::{is_loopback, with_causes};
use reqwest::{Client, redirect, retry};
use url::Url;

const MAX_REDIRECTS: usize = 5;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// All tools share these HTTP clients. Each is built on first use, because loading certificates is slow.
#[derive(Clone, Default)]
pub struct HttpClients(Arc<[[LazyClient; 2]; 2]>);

type LazyClient = OnceLock<Result<Client, String>>;

impl HttpClients {
    /// Returns the client for this URL and kind of call. No client retries a request by itself.
    pub(crate) fn get(&self, url: &Url, gated: bool) -> Result<&Client, String> {
        let local = is_loopback(url);
        let build = || {
            let builder =
                Client::builder().retry(retry::never()).user_agent(concat!("countersign/", env!("CARGO_PKG_VERSION")));
            let builder = if local { builder.no_proxy() } else { builder }.connect_timeout(CONNECT_TIMEOUT);
            // A gated call always opens a new connection, so a connect error proves that nothing was sent. A reused
            // connection may have died unnoticed, which would leave the outcome unknown.
            let builder = if gated {
                builder.redirect(redirect::Policy::none()).pool_max_idle_per_host(0)
            } else {
                builder.redirect(redirect::Policy::custom(within_origin)).referer(false)
            };
            builder.build().map_err(|error| with_causes(&error))
        };
        self.0[usize::from(local)][usize::from(gated)].get_or_init(build).as_ref().map_err(Clone::clone)
    }
}

/// Follows a redirect only within one origin. Otherwise the tool's secret headers would be sent to another server.
fn within_origin(attempt: redirect::Attempt) -> redirect::Action {
    let same_origin = attempt.previous().iter().all(|it| it.origin() == attempt.url().origin());
    if same_origin && attempt.previous().len() <= MAX_REDIRECTS { attempt.follow() } else { attempt.stop() }
}
