//! The slow work before a call is judged: its lookups, its rules, its precheck and its review.

use countersign_tools::{Evidence, ScreenContext, Valid, Verdict, judge};
use countersign_types::{Result, Seq};

use super::gate::{Prepared, screen_context};
use super::reviewer::{PendingReview, Reviewer};
use crate::active::ActiveSession;

/// A valid call with all that it needs from its session, so that it can be screened in the background.
pub struct Screening {
    pub call: Valid,
    context: ScreenContext,
    review: Option<PendingReview>,
}

impl Screening {
    pub fn new(session: &ActiveSession, reviewer: &dyn Reviewer, valid: Valid) -> Result<Self> {
        let (tool, policy) = (valid.tool(), &valid.tool().policy);
        let has_rules = policy.expressions().next().is_some() || policy.is_slow_to_screen();
        let Some(call) = session.turn()?.call(valid.id()).filter(|_| has_rules) else {
            return Ok(Self { call: valid, context: ScreenContext::default(), review: None });
        };
        let (config, turns) = (session.config.current()?, session.journal.turns());
        // A call is reviewed once. Its review stands when a person approves it, or edits it.
        let agent = policy.rules.reviewer.as_ref().filter(|_| call.review.is_none());
        let review = agent.map(|agent| reviewer.prepare(&config, agent, turns, call));
        let context = screen_context(&session.toolboxes, config, &session.journal.session, turns, call, tool)?;
        Ok(Self { call: valid, context, review })
    }

    pub fn has_review(&self) -> bool {
        self.review.is_some()
    }

    /// `idle_since` is passed on to [`Prepared`].
    pub async fn run(self, idle_since: Option<Seq>) -> Prepared {
        let screened = self.call.screen(&self.context).await;
        let is_refused = || matches!(judge(&screened, &Evidence::default()), Verdict::Refuse(_));
        let review = match self.review.filter(|_| !is_refused()) {
            Some(review) => Some(review(screened.facts()).await),
            None => None,
        };
        Prepared { screened, idle_since, review }
    }
}
