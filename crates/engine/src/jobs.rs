//! Long work that its caller can cancel by a name of its own choosing.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use tokio_util::sync::CancellationToken;

use crate::lock;

#[derive(Default)]
pub struct Jobs(Mutex<HashMap<String, Weak<CancellationToken>>>);

impl Jobs {
    /// The job lasts while this is kept.
    pub fn begin(&self, name: &str) -> Arc<CancellationToken> {
        let (mut jobs, token) = (lock(&self.0), Arc::default());
        jobs.retain(|_, it| it.strong_count() > 0);
        jobs.insert(name.into(), Arc::downgrade(&token));
        token
    }

    pub fn cancel(&self, name: &str) {
        lock(&self.0).get(name).and_then(Weak::upgrade).into_iter().for_each(|token| token.cancel());
    }
}
