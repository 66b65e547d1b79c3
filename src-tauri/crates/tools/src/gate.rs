//! Decides whether a valid call may start, and proves that its start is written down.

use countersign_types::{AskReason, CallId, Error, Grounding, Origin, Result, ToolCard, Warrant};

use crate::{Policy, Screened, Valid};

/// A person's yes to one call, with its tool and its arguments as they saw them.
pub struct Approval {
    pub call: CallId,
    pub card: ToolCard,
    pub arguments: serde_json::Value,
}

/// The log, as far as the gate needs it.
pub trait Journal {
    /// Where the call's values appear in its session.
    fn origins(&self, call: &Valid) -> Vec<Origin>;

    /// The tool as it was when a person allowed it for the session, and the call that they did so on.
    fn allowance(&self, tool: &str) -> Result<Option<(ToolCard, CallId)>>;

    /// Records the start in one conditional write, synced to disk unless it is free.
    ///
    /// Of several racers, one wins. Under a rule or an allowance, or after an edit, the same write looks for a duplicate.
    fn claim_start(&mut self, call: &Valid, warrant: &Warrant) -> Result<Claim>;
}

#[derive(Debug, PartialEq)]
pub enum Claim {
    Won,
    Duplicate,
    /// It was started or cancelled, or its allowance was ended, in the meantime.
    Overtaken,
}

/// A call whose start is in the log. It can be run once, since running consumes it.
pub struct Cleared {
    pub(crate) call: Valid,
    pub(crate) gated: bool,
}

impl Cleared {
    pub fn is_gated(&self) -> bool {
        self.gated
    }
}

/// Why a screened call does not start.
#[derive(Debug, PartialEq)]
pub enum Held {
    Ask { reasons: Vec<AskReason>, origins: Vec<Origin> },
    Overtaken,
    Unrecorded(Error),
}

impl From<Error> for Held {
    fn from(error: Error) -> Self {
        Self::Unrecorded(error)
    }
}

impl Screened {
    /// For an approval that no longer holds.
    pub fn ask_again(&self, reason: AskReason, journal: &impl Journal) -> Held {
        Held::Ask { reasons: vec![reason], origins: journal.origins(&self.call) }
    }

    pub fn clear(self, approval: Option<&Approval>, journal: &mut impl Journal) -> Result<Cleared, Held> {
        let call = &self.call;
        let warrant = match approval.filter(|it| it.call == call.id && it.arguments == call.arguments) {
            Some(approval) => match changes(&approval.card, &call.tool.card()) {
                changes if changes.is_empty() => Warrant::Approval,
                changes => return Err(self.ask_again(AskReason::ToolChanged { changes }, journal)),
            },
            None if !call.tool.is_gated() && self.doubt.is_none() => Warrant::Free,
            None => unasked(call, self.doubt.clone(), journal)?,
        };
        match journal.claim_start(call, &warrant)? {
            // A call that a person signed is treated as gated, even if its tool is free.
            Claim::Won => Ok(Cleared { call: self.call, gated: warrant != Warrant::Free }),
            Claim::Duplicate => Err(self.ask_again(AskReason::Duplicate, journal)),
            Claim::Overtaken => Err(Held::Overtaken),
        }
    }
}

/// What lets a call start that nobody has approved.
fn unasked(call: &Valid, doubt: Option<AskReason>, journal: &impl Journal) -> Result<Warrant, Held> {
    let allowance = journal
        .allowance(&call.tool.name)?
        .filter(|(seen, _)| !call.tool.each_time && changes(seen, &call.tool.card()).is_empty());
    let unless_allowed = |reason| allowance.map(|(_, granted_on)| Warrant::Allowance { granted_on }).ok_or(reason);
    let by_policy = match &call.tool.policy {
        Policy::Never => Ok(Warrant::Free),
        Policy::Always => unless_allowed(AskReason::Always),
        Policy::Lapsed => unless_allowed(AskReason::ChangedSinceLifted),
        Policy::When(when) => match (when.text().to_owned(), when.holds_for(&call.arguments)) {
            (rule, Ok(false)) => Ok(Warrant::Rule { rule }),
            (rule, Ok(true)) => unless_allowed(AskReason::Rule { rule }),
            (rule, Err(why)) => Err(AskReason::RuleFailed { rule, why, is_deny: false }),
        },
    };
    let origins = journal.origins(call);
    let flag = origins.iter().any(|it| it.grounding != Grounding::Found).then_some(AskReason::Ungrounded);
    match by_policy {
        Ok(warrant) if doubt.is_none() && flag.is_none() => Ok(warrant),
        _ => Err(Held::Ask { reasons: [by_policy.err(), doubt, flag].into_iter().flatten().collect(), origins }),
    }
}

/// The hashes decide, since a stored card may have had a secret removed from its words.
fn changes(seen: &ToolCard, now: &ToolCard) -> Vec<String> {
    let mut changes = vec![];
    if seen.setup_hash != now.setup_hash {
        if seen.target != now.target {
            changes.push(format!("It went to {}, and now goes to {}.", seen.target, now.target));
        }
        if seen.description != now.description {
            changes.push(format!("Its description was “{}”.", seen.description));
        }
        if changes.is_empty() {
            changes.push("Its headers, credentials, environment or folder have changed.".into());
        }
    }
    if seen.schema_hash != now.schema_hash {
        changes.push("Its parameters have changed.".into());
    }
    changes
}
