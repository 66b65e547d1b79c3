//! Gives the secrets of new entries names of their own.

use countersign_config::Entries;
use countersign_types::{Entry, SecretValues, Setting};

use super::incoming::unused_name;

/// The names of the secrets that a config has, in capitals, since their environment variables are in capitals.
pub fn secret_names(entries: &Entries) -> Vec<String> {
    entries.secret_uses().into_iter().map(|it| it.name.to_uppercase()).collect()
}

/// Numbers each secret that `must_be_new` and whose name is `taken`, in `entries` and in `values` alike.
pub fn rename_secrets<'a>(
    entries: impl IntoIterator<Item = &'a mut Entry>,
    values: &mut SecretValues,
    taken: &[String],
    must_be_new: impl Fn(&str) -> bool,
) {
    let own_name = |name: &str| {
        if must_be_new(name) { unused_name(name, |it| taken.contains(&it.to_uppercase())) } else { name.into() }
    };
    for (_, setting) in entries.into_iter().flat_map(Entry::settings_mut) {
        if let Setting::Secret { secret } = setting {
            *secret = own_name(secret);
        }
    }
    *values = std::mem::take(values).into_iter().map(|(name, value)| (own_name(&name), value)).collect();
}

/// Makes each `{ env }` a secret to be entered. Someone else's file must not choose which of our variables it is sent.
pub fn cut_off_from_environment(entry: &mut Entry) {
    entry.expand_bearer_env();
    for (_, setting) in entry.settings_mut() {
        if let Setting::Env { env } = setting {
            *setting = Setting::Secret { secret: std::mem::take(env) };
        }
    }
}
