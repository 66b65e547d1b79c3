//! Visits the values of a config entry that can be secrets.

use countersign_credentials::Place;
use countersign_types::view::{Entry, SettingDraft, SettingDrafts};

/// A visitor gets a word to name the secret after, the position of the value, and the value itself.
type Visitor<'a> = dyn FnMut(&str, Place, &mut SettingDraft) + 'a;

pub fn each_setting(entry: &mut Entry, visit: &mut Visitor) {
    match entry {
        Entry::Tool(tool) => {
            of_program(&mut tool.command, &mut tool.env, visit);
            let Some(http) = &mut tool.http else { return };
            of_sign_in(&mut http.headers, &mut http.bearer, visit);
            for (name, value) in &mut http.query {
                visit(name, Place::Query(name), value);
            }
            if let Some(basic) = &mut http.basic {
                visit("user", Place::BasicUser(written(&basic.password)), &mut basic.user);
                visit("password", Place::BasicPassword, &mut basic.password);
            }
        }
        Entry::Server(server) => {
            of_program(&mut server.command, &mut server.env, visit);
            of_sign_in(&mut server.headers, &mut server.bearer, visit);
        }
        Entry::Agent(_) => {}
    }
}

/// Returns the setting's value if it is plain text.
pub fn written(setting: &SettingDraft) -> Option<&str> {
    if let SettingDraft::Text(text) = setting { Some(text) } else { None }
}

fn of_program(command: &mut Option<Vec<SettingDraft>>, env: &mut SettingDrafts, visit: &mut Visitor) {
    let words: Vec<_> = command.iter().flatten().map(|it| written(it).unwrap_or_default().to_owned()).collect();
    for (at, word) in command.iter_mut().flatten().enumerate().skip(1) {
        let place = Place::after(&words[..at]);
        visit(if place.is_whole_secret(&words[at]) { &words[at - 1] } else { "argument" }, place, word);
    }
    for (name, value) in env {
        visit(name, Place::Named(name), value);
    }
}

fn of_sign_in(headers: &mut SettingDrafts, bearer: &mut Option<SettingDraft>, visit: &mut Visitor) {
    for (name, value) in headers {
        visit(name, Place::Header(name), value);
    }
    if let Some(token) = bearer {
        visit("token", Place::Bearer, token);
    }
}
