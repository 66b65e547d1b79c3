//! The secrets that the config names as `{ secret = "NAME" }`.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use countersign_credentials::KnownSecrets;
use countersign_tools::{SecretSource, basic_auth_secrets, known_value, read_variable};
use countersign_types::{BasicAuth, Entry, ErrorCode, Result, Setting};
use parking_lot::Mutex;
use secrecy::{ExposeSecret, SecretString};
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use crate::entries::{Entries, ProviderEntry, SecretUse, secret_scope, secret_uses};
use crate::secrets::keychain;

const MAX_BYTES: usize = 16 << 10;

/// An unlocked keychain answers well within this. A locked one must not hold up work that needs none of its secrets.
const ANSWER_TIME: Duration = Duration::from_secs(2);
/// Another program may save a secret that had no value.
const RETRY_MISSING: Duration = Duration::from_secs(2);
/// Each try may open a prompt that the user has just dismissed.
const RETRY_FAILED: Duration = Duration::from_secs(300);

/// The secrets that a config names.
#[derive(Default, PartialEq)]
struct SecretNames {
    all: BTreeSet<SecretUse>,
    /// The uses whose whole value is secret. That is all but the users and passwords of `basic`.
    whole: BTreeSet<SecretUse>,
    /// Which of a user and a password is secret shows only when both are read. Each pair has its scope.
    basic: Vec<(BasicAuth, String)>,
}

impl SecretNames {
    fn of(entries: &Entries) -> Self {
        let whole = entries.providers.values().flat_map(ProviderEntry::secret_uses).collect();
        let mut names = Self { all: entries.secret_uses(), whole, basic: vec![] };
        for (_, mut entry) in entries.tools_and_servers() {
            if let Entry::Tool(tool) = &mut entry
                && let Some(basic) = tool.http.as_mut().and_then(|http| http.basic.take())
            {
                let pair = (basic, secret_scope(&mut entry));
                if !names.basic.contains(&pair) {
                    names.basic.push(pair);
                }
            }
            names.whole.extend(secret_uses(&entry));
        }
        names
    }
}

/// The reading of all the secrets that the config names.
#[derive(Default)]
struct KeychainRead {
    names: Arc<SecretNames>,
    /// When the keychain last answered. It closes when the reading ends, and is `None` before it starts.
    progress: Option<watch::Receiver<Instant>>,
    retry_at: Option<Instant>,
}

pub struct NamedSecrets {
    secrets: Arc<KnownSecrets>,
    /// By account. Asking the keychain takes longer than a whole step.
    remembered: Mutex<HashMap<String, SecretString>>,
    reading: Mutex<KeychainRead>,
}

/// With its scope in its name, a secret cannot follow an edited URL to another server.
fn account(name: &str, scope: &str) -> String {
    format!("secret {name} for {scope}")
}

/// Stands in where there is no keychain.
pub fn secret_variable(name: &str) -> String {
    format!("COUNTERSIGN_SECRET_{}", name.to_uppercase())
}

impl NamedSecrets {
    pub fn new(secrets: Arc<KnownSecrets>) -> Self {
        Self { secrets, remembered: Mutex::default(), reading: Mutex::default() }
    }

    /// Takes note of the config's secrets. Those that the environment gives are known at once.
    pub(crate) fn expect(&self, entries: &Entries) {
        let names = Arc::new(SecretNames::of(entries));
        let mut reading = self.reading.lock();
        if reading.names != names {
            *reading = KeychainRead { names, ..KeychainRead::default() };
        }
        self.conceal_known(&reading.names);
    }

    /// Returns when those in the keychain are known too, or when it does not answer. They are read only once.
    pub async fn learn_all(self: &Arc<Self>) {
        let mut progress = self.start_reading();
        loop {
            let deadline = *progress.borrow_and_update() + ANSWER_TIME;
            if !matches!(timeout_at(deadline, progress.changed()).await, Ok(Ok(()))) {
                return;
            }
        }
    }

    /// In the background, so that a keychain that is unlocked late is still read.
    fn start_reading(self: &Arc<Self>) -> watch::Receiver<Instant> {
        let mut reading = self.reading.lock();
        if reading.retry_at.take_if(|it| *it <= Instant::now()).is_some() {
            reading.progress = None;
        }
        let names = reading.names.clone();
        let start = || {
            let (answered, progress) = watch::channel(Instant::now());
            let (this, accounts) = (self.clone(), names.all.clone());
            if !accounts.is_empty() {
                tokio::spawn(async move {
                    let retry = this.read_each(accounts, &answered).await;
                    this.conceal_known(&names);
                    this.reading.lock().retry_at = retry.map(|it| Instant::now() + it);
                });
            }
            progress
        };
        reading.progress.get_or_insert_with(start).clone()
    }

    /// One at a time, so that a locked keychain prompts once. Returns how soon to try again, if need be.
    async fn read_each(
        &self,
        secrets: impl IntoIterator<Item = SecretUse>,
        answered: &watch::Sender<Instant>,
    ) -> Option<Duration> {
        let mut retry = None;
        for SecretUse { name, scope } in secrets {
            match self.saved(&name, &scope).await {
                Ok(Some(_)) => {}
                Ok(None) => retry = Some(RETRY_MISSING),
                Err(_) => return Some(RETRY_FAILED),
            }
            answered.send_replace(Instant::now());
        }
        retry
    }

    /// Where the keychain and the environment both give a value, either may be echoed.
    fn conceal_known(&self, names: &SecretNames) {
        let remembered = self.remembered.lock();
        let known = |name: &str, scope: &str| -> Vec<String> {
            let saved = remembered.get(&account(name, scope)).map(|it| it.expose_secret().to_owned());
            saved.into_iter().chain(read_variable(&secret_variable(name))).collect()
        };
        let mut values: Vec<_> = names.whole.iter().flat_map(|it| known(&it.name, &it.scope)).collect();
        for (BasicAuth { user, password }, scope) in &names.basic {
            let [user, password] = [user, password].map(|setting| match setting {
                Setting::Secret { secret } => known(secret, scope).into_iter().next(),
                other => known_value(other),
            });
            values.extend(basic_auth_secrets(user.as_deref(), password.as_deref()));
        }
        self.secrets.learn(values.iter().map(String::as_str));
    }

    async fn saved(&self, name: &str, scope: &str) -> keychain::Result<Option<SecretString>> {
        let account = account(name, scope);
        if let Some(known) = self.remembered.lock().get(&account) {
            return Ok(Some(known.clone()));
        }
        let saved = keychain::read(account.clone()).await?;
        self.remembered.lock().extend(saved.clone().map(|it| (account, it)));
        Ok(saved)
    }

    pub async fn save(&self, name: &str, scope: &str, value: &str) -> Result<()> {
        let value = value.trim();
        if value.is_empty() || value.len() > MAX_BYTES {
            return Err(ErrorCode::Usage
                .because(format!("The secret {name} was not saved: it is empty, or over {} KiB.", MAX_BYTES >> 10)));
        }
        keychain::write(account(name, scope), value.into()).await.map_err(|why| {
            ErrorCode::Keychain
                .because(format!("The secret {name} was not saved: {why}. Set {} instead.", secret_variable(name)))
        })?;
        self.remembered.lock().insert(account(name, scope), value.into());
        // The keychain is unlocked now, so the others can be read too.
        let mut reading = self.reading.lock();
        reading.progress = None;
        self.conceal_known(&reading.names);
        Ok(())
    }

    /// For one that nothing names any more. If it cannot be removed, it stays unused.
    pub async fn discard(&self, name: &str, scope: &str) {
        self.remembered.lock().remove(&account(name, scope));
        let _ = keychain::remove(account(name, scope)).await;
    }
}

#[async_trait]
impl SecretSource for NamedSecrets {
    async fn secret(&self, name: &str, scope: &str) -> Result<String, String> {
        let variable = secret_variable(name);
        match (self.saved(name, scope).await, read_variable(&variable)) {
            (Ok(Some(saved)), _) => Ok(saved.expose_secret().into()),
            (_, Some(value)) => Ok(value),
            (Ok(None), None) => Err(format!(
                "The secret {name} has no value for {scope}. Enter it under Tools, or run: countersign secret {name}"
            )),
            (Err(why), None) => Err(format!("The secret {name} cannot be read, since {why}. Set {variable}.")),
        }
    }

    fn register_secrets(&self, value: &str) {
        self.secrets.learn([value]);
    }
}
