//! Finds the config's `{ secret = "NAME" }` values, so that each is known before anything could echo it.

use std::collections::BTreeSet;

use countersign_tools::{Basic, COMMANDS, Setting};
use url::Url;

use super::shape::File;

/// Each with the scope that it is kept for.
#[derive(Default, PartialEq)]
pub struct SecretNames {
    pub whole: BTreeSet<(String, String)>,
    /// Which of a user and a password is secret shows only when both are read.
    pub sign_ins: Vec<(Basic, String)>,
}

impl SecretNames {
    pub(super) fn of(file: &File) -> Self {
        let mut names = Self::default();
        for provider in file.providers.values() {
            names.add(provider.headers.values(), || provider.base_url.0.origin().ascii_serialization());
        }
        for tool in file.tools.values() {
            let variables = tool.env.iter().flat_map(|it| it.values());
            names.add(tool.command.iter().flatten().chain(variables), || COMMANDS.into());
            let Some(http) = &tool.http else { continue };
            names.add(http.bearer.iter().chain(http.headers.values()).chain(http.query.values()), || http.url.origin());
            let sign_in = http.basic.as_ref().filter(|it| name_of(&it.user).or(name_of(&it.password)).is_some());
            let sign_in = sign_in.map(|it| (it.clone(), http.url.origin()));
            names.sign_ins.extend(sign_in.filter(|it| !names.sign_ins.contains(it)));
        }
        for server in file.mcp.values() {
            let variables = server.env.iter().flat_map(|it| it.values());
            names.add(server.command.iter().flatten().chain(variables), || COMMANDS.into());
            if let Some(url) = server.url.as_ref().and_then(|it| Url::parse(it.trim()).ok()) {
                names.add(server.bearer.iter().chain(server.headers.values()), || url.origin().ascii_serialization());
            }
        }
        names
    }

    /// Each name with its scope, those of sign-ins too.
    pub fn all(&self) -> BTreeSet<(String, String)> {
        let mut all = self.whole.clone();
        for (Basic { user, password }, scope) in &self.sign_ins {
            all.extend([user, password].into_iter().filter_map(name_of).map(|name| (name.into(), scope.clone())));
        }
        all
    }

    fn add<'a>(&mut self, settings: impl Iterator<Item = &'a Setting>, scope: impl Fn() -> String) {
        self.whole.extend(settings.filter_map(name_of).map(|name| (name.into(), scope())));
    }
}

fn name_of(setting: &Setting) -> Option<&str> {
    if let Setting::Secret { secret } = setting { Some(secret) } else { None }
}
