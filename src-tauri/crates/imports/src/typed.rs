//! Takes the credentials out of what was typed into an editor as plain text.

use countersign_types::view::{Entry, SecretValues, SettingDraft, SettingDrafts};

use crate::credentials::{
    bearer_token, holds_a_secret, is_secret_argument, is_secret_header, is_secret_query, is_secret_variable,
    split_off_query,
};
use crate::secrets::Secrets;

/// Their names avoid `taken`. A value that `is_saved` was the user's choice in the file, and stays.
pub fn take_typed_secrets(
    owner: &str,
    entry: &mut Entry,
    taken: &[String],
    is_saved: &dyn Fn(&str) -> bool,
) -> SecretValues {
    let mut taker = Taker { owner, secrets: Secrets::beside(taken), is_saved };
    match entry {
        Entry::Tool(tool) => {
            taker.program(&mut tool.command, &mut tool.env);
            if let Some(http) = &mut tool.http {
                taker.sign_in(&mut http.headers, &mut http.bearer);
                taker.query(&mut http.url, &mut http.query);
                if let Some(basic) = &mut http.basic {
                    taker.take_if("user", &mut basic.user, holds_a_secret);
                    taker.take_if("password", &mut basic.password, |it| it.len() > 1);
                }
            }
        }
        Entry::Server(server) => {
            taker.program(&mut server.command, &mut server.env);
            taker.sign_in(&mut server.headers, &mut server.bearer);
        }
        Entry::Agent(_) => {}
    }
    taker.secrets.values
}

struct Taker<'a> {
    owner: &'a str,
    secrets: Secrets,
    is_saved: &'a dyn Fn(&str) -> bool,
}

fn text(setting: &SettingDraft) -> &str {
    if let SettingDraft::Text(text) = setting { text } else { "" }
}

impl Taker<'_> {
    fn is_new(&self, text: &str) -> bool {
        !text.is_empty() && !(self.is_saved)(text)
    }

    fn take_if(&mut self, label: &str, setting: &mut SettingDraft, is_secret: impl Fn(&str) -> bool) {
        let value = text(setting);
        if self.is_new(value) && is_secret(value) {
            *setting = self.secrets.take(self.owner, label, value);
        }
    }

    fn program(&mut self, command: &mut Option<Vec<SettingDraft>>, env: &mut SettingDrafts) {
        let mut before = String::new();
        for word in command.iter_mut().flatten().skip(1) {
            let option = std::mem::replace(&mut before, text(word).into());
            let is_its_value = is_secret_argument(&option, text(word));
            self.take_if(if is_its_value { &option } else { "argument" }, word, |it| {
                is_its_value || holds_a_secret(it)
            });
        }
        for (name, value) in env {
            self.take_if(name, value, |it| is_secret_variable(name, it) || holds_a_secret(it));
        }
    }

    fn sign_in(&mut self, headers: &mut SettingDrafts, bearer: &mut Option<SettingDraft>) {
        headers.retain(|name, value| {
            // Kept apart from its scheme, a token is also redacted where it stands alone.
            let token = bearer_token(name, text(value)).filter(|_| bearer.is_none() && self.is_new(text(value)));
            if let Some(token) = token {
                *bearer = Some(SettingDraft::Text(token.into()));
                return false;
            }
            self.take_if(name, value, |it| is_secret_header(name, it));
            true
        });
        if let Some(token) = bearer {
            self.take_if("token", token, |_| true);
        }
    }

    fn query(&mut self, url: &mut String, query: &mut SettingDrafts) {
        if self.is_new(url) {
            let (rest, moved) = split_off_query(url, |pair| {
                !pair.contains('{')
                    && url::form_urlencoded::parse(pair.as_bytes()).any(|(name, value)| is_secret_query(&name, &value))
            });
            *url = rest;
            query.extend(moved.into_iter().map(|(name, value)| (name, SettingDraft::Text(value))));
        }
        for (name, value) in query {
            self.take_if(name, value, |it| is_secret_query(name, it));
        }
    }
}
