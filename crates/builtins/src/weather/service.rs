//! Sends requests to one endpoint of Open-Meteo.

use countersign_types::is_loopback;
use reqwest::Client;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::OnceCell;
use url::Url;

use crate::web;

const MAX_BYTES: usize = 1 << 20;

pub struct Service {
    url: Result<Url, String>,
    client: OnceCell<Client>,
}

impl Service {
    /// `key` is the config key that `url` comes from, which an error names.
    pub fn new(url: &str, key: &str) -> Self {
        let url = Url::parse(url).ok().filter(|it| matches!(it.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| format!("{key} under [built_in] must start with http:// or https://."));
        Self { url, client: OnceCell::new() }
    }

    pub async fn get<T: DeserializeOwned>(&self, query: &[(&str, &str)]) -> Result<T, String> {
        let url = self.url.clone()?;
        let is_local = is_loopback(&url);
        let client =
            self.client.get_or_try_init(|| web::client(move |it| if is_local { it.no_proxy() } else { it })).await?;
        let response = client.get(url).query(query).send().await.map_err(web::describe)?;
        let (status, body) = (response.status(), web::body(response, MAX_BYTES).await?);
        if !status.is_success() {
            let error: Value = serde_json::from_slice(&body).unwrap_or_default();
            let reason = error["reason"].as_str().unwrap_or_default();
            return Err(format!("The weather service answered {status}. {reason:.300}").trim_end().into());
        }
        serde_json::from_slice(&body).map_err(|error| format!("The weather service's answer cannot be read: {error}."))
    }
}
