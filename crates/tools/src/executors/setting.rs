//! Reads the settings whose values need no keychain: those that are written out, or in the environment.

use countersign_credentials::{LONG_SECRET_BYTES, SettingLocation, is_plain_setting};
use countersign_types::Setting;

/// Reads an environment variable, without the space that pasting leaves around a secret.
pub fn read_variable(name: &str) -> Option<String> {
    Some(std::env::var(name).ok()?.trim().to_owned()).filter(|value| !value.is_empty())
}

/// Returns the setting's value, unless that is kept in the keychain.
pub fn known_value(setting: &Setting) -> Option<String> {
    match setting {
        Setting::Text(text) => Some(text.clone()),
        Setting::Env { env } => read_variable(env),
        Setting::Secret { .. } => None,
    }
}

/// Returns the secrets within the setting's value, unless that is kept in the keychain.
pub fn known_secrets(setting: &Setting, place: SettingLocation) -> Vec<String> {
    let Some(value) = known_value(setting) else { return vec![] };
    let mut secrets = place.secrets(&value);
    // The environment also holds regions and switches, so a short or plain value is secret only if its name says so.
    if let Setting::Env { env } = setting
        && !matches!(place, SettingLocation::BasicUser(_) | SettingLocation::BasicPassword)
        && ((value.len() >= LONG_SECRET_BYTES && !is_plain_setting(&value))
            || SettingLocation::Named(env).has_secret(&value))
    {
        secrets.push(value);
    }
    secrets
}
