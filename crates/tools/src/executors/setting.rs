use std::fmt;

use countersign_credentials::{LONG_SECRET_BYTES, Place, is_plain_setting};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// A config value is either written in the file, or names an environment variable or a secret in the keychain.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Setting {
    Text(String),
    Env { env: Variable },
    Secret { secret: Variable },
}

/// This is the name of an environment variable or of a secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Variable(String);

impl TryFrom<String> for Variable {
    type Error = &'static str;

    /// Refuses a key that was pasted in place of a name, so that no later error message repeats the key.
    fn try_from(name: String) -> Result<Self, Self::Error> {
        let looks_like_a_key =
            name.split('_').any(|word| word.len() > 24 && word.contains(|it: char| it.is_ascii_digit()));
        if name.is_empty() || looks_like_a_key || !name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_') {
            return Err("it must be only a name, such as SHOP_TOKEN, without a $ or the key itself");
        }
        Ok(Self(name))
    }
}

impl std::ops::Deref for Variable {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl From<Variable> for String {
    fn from(variable: Variable) -> Self {
        variable.0
    }
}

impl Setting {
    /// Returns the secrets in this value, if it is written in the config or set in the environment.
    pub fn secrets(&self, place: Place) -> Vec<String> {
        let Some(value) = self.at_hand() else { return vec![] };
        let mut secrets = place.secrets(&value);
        // Environment variables also hold regions and switches. So a short or ordinary value is a secret only if the
        // variable's name suggests one.
        if let Self::Env { env } = self
            && !matches!(place, Place::BasicUser(_) | Place::BasicPassword)
            && ((value.len() >= LONG_SECRET_BYTES && !is_plain_setting(&value)) || Place::Named(env).has_secret(&value))
        {
            secrets.push(value);
        }
        secrets
    }

    /// Returns the value, unless reading it needs the keychain.
    pub fn at_hand(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Env { env } => Self::read_variable(env),
            Self::Secret { .. } => None,
        }
    }

    pub fn shown(&self) -> &str {
        if let Self::Text(text) = self { text } else { "[secret]" }
    }

    /// Reads an environment variable, and trims the whitespace that pasting often leaves. An empty value counts as
    /// unset.
    pub fn read_variable(name: &str) -> Option<String> {
        Some(std::env::var(name).ok()?.trim().to_owned()).filter(|value| !value.is_empty())
    }
}

impl<'de> Deserialize<'de> for Setting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SettingVisitor)
    }
}

struct SettingVisitor;

impl<'de> Visitor<'de> for SettingVisitor {
    type Value = Setting;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"text in quotes, { secret = "NAME" } or { env = "NAME" }"#)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Setting, E> {
        Ok(Setting::Text(text.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Setting, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Source {
            env: Option<Variable>,
            secret: Option<Variable>,
        }
        match Source::deserialize(MapAccessDeserializer::new(map))? {
            Source { env: Some(env), secret: None } => Ok(Setting::Env { env }),
            Source { env: None, secret: Some(secret) } => Ok(Setting::Secret { secret }),
            _ => Err(de::Error::custom("it must have either secret or env")),
        }
    }
}
