//! The keychain, each provider's key, and the secrets that the config names. No value is ever shown.

use std::collections::BTreeMap;
use std::time::Duration;

use countersign_tools::{SecretSource, Setting};
use countersign_types::view::{Finding, KeyStatus};
use futures::future::join_all;
use serde_json::Value;
use tokio::time::timeout;

use super::{fault, note, ok};
use crate::config::{Config, Provider};
use crate::context::Context;
use crate::counted;
use crate::entries::secrets::{all_uses, all_variables};
use crate::secrets::{keychain, secret_variable};

/// A locked keychain waits for a password, and a check must end without one.
const KEYCHAIN_PATIENCE: Duration = Duration::from_secs(5);
const NETWORK_PATIENCE: Duration = Duration::from_secs(20);
const SILENT: &str = "The keychain did not answer. It may be locked.";
const UNLOCK: &str = "Unlock it, and check again.";

/// All at once, so that a silent keychain is waited for once.
pub async fn findings(context: &Context, config: Option<&Config>, file: &Value, online: bool) -> Vec<Finding> {
    let Some(config) = config else { return vec![keychain().await] };
    let keys = join_all(config.providers.values().map(|it| provider(context, it, online)));
    let (keychain, keys, secrets) = tokio::join!(keychain(), keys, secrets(context, file));
    let variables = all_variables(file).into_iter().map(|name| {
        let subject = format!("Variable {name}");
        match Setting::read_variable(&name) {
            Some(_) => ok(&subject, "It is set."),
            None => fault(&subject, "The config names it, and it is not set.", "Set it, and start Countersign again."),
        }
    });
    [keychain].into_iter().chain(keys).chain(secrets).chain(variables).collect()
}

async fn keychain() -> Finding {
    let remedy = "Start one, such as GNOME Keyring, or give keys in environment variables.";
    match timeout(KEYCHAIN_PATIENCE, keychain::exists()).await {
        Ok(Ok(())) => ok("Keychain", "It is running."),
        Ok(Err(why)) => note("Keychain", format!("Keys cannot be saved: {why}."), remedy),
        Err(_) => note("Keychain", SILENT, UNLOCK),
    }
}

async fn provider(context: &Context, provider: &Provider, online: bool) -> Finding {
    let (subject, variable) = (&format!("Provider {}", provider.name), provider.key_variable());
    let status = match timeout(KEYCHAIN_PATIENCE, context.keys.status(provider)).await {
        Ok(status) => status,
        Err(_) if provider.key_env.is_some() && Setting::read_variable(&variable).is_some() => {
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
    let models = async { context.client()?.models(&context.keys.endpoint(provider).await?).await };
    let remedy = "Check its address and its key in Settings, and that it is running.";
    match timeout(NETWORK_PATIENCE, models).await {
        Ok(Ok(models)) => {
            ok(subject, format!("{key} It answers, and lists {}.", counted(models.len(), "model", "models")))
        }
        Ok(Err(error)) => fault(subject, error.message, remedy),
        Err(_) => fault(subject, format!("It gave no answer in {} seconds.", NETWORK_PATIENCE.as_secs()), remedy),
    }
}

async fn secrets(context: &Context, file: &Value) -> Vec<Finding> {
    let mut scopes = BTreeMap::<_, Vec<_>>::new();
    all_uses(file).into_iter().for_each(|(name, scope)| scopes.entry(name).or_default().push(scope));
    join_all(scopes.iter().map(|(name, scopes)| secret(context, name, scopes))).await
}

async fn secret(context: &Context, name: &str, scopes: &[String]) -> Finding {
    let subject = &format!("Secret {name}");
    let read = join_all(scopes.iter().map(|scope| context.named_secrets.secret(name, scope)));
    let Ok(values) = timeout(KEYCHAIN_PATIENCE, read).await else { return fault(subject, SILENT, UNLOCK) };
    let Some((scope, _)) = scopes.iter().zip(values).find(|(_, value)| value.is_err()) else {
        return ok(subject, "It has a value.");
    };
    let remedy = format!("Enter it under Tools, set {}, or run: countersign secret {name}", secret_variable(name));
    fault(subject, format!("No value can be read for {scope}."), remedy)
}
