//! One call, and where it stands.

use countersign_store::PastCall;
use countersign_tools::{Approval, flags, parse_arguments};
use countersign_types::view::Decided;
use countersign_types::{
    AskReason, CallId, Check, Ending, Millis, ModelCall, Origin, Outcome, Plan, Precheck, Refusal,
};
use countersign_types::{Duplicate, Flag, Seq, SessionId, ToolCard, ToolKind, Warrant, one_line};

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    Requested,
    Valid,
    /// For an approval or, once the call is in doubt, for a verdict on its unknown outcome.
    Waiting {
        asked: Seq,
        at: Millis,
        reasons: Vec<AskReason>,
    },
    Approved,
    Running,
    /// Its delegate has not answered. Unlike a tool that runs, that outlasts the process.
    Delegated,
    Settled(Outcome),
}

/// A moment in a call's life, for the inspector.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Valid,
    Refused(Refusal),
    Prechecked(Precheck),
    Asked,
    Decided { decided: Decided, in_doubt: bool },
    Started(Warrant),
    Finished(Ending),
    Cancelled(Seq),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub asked: ModelCall,
    /// The arguments that a person put in place of the model's.
    pub edited: Option<String>,
    pub stage: Stage,
    /// It met the gate: a person or a rule had a say in it.
    pub is_gated: bool,
    /// As of when a person was last asked.
    pub reasons: Vec<AskReason>,
    pub origins: Vec<Origin>,
    /// The fields of its precheck's result whose change a person has been asked about.
    pub changing_fields: Vec<String>,
    /// Those that it had when it was last decided.
    pub(super) decided_flags: Vec<Flag>,
    /// Its last run failed, and nothing proves that it had not done its work by then.
    pub may_have_acted: bool,
    /// The call that it repeated when it was decided.
    pub duplicate_of: Option<CallId>,
    /// What the model is told.
    pub detail: String,
    /// Where in `detail` the tool's own result begins, if it gave one.
    pub(super) result_from: Option<usize>,
    pub card: Option<ToolCard>,
    /// The events whose payloads are its schema and its whole result.
    pub schema_at: Option<Seq>,
    pub result_at: Option<Seq>,
    /// The model was told only the first page of its result.
    pub is_cut: bool,
    pub images: u32,
    /// Why it may have run. From then on only a success or a person can settle it.
    pub doubt: Option<String>,
    /// The place among its turn's runs of the one that it started.
    pub delegate: Option<usize>,
    pub marks: Vec<(Millis, Mark)>,
}

impl Call {
    /// How the model is told of a tool's failure.
    pub const FAILED: &str = "The call failed. ";

    pub fn new(asked: ModelCall) -> Self {
        Self {
            asked,
            edited: None,
            stage: Stage::Requested,
            is_gated: false,
            reasons: vec![],
            origins: vec![],
            changing_fields: vec![],
            decided_flags: vec![],
            may_have_acted: false,
            duplicate_of: None,
            detail: String::new(),
            result_from: None,
            card: None,
            schema_at: None,
            result_at: None,
            is_cut: false,
            images: 0,
            doubt: None,
            delegate: None,
            marks: vec![],
        }
    }

    /// The arguments as they would run.
    pub fn arguments(&self) -> &str {
        self.edited.as_deref().unwrap_or(&self.asked.arguments)
    }

    /// What its tool answered, if it succeeded.
    pub fn result(&self) -> Option<&str> {
        self.detail.get(self.result_from?..)
    }

    pub fn kind(&self) -> Option<ToolKind> {
        self.card.as_ref().map(|card| card.kind)
    }

    pub fn handed_off_to(&self) -> Option<&str> {
        let card =
            self.card.as_ref().filter(|card| card.kind == ToolKind::Handoff && self.outcome() == Outcome::Executed);
        card.map(|card| card.target.as_str())
    }

    pub fn plan(&self) -> Option<Plan> {
        let has_set = self.kind() == Some(ToolKind::Plan) && self.outcome() == Outcome::Executed;
        has_set.then(|| serde_json::from_str(self.arguments()).ok())?
    }

    /// A line for a model, if it is a gated call that ran, may have run or was rejected.
    pub fn deed(&self) -> Option<String> {
        let outcome = match self.outcome() {
            _ if !self.is_gated => return None,
            _ if self.doubt.is_some() && self.is_due() => Outcome::OutcomeUnknown,
            it @ (Outcome::Running | Outcome::Executed | Outcome::OutcomeUnknown | Outcome::Rejected) => it,
            Outcome::ExecutionFailed if self.may_have_acted => Outcome::ExecutionFailed,
            _ => return None,
        };
        let (arguments, result) =
            (one_line(self.arguments(), 400), one_line(self.result().unwrap_or(&self.detail), 160));
        Some(format!("- {} {arguments}: {}. {result}\n", self.asked.name, outcome.name()))
    }

    pub fn as_past_call(&self, session: &SessionId, at: Millis) -> PastCall {
        PastCall {
            call: self.asked.id.clone(),
            session: session.clone(),
            tool: self.asked.name.clone(),
            at,
            outcome: self.outcome(),
            asked: self.asked.arguments.clone(),
            edited: self.edited.clone(),
        }
    }

    /// While it waits, those that it has now, given the call that it repeats now. Afterwards, those that it last had.
    pub fn flags(&self, duplicate: Option<Duplicate>) -> Vec<Flag> {
        let Stage::Waiting { reasons, .. } = &self.stage else {
            return if self.decided_flags.is_empty() {
                flags(&self.reasons, &self.origins)
            } else {
                self.decided_flags.clone()
            };
        };
        // Once it has been sent, the question is no longer whether its values are right.
        let was_sent = self.warrant().is_some();
        let standing = if was_sent || !reasons.is_empty() { reasons } else { &self.reasons };
        let others = standing.iter().filter(|it| !matches!(it, AskReason::Duplicate { .. })).cloned();
        let reasons: Vec<_> =
            duplicate.map(|it| AskReason::Duplicate { of: Some(it) }).into_iter().chain(others).collect();
        flags(&reasons, if was_sent { &[] } else { &self.origins })
    }

    /// Whether allowing its tool for the session would spare any question.
    pub fn can_be_allowed(&self) -> bool {
        self.doubt.is_none()
            && self.reasons.contains(&AskReason::Always)
            && !self.card.as_ref().is_some_and(|it| it.each_time)
    }

    /// How long its last run took.
    pub fn duration(&self) -> Option<Millis> {
        self.marks.windows(2).rev().find_map(|pair| match pair {
            [(start, Mark::Started(_)), (end, Mark::Finished(_))] => Some(end - start),
            _ => None,
        })
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        self.latest(|mark| if let Mark::Refused(refusal) = mark { Some(refusal) } else { None })
    }

    /// Its name, its JSON or its arguments were wrong. A precheck's or a rule's no is not the model's slip.
    pub fn is_invalid(&self) -> bool {
        self.refusal().is_some_and(|it| matches!(it.check, Check::KnownTool | Check::WholeJson | Check::Schema))
    }

    /// It is invalid, or a `deny` rule forbids it. Neither depends on the world outside.
    pub fn is_barred(&self) -> bool {
        self.refusal().is_some_and(|it| it.check != Check::Precheck)
    }

    pub fn decided(&self) -> Option<&Decided> {
        self.latest(|mark| if let Mark::Decided { decided, .. } = mark { Some(decided) } else { None })
    }

    pub fn precheck(&self) -> Option<&Precheck> {
        self.latest(|mark| if let Mark::Prechecked(precheck) = mark { Some(precheck) } else { None })
    }

    /// The one that a person saw, if their approval has not been used yet. Later ones they have not seen.
    fn approved_precheck(&self) -> Option<&Precheck> {
        let marks = self.marks.iter().rev().map(|(_, mark)| mark).take_while(|_| self.stage == Stage::Approved);
        let mut before = marks.skip_while(|mark| !matches!(mark, Mark::Decided { .. }));
        before.find_map(|mark| if let Mark::Prechecked(precheck) = mark { Some(precheck) } else { None })
    }

    pub fn warrant(&self) -> Option<&Warrant> {
        self.latest(|mark| if let Mark::Started(warrant) = mark { Some(warrant) } else { None })
    }

    fn latest<T>(&self, pick: impl Fn(&Mark) -> Option<&T>) -> Option<&T> {
        self.marks.iter().rev().find_map(|(_, mark)| pick(mark))
    }

    pub fn outcome(&self) -> Outcome {
        match self.stage {
            Stage::Requested | Stage::Valid | Stage::Approved => Outcome::Queued,
            Stage::Waiting { .. } if self.doubt.is_some() => Outcome::OutcomeUnknown,
            Stage::Waiting { .. } => Outcome::AwaitingApproval,
            Stage::Running | Stage::Delegated => Outcome::Running,
            Stage::Settled(outcome) => outcome,
        }
    }

    /// It has a result that its model could be told in the same turn.
    pub fn was_answered(&self) -> bool {
        matches!(self.stage, Stage::Settled(outcome) if outcome != Outcome::Cancelled)
    }

    /// Whether the loop has something to do for it.
    pub fn is_due(&self) -> bool {
        self.outcome() == Outcome::Queued
    }

    pub fn is_running(&self) -> bool {
        self.stage == Stage::Running
    }

    /// The event that asks a person, while one must act.
    pub fn question(&self) -> Option<Seq> {
        if let Stage::Waiting { asked, .. } = self.stage { Some(asked) } else { None }
    }

    /// A yes that has not been used yet. Starting uses it up.
    pub fn approval(&self) -> Option<Approval> {
        let card = self.card.clone().filter(|_| self.stage == Stage::Approved)?;
        Some(Approval {
            call: self.asked.id.clone(),
            card,
            arguments: parse_arguments(self.arguments()).ok()?.into(),
            reasons: self.reasons.clone(),
            precheck: self.approved_precheck().cloned(),
            changing_fields: self.changing_fields.clone(),
        })
    }
}
