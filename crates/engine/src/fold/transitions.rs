//! What each event does to a call.

use countersign_types::view::Decided;
use countersign_types::{
    AskReason, Check, Decision, Ending, Event, Millis, Outcome, Refusal, Seq, StopCause, ToolCard, Warrant,
};

use super::{Call, Mark, Stage};

impl Call {
    pub(super) fn apply(&mut self, seq: Seq, at: Millis, event: Event) {
        let mark = match event {
            Event::CallChecked { tool, refusal, .. } => {
                self.show(tool, seq);
                self.checked(refusal, seq, at)
            }
            Event::Prechecked { precheck, .. } => Mark::Prechecked(precheck),
            Event::ApprovalAsked { tool, reasons, origins, .. } => {
                self.show(Some(tool), seq);
                (self.is_gated, self.reasons, self.origins) = (true, reasons.clone(), origins);
                for reason in &reasons {
                    if let AskReason::PrecheckChanged { fields, .. } = reason {
                        self.changing_fields.extend_from_slice(fields);
                    }
                }
                self.decided_flags.clear();
                self.stage = Stage::Waiting { asked: seq, at, reasons };
                Mark::Asked
            }
            Event::Decided { decision, by, duplicate_of, flags, .. } => {
                (self.duplicate_of, self.decided_flags) = (duplicate_of, flags);
                self.decide(&decision);
                Mark::Decided { decided: Decided { decision, by, at }, in_doubt: self.doubt.is_some() }
            }
            Event::ExecutionStarted { warrant, .. } => {
                self.is_gated = warrant != Warrant::Free;
                self.stage = Stage::Running;
                Mark::Started(warrant)
            }
            Event::ExecutionFinished { ending, result, is_cut, images, may_have_acted, .. } => {
                (self.is_cut, self.images, self.may_have_acted) = (is_cut, images, may_have_acted);
                self.finished(ending, result, seq, at);
                Mark::Finished(ending)
            }
            _ => return,
        };
        self.marks.push((at, mark));
    }

    pub(super) fn hand_to(&mut self, delegate: usize) {
        (self.stage, self.delegate) = (Stage::Delegated, Some(delegate));
    }

    /// Ends it, unless its tool has started. A call in doubt goes on waiting for a person. `deeds` are its delegate's.
    pub(super) fn cancel(&mut self, cause: StopCause, deeds: &str, seq: Seq, at: Millis) {
        let why = match cause {
            StopCause::Stop => "the user stopped the turn",
            StopCause::NewMessage => "the user sent a new message",
        };
        if self.stage == Stage::Delegated {
            let deeds =
                if deeds.is_empty() { String::new() } else { format!(" These calls stand:\n{}", deeds.trim_end()) };
            self.settle(Outcome::Cancelled, format!("The task was cancelled before it was answered: {why}.{deeds}"));
        } else if self.doubt.is_some() && self.is_due() {
            self.stay_in_doubt("It was stopped before it was sent again.", seq, at);
        } else if self.doubt.is_none() && (self.is_due() || self.question().is_some()) {
            self.settle(Outcome::Cancelled, format!("The call was cancelled and did not run: {why}."));
        } else {
            return;
        }
        self.marks.push((at, Mark::Cancelled(seq)));
    }

    /// An unknown outcome is settled in the session where the call ran, and not in a fork.
    pub(super) fn leave_to_original(&mut self) {
        if self.question().is_some() {
            self.stage = Stage::Settled(Outcome::OutcomeUnknown);
        }
    }

    fn show(&mut self, card: Option<ToolCard>, seq: Seq) {
        let Some(card) = card else { return };
        if self.card.as_ref().is_none_or(|old| old.schema_hash != card.schema_hash) {
            self.schema_at = Some(seq);
        }
        self.card = Some(card);
    }

    fn checked(&mut self, refusal: Option<Refusal>, seq: Seq, at: Millis) -> Mark {
        let Some(refusal) = refusal else {
            self.stage = Stage::Valid;
            return Mark::Valid;
        };
        self.is_gated |= refusal.check == Check::Deny;
        if self.doubt.is_some() {
            self.stay_in_doubt(&format!("It was not sent again. {}", refusal.cause()), seq, at);
        } else {
            self.settle(refusal.outcome(), refusal.message.clone());
        }
        Mark::Refused(refusal)
    }

    fn decide(&mut self, decision: &Decision) {
        match decision {
            Decision::Approve | Decision::Resend | Decision::Allow => self.stage = Stage::Approved,
            Decision::Edit { arguments } => (self.stage, self.edited) = (Stage::Approved, Some(arguments.clone())),
            Decision::Confirm => {
                self.settle(
                    Outcome::Executed,
                    "A person confirmed that the call did happen. Its result was lost.".into(),
                );
            }
            Decision::Reject { reason } => {
                let reason = reason.as_ref().map_or_else(String::new, |it| format!(" Their reason: {it}"));
                if self.doubt.is_some() {
                    self.stage = Stage::Settled(Outcome::OutcomeUnknown);
                    self.detail += &format!(" A person chose to move on.{reason}");
                } else {
                    self.settle(Outcome::Rejected, format!("A person rejected the call, and it did not run.{reason}"));
                }
            }
        }
    }

    fn finished(&mut self, ending: Ending, result: String, seq: Seq, at: Millis) {
        self.result_at = Some(seq);
        match ending {
            Ending::Succeeded => {
                self.result_from = Some(self.edit_note().len());
                self.settle(Outcome::Executed, result);
            }
            _ if self.doubt.is_some() => {
                self.stay_in_doubt(&format!("Sending it again settled nothing: {result}"), seq, at)
            }
            Ending::Failed => self.settle(Outcome::ExecutionFailed, format!("{}{result}", Self::FAILED)),
            Ending::Unknown => {
                self.doubt = Some(result);
                self.stay_in_doubt("", seq, at);
            }
        }
    }

    fn stay_in_doubt(&mut self, news: &str, asked: Seq, at: Millis) {
        let why = self.doubt.as_deref().unwrap_or_default().trim_end();
        let unknown = format!("The outcome is unknown: the call may or may not have taken effect. {why} {news}");
        self.detail = self.edit_note() + unknown.trim_end();
        self.stage = Stage::Waiting { asked, at, reasons: vec![] };
    }

    fn settle(&mut self, outcome: Outcome, detail: String) {
        self.stage = Stage::Settled(outcome);
        self.detail = self.edit_note() + &detail;
    }

    /// The history keeps the model's own arguments, so this is how it learns of others.
    fn edit_note(&self) -> String {
        self.edited.as_ref().map_or_else(String::new, |it| format!("A person changed the arguments to {it}.\n"))
    }
}
