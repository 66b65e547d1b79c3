//! Turns security schemes into secrets, which all the operations on one host share.

use countersign_types::{BasicAuth, HttpEntry, Setting};
use serde_json::Value;

use super::references::follow;
use crate::syntax::{entries, items};

/// This says where a request carries a secret.
pub enum CredentialLocation {
    Bearer,
    Basic,
    Header(String),
    Query(String),
}

pub struct Credential {
    pub label: String,
    pub location: CredentialLocation,
}

impl Credential {
    /// Returns whether a parameter only declares this credential a second time.
    pub fn covers(&self, place: &str, name: &str) -> bool {
        match &self.location {
            CredentialLocation::Bearer | CredentialLocation::Basic => {
                place == "header" && name.eq_ignore_ascii_case("authorization")
            }
            CredentialLocation::Header(header) => place == "header" && name.eq_ignore_ascii_case(header),
            CredentialLocation::Query(key) => place == "query" && name == key,
        }
    }

    pub fn add_to(&self, http: &mut HttpEntry, mut secret: impl FnMut(&str) -> Setting) {
        let label = &self.label;
        match &self.location {
            CredentialLocation::Bearer => http.bearer = Some(secret(label)),
            CredentialLocation::Basic => {
                let (user, password) = (secret(&format!("{label} user")), secret(&format!("{label} password")));
                http.basic = Some(BasicAuth { user, password });
            }
            CredentialLocation::Header(name) => drop(http.headers.insert(name.clone(), secret(label))),
            CredentialLocation::Query(name) => drop(http.query.insert(name.clone(), secret(label))),
        }
    }
}

/// Returns the credentials of the first of the operation's security alternatives that we can send.
pub fn credentials(document: &Value, operation: &Value) -> Result<Vec<Credential>, String> {
    let alternatives = items(operation.get("security").unwrap_or(&document["security"]));
    let each = alternatives.iter().map(|all| entries(all).map(|(name, _)| credential(document, name)).collect());
    each.reduce(|first: Result<_, _>, next| first.or(next)).unwrap_or(Ok(vec![]))
}

fn credential(document: &Value, label: &str) -> Result<Credential, String> {
    let scheme = follow(document, &document["components"]["securitySchemes"][label])?;
    let [kind, place, http] = ["type", "in", "scheme"].map(|it| scheme[it].as_str().unwrap_or_default().to_lowercase());
    let location = match (kind.as_str(), place.as_str(), http.as_str(), scheme["name"].as_str()) {
        ("oauth2" | "openidconnect", ..) | ("http", _, "bearer", _) => CredentialLocation::Bearer,
        ("http", _, "basic", _) => CredentialLocation::Basic,
        ("apikey", "header", _, Some(name)) => CredentialLocation::Header(name.into()),
        ("apikey", "query", _, Some(name)) => CredentialLocation::Query(name.into()),
        ("apikey", "cookie", ..) => return Err("It signs in with a cookie, which cannot be sent.".into()),
        ("", ..) => return Err(format!("Its security scheme {label} is not in the document.")),
        _ => return Err(format!("Its security scheme {label} is of a kind that cannot be sent.")),
    };
    Ok(Credential { label: label.into(), location })
}

pub fn note_on_sign_in(document: &Value) -> Option<String> {
    let mut schemes = entries(&document["components"]["securitySchemes"]);
    let (name, _) = schemes.find(|(_, it)| it["type"] == "oauth2" || it["type"] == "openIdConnect")?;
    Some(format!(
        "{name} uses OAuth, and there is no sign-in here. Where it is needed, give an access token as its secret."
    ))
}
