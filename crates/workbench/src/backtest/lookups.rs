//! Answers a past call's lookups from the facts that were stored with it, and only if allowed from the real tools.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use async_trait::async_trait;
use countersign_runtime::toolbox::LiveLookups;
use countersign_tools::{Lookups, differences};
use countersign_types::Fact;
use parking_lot::Mutex;
use serde_json::Value;

/// A preview is worked out again at each change to a rule, which must not flood the user's service.
const REUSED_FOR: Duration = Duration::from_secs(60);

/// Recent answers, by tool and arguments.
#[derive(Clone, Default)]
pub struct RecentAnswers(Arc<Mutex<HashMap<String, (Instant, Value)>>>);

pub struct PastLookups {
    pub stored: Vec<Fact>,
    pub live: Option<(LiveLookups, RecentAnswers)>,
    pub has_lacked_a_fact: AtomicBool,
}

#[async_trait]
impl Lookups for PastLookups {
    async fn look_up(&self, tool: &str, arguments: &Value) -> Result<Value, String> {
        let stored = self.stored.iter().find(|it| it.tool == tool && differences(&it.arguments, arguments).is_empty());
        match (stored.map(|it| it.value.clone()), &self.live) {
            (Some(Ok(value)), _) => Ok(value),
            (_, Some((live, recent))) => recent.look_up(live, tool, arguments).await,
            (Some(Err(why)), None) => Err(why),
            (None, None) => {
                self.has_lacked_a_fact.store(true, Ordering::Relaxed);
                Err("Its answer was not stored with this call.".into())
            }
        }
    }
}

impl RecentAnswers {
    async fn look_up(&self, live: &LiveLookups, tool: &str, arguments: &Value) -> Result<Value, String> {
        let key = format!("{tool} {arguments}");
        self.0.lock().retain(|_, (at, _)| at.elapsed() < REUSED_FOR);
        if let Some((_, value)) = self.0.lock().get(&key) {
            return Ok(value.clone());
        }
        let value = live.look_up(tool, arguments).await?;
        self.0.lock().insert(key, (Instant::now(), value.clone()));
        Ok(value)
    }
}
