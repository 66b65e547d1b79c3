//! The system keychain. There is no other place for a key: without one, nothing is saved.

use std::time::Duration;

use keyring::{Entry, Error};
use secrecy::{ExposeSecret, SecretString};

const SERVICE: &str = "countersign";

/// How long to wait for the keychain. This is long enough for a person to answer an unlock prompt.
const TIMEOUT: Duration = Duration::from_secs(60);

/// Each error says why the keychain cannot be used, as a clause.
pub type Result<T> = std::result::Result<T, String>;

/// Fails if there is no keychain at all. This opens no prompt.
pub async fn exists() -> Result<()> {
    with_entry("none".into(), |_| Ok(())).await
}

pub async fn read(account: String) -> Result<Option<SecretString>> {
    with_entry(account, |entry| match entry.get_password() {
        Err(Error::NoEntry) => Ok(None),
        found => found.map(|key| Some(key.trim().into())),
    })
    .await
}

pub async fn write(account: String, key: SecretString) -> Result<()> {
    with_entry(account, move |entry| entry.set_password(key.expose_secret())).await
}

pub async fn remove(account: String) -> Result<()> {
    with_entry(account, |entry| match entry.delete_credential() {
        Err(Error::NoEntry) => Ok(()),
        removed => removed,
    })
    .await
}

async fn with_entry<T: Send + 'static>(
    account: String,
    work: impl FnOnce(Entry) -> keyring::Result<T> + Send + 'static,
) -> Result<T> {
    // The work gets its own thread, since a prompt that nobody answers would keep the runtime from shutting down.
    let (answer, answered) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || answer.send(Entry::new(SERVICE, &account).and_then(work)).is_ok());
    match tokio::time::timeout(TIMEOUT, answered).await {
        Ok(Ok(Ok(output))) => Ok(output),
        Ok(Ok(Err(Error::NoDefaultStore))) => Err("no system keychain is running".into()),
        Ok(Ok(Err(Error::NoStorageAccess(_)))) | Err(_) => Err("the system keychain is locked".into()),
        Ok(Ok(Err(error))) => Err(format!("the system keychain failed ({error})")),
        Ok(Err(_)) => Err("the system keychain failed".into()),
    }
}
