use std::collections::BTreeMap;
use std::sync::Arc;

use async_trait::async_trait;
use countersign_types::Setting;

use super::setting::read_variable;

/// The scope of a secret that goes to a program on this computer. One that goes to a server has that server's origin.
pub const COMMANDS: &str = "commands";

/// Where `{ secret = "NAME" }` is looked up.
#[async_trait]
pub trait SecretSource: Send + Sync {
    /// The error is a sentence for the user. The value is not concealed yet, since it may be a user's name.
    async fn secret(&self, name: &str, scope: &str) -> Result<String, String>;

    /// From now on, `value` is removed from all that is stored or shown.
    fn conceal(&self, value: &str);
}

/// Without a source, it has no secrets but the environment's.
#[derive(Clone, Default)]
pub struct Vault(pub Option<Arc<dyn SecretSource>>);

impl Vault {
    pub async fn read(&self, setting: &Setting, scope: &str) -> Result<String, String> {
        let value = self.read_openly(setting, scope).await?;
        if matches!(setting, Setting::Secret { .. }) {
            self.conceal(&value);
        }
        Ok(value)
    }

    /// For a caller who conceals what is secret about the value.
    pub(crate) async fn read_openly(&self, setting: &Setting, scope: &str) -> Result<String, String> {
        match (setting, &self.0) {
            (Setting::Text(text), _) => Ok(text.clone()),
            (Setting::Env { env }, _) => {
                read_variable(env).ok_or_else(|| format!("The environment variable {} is not set.", env))
            }
            (Setting::Secret { secret }, Some(source)) => source.secret(secret, scope).await,
            (Setting::Secret { secret }, None) => Err(format!("The secret {} cannot be read here.", secret)),
        }
    }

    pub async fn read_all<'a, K: Clone + 'a>(
        &self,
        settings: &'a BTreeMap<K, Setting>,
        scope: &str,
    ) -> Result<Vec<(K, String)>, String> {
        let mut values = vec![];
        for (name, setting) in settings {
            values.push((name.clone(), self.read(setting, scope).await?));
        }
        Ok(values)
    }

    pub(crate) fn conceal(&self, value: &str) {
        self.0.iter().for_each(|source| source.conceal(value));
    }
}
