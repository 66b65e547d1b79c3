mod answer;
pub mod clients;
pub mod headers;
mod placing;
pub mod url_template;

use std::collections::BTreeMap;

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use countersign_credentials::Place;
use countersign_types::ToolKind;
use countersign_types::view::{BodyKind, Placement};
use reqwest::RequestBuilder;
use serde::{Deserialize, Serialize};

use crate::{Answer, Executor, HeaderKey, HttpClients, Invocation, Setting, UrlTemplate, Variable, Vault};
use answer::{describe, read};
use headers::header_map;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HttpTool {
    pub method: Method,
    pub url: UrlTemplate,
    pub bearer: Option<Setting>,
    pub bearer_env: Option<Variable>,
    pub basic: Option<Basic>,
    #[serde(default)]
    pub headers: BTreeMap<HeaderKey, Setting>,
    #[serde(default)]
    pub query: BTreeMap<String, Setting>,
    #[serde(default)]
    pub body: BodyKind,
    #[serde(default)]
    pub send: BTreeMap<String, Placement>,
    #[serde(skip)]
    pub clients: HttpClients,
    #[serde(skip)]
    pub vault: Vault,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Method(String);

impl TryFrom<String> for Method {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.to_uppercase() {
            name if ["GET", "POST", "PUT", "PATCH", "DELETE"].contains(&name.as_str()) => Ok(Self(name)),
            _ => Err(format!("{name:?} is not one of GET, POST, PUT, PATCH and DELETE")),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Basic {
    pub user: Setting,
    pub password: Setting,
}

impl Basic {
    /// Returns the strings to redact for this user and password. The user name is secret only if it serves as the key.
    pub fn secrets(user: Option<&str>, password: Option<&str>) -> Vec<String> {
        let mut secrets = Place::BasicUser(password).secrets(user.unwrap_or_default());
        secrets.extend(Place::BasicPassword.secrets(password.unwrap_or_default()));
        secrets.extend(user.zip(password).map(|(user, password)| Self::token(user, password)));
        secrets
    }

    fn token(user: &str, password: &str) -> String {
        BASE64_STANDARD.encode(format!("{user}:{password}"))
    }

    async fn header(&self, vault: &Vault, origin: &str) -> Result<String, String> {
        let user = vault.read_openly(&self.user, origin).await?;
        let password = vault.read_openly(&self.password, origin).await?;
        Self::secrets(Some(&user), Some(&password)).iter().for_each(|secret| vault.conceal(secret));
        Ok(format!("Basic {}", Self::token(&user, &password)))
    }
}

impl HttpTool {
    /// Returns this tool's secrets that are written in the config or set in the environment. It does not read the
    /// keychain.
    pub fn secrets(&self) -> Vec<String> {
        let mut secrets = Place::ToolAddress.secrets(self.url.as_str());
        secrets.extend(self.headers.iter().flat_map(|(name, it)| it.secrets(Place::Header(name.as_str()))));
        secrets.extend(self.query.iter().flat_map(|(name, it)| it.secrets(Place::Query(name))));
        secrets.extend(self.bearer().iter().flat_map(|it| it.secrets(Place::Bearer)));
        if let Some(Basic { user, password }) = &self.basic {
            secrets.extend(Basic::secrets(user.at_hand().as_deref(), password.at_hand().as_deref()));
        }
        secrets
    }

    fn bearer(&self) -> Option<Setting> {
        self.bearer.clone().or_else(|| Some(Setting::Env { env: self.bearer_env.clone()? }))
    }

    async fn request(&self, call: &Invocation<'_>) -> Result<RequestBuilder, String> {
        let placed = self.place(call.arguments);
        let mut url = self.url.fill(call.arguments, &self.send)?;
        let origin = url.origin().ascii_serialization();
        let fixed = self.vault.read_all(&self.query, &origin).await?;
        let is_fixed = |name: &str| self.query.contains_key(name) || url.query_pairs().any(|(fixed, _)| fixed == name);
        if let Some((name, _)) = placed.query.iter().chain(&placed.joined).find(|(name, _)| is_fixed(name)) {
            return Err(format!("The query parameter {name} is set by the tool, and no argument may repeat it."));
        }
        if !fixed.is_empty() || !placed.query.is_empty() {
            url.query_pairs_mut().extend_pairs(fixed).extend_pairs(placed.query);
        }
        for (name, list) in placed.joined {
            url.query_pairs_mut().append_key_only(&name);
            url.set_query(Some(&format!("{}={list}", url.query().unwrap_or_default())));
        }
        let key = ("idempotency-key".into(), format!("countersign-{}", call.id));
        // The tool's own headers come last, so that no argument can replace one.
        let headers = header_map(placed.headers.into_iter().chain(self.own_headers(&origin).await?).chain([key]))?;
        let method = self.method.0.parse().map_err(|error| format!("{error}"))?;
        let request = self.clients.get(&url, call.gated)?.request(method, url).headers(headers);
        Ok(match (placed.body, self.body) {
            (None, _) if matches!(self.method.0.as_str(), "GET" | "DELETE") => request,
            // Some servers refuse a POST that has no Content-Length.
            (None, _) => request.header("content-length", 0),
            (Some(body), BodyKind::Form) => request.form(&placing::form(&body)),
            (Some(body), _) => request.json(&body),
        })
    }

    async fn own_headers(&self, origin: &str) -> Result<Vec<(String, String)>, String> {
        let own = self.vault.read_all(&self.headers, origin).await?;
        let mut headers: Vec<_> = own.into_iter().map(|(name, value)| (name.into(), value)).collect();
        if let Some(token) = self.bearer() {
            headers.push(("authorization".into(), format!("Bearer {}", self.vault.read(&token, origin).await?)));
        }
        if let Some(basic) = &self.basic {
            headers.push(("authorization".into(), basic.header(&self.vault, origin).await?));
        }
        Ok(headers)
    }
}

#[async_trait]
impl Executor for HttpTool {
    fn kind(&self) -> ToolKind {
        ToolKind::Http
    }

    fn target(&self) -> String {
        let fixed: Vec<_> = self.query.iter().map(|(name, value)| format!("{name}={}", value.shown())).collect();
        let joint = match self.url.as_str().contains('?') {
            _ if fixed.is_empty() => "",
            true => "&",
            false => "?",
        };
        format!("{} {}{joint}{}", self.method.0, self.url.as_str(), fixed.join("&"))
    }

    fn setup(&self) -> String {
        serde_json::json!([self.bearer(), self.basic, self.headers, self.query, self.body, self.send]).to_string()
    }

    fn only_reads(&self) -> bool {
        self.method.0 == "GET"
    }

    async fn check_ready(&self) -> Result<(), String> {
        let origin = self.url.origin();
        self.vault.read_all(&self.query, &origin).await?;
        self.own_headers(&origin).await.map(drop)
    }

    async fn run(&self, call: &Invocation<'_>) -> Answer {
        let request = match call.prepare(self.request(call)).await {
            Ok(request) => request,
            Err(why) => return Answer::Failure(format!("Nothing was sent. {why}")),
        };
        match request.send().await {
            Ok(response) => read(response, call).await,
            Err(error) if error.is_connect() || error.is_builder() => {
                Answer::Failure(format!("Nothing was sent, since the server cannot be reached: {}", describe(error)))
            }
            Err(error) => {
                Answer::Unclear(format!("The connection was lost before an answer came: {}", describe(error)))
            }
        }
    }
}
