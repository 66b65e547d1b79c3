//! The gate's way to have a call read by an agent. The agent loop provides it, since nothing here knows a model.

use std::sync::Arc;

use countersign_config::Config;
use countersign_fold::{Call, Session};
use countersign_types::{Fact, Review};
use futures::future::BoxFuture;

/// A review that lacks only the call's facts. It sends nothing until it is given them.
pub type PendingReview = Box<dyn FnOnce(&[Fact]) -> BoxFuture<'static, Review> + Send>;

pub trait Reviewer: Send + Sync {
    fn prepare(&self, config: &Arc<Config>, reviewer: &str, turns: &Session, call: &Call) -> PendingReview;
}
