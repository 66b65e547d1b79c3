//! Turns credentials that were typed into an editor as plain text into secrets.

use countersign_credentials::holds_a_secret;
use countersign_types::{Entry, SecretValues, Setting, Settings};

use crate::secrets::SecretCollector;
use crate::settings::each_setting;
use crate::sign_in::{bearer_token, move_out_of_url};

/// Replaces the entry's plain-text credentials with secrets, whose names avoid `taken`, and returns their values. A
/// value that `is_saved` accepts is left alone, since the user chose to write it in the file.
pub fn take_typed_secrets(
    owner: &str,
    entry: &mut Entry,
    taken: &[String],
    is_saved: &dyn Fn(&str) -> bool,
) -> SecretValues {
    match entry {
        Entry::Tool(tool) => {
            if let Some(http) = &mut tool.http {
                move_token(&mut http.headers, &mut http.bearer, is_saved);
                if !is_saved(&http.url) {
                    move_out_of_url(http, holds_a_secret);
                }
            }
        }
        Entry::Server(server) => move_token(&mut server.headers, &mut server.bearer, is_saved),
        Entry::Agent(_) => {}
    }
    let mut secrets = SecretCollector::beside(taken);
    each_setting(entry, &mut |label, place, setting| {
        if let Some(value) = setting.text().filter(|it| !is_saved(it) && place.has_secret(it)) {
            *setting = secrets.take(owner, label, value);
        }
    });
    secrets.values
}

/// Moves the token of an `Authorization` header to `bearer`. Without the word "Bearer" in the secret, the token is also
/// redacted where it appears alone.
fn move_token(headers: &mut Settings, bearer: &mut Option<Setting>, is_saved: &dyn Fn(&str) -> bool) {
    headers.retain(|name, value| {
        let typed = value.text().filter(|it| bearer.is_none() && !is_saved(it));
        let Some(token) = typed.and_then(|it| bearer_token(name, it)) else { return true };
        *bearer = Some(Setting::Text(token.into()));
        false
    });
}
