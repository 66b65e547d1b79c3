//! Checks the keychain, each provider's key, and the secrets that the config names. No value is ever shown.

use std::collections::BTreeMap;
use std::time::Duration;

use countersign_config::secrets::{Secrets, keychain, secret_variable};
use countersign_config::{Config, Entries, Provider, SecretUse};
use countersign_protocol::{Finding, KeyStatus};
use countersign_tools::{SecretSource, read_variable};
use countersign_types::counted;
use futures::future::join_all;
use tokio::time::timeout;

use super::finding::{fault, note, ok};

/// A locked keychain waits for a password, so the check gives up on it after this long.
const KEYCHAIN_TIMEOUT: Duration = Duration::from_secs(5);
const NETWORK_TIMEOUT: Duration = Duration::from_secs(20);
const SILENT: &str = "The keychain did not answer. It may be locked.";
const UNLOCK: &str = "Unlock it, and check again.";

/// Runs all checks at once, so that a keychain that does not answer is waited for only once.
pub async fn findings(secrets: &Secrets, config: Option<&Config>, online: bool) -> Vec<Finding> {
    let Some(config) = config else { return vec![keychain().await] };
    let keys = join_all(config.providers.values().map(|it| provider(secrets, it, online)));
    let (keychain, keys, named) = tokio::join!(keychain(), keys, named_secrets(secrets, &config.entries));
    let variables = config.entries.variables().into_iter().map(|name| {
        let subject = format!("Variable {name}");
        match read_variable(&name) {
            Some(_) => ok(&subject, "It is set."),
            None => fault(&subject, "The config names it, and it is not set.", "Set it, and start Countersign again."),
        }
    });
    [keychain].into_iter().chain(keys).chain(named).chain(variables).collect()
}

async fn keychain() -> Finding {
    let remedy = "Start one, such as GNOME Keyring, or give keys in environment variables.";
    match timeout(KEYCHAIN_TIMEOUT, keychain::exists()).await {
        Ok(Ok(())) => ok("Keychain", "It is running."),
        Ok(Err(why)) => note("Keychain", format!("Keys cannot be saved: {why}."), remedy),
        Err(_) => note("Keychain", SILENT, UNLOCK),
    }
}

async fn provider(secrets: &Secrets, provider: &Provider, online: bool) -> Finding {
    let (subject, variable) = (&format!("Provider {}", provider.name), provider.key_variable());
    let status = match timeout(KEYCHAIN_TIMEOUT, secrets.keys.status(provider)).await {
        Ok(status) => status,
        Err(_) if provider.key_env.is_some() && read_variable(&variable).is_some() => {
            KeyStatus::Environment { also_saved: false }
        }
        Err(_) if !provider.keychain && !provider.needs_key() => KeyStatus::Missing,
        Err(_) => return fault(subject, SILENT, UNLOCK),
    };
    let key = match status {
        KeyStatus::Keychain => "Its key is in the keychain.".into(),
        KeyStatus::Environment { .. } => format!("Its key is in {variable}."),
        _ if !provider.needs_key() => "It has no key, and may need none.".into(),
        KeyStatus::Missing => {
            return fault(subject, "It has no key.", format!("Save one in Settings, or set {variable}."));
        }
        KeyStatus::NoKeychain { reason } => {
            return fault(subject, format!("It has no key, and {reason}."), format!("Set {variable}."));
        }
    };
    if !online {
        return ok(subject, key);
    }
    let models = async { secrets.keys.connect(provider, None).await?.list().await };
    let remedy = "Check its address and its key in Settings, and that it is running.";
    match timeout(NETWORK_TIMEOUT, models).await {
        Ok(Ok(models)) => {
            ok(subject, format!("{key} It answers, and lists {}.", counted(models.len(), "model", "models")))
        }
        Ok(Err(error)) => fault(subject, error.message, remedy),
        Err(_) => fault(subject, format!("It gave no answer in {} seconds.", NETWORK_TIMEOUT.as_secs()), remedy),
    }
}

async fn named_secrets(secrets: &Secrets, entries: &Entries) -> Vec<Finding> {
    let mut scopes = BTreeMap::<_, Vec<_>>::new();
    entries.secret_uses().into_iter().for_each(|SecretUse { name, scope }| scopes.entry(name).or_default().push(scope));
    join_all(scopes.iter().map(|(name, scopes)| secret(secrets, name, scopes))).await
}

async fn secret(secrets: &Secrets, name: &str, scopes: &[String]) -> Finding {
    let subject = &format!("Secret {name}");
    let read = join_all(scopes.iter().map(|scope| secrets.named.secret(name, scope)));
    let Ok(values) = timeout(KEYCHAIN_TIMEOUT, read).await else { return fault(subject, SILENT, UNLOCK) };
    let Some((scope, _)) = scopes.iter().zip(values).find(|(_, value)| value.is_err()) else {
        return ok(subject, "It has a value.");
    };
    let remedy = format!("Enter it under Tools, set {}, or run: countersign secret {name}", secret_variable(name));
    fault(subject, format!("No value can be read for {scope}."), remedy)
}
