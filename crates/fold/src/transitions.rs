//! What each event does to a call.

use countersign_types::{
    AskReason, Check, Decided, Decision, Ending, Event, Millis, Note, Outcome, Refusal, Seq, StopCause, ToolCard,
    Warrant,
};

use crate::call::{Call, CallEvent, CallState};

impl Call {
    pub(crate) fn apply(&mut self, seq: Seq, at: Millis, event: Event) {
        let event = match event {
            Event::CallChecked { tool, refusal, .. } => {
                self.set_card(tool, seq);
                self.checked(refusal, seq, at)
            }
            Event::Prechecked { precheck, .. } => CallEvent::Prechecked(precheck),
            Event::Briefed { briefing, .. } => return self.briefing = briefing,
            Event::Reviewed { review, .. } => return self.review = Some(review.into()),
            Event::Noted { text, by, .. } => return self.notes.push(Note { text, by, at }),
            Event::ApprovalAsked { tool, reasons, origins, .. } => {
                self.set_card(Some(tool), seq);
                (self.is_gated, self.reasons, self.origins) = (true, reasons.clone(), origins);
                for reason in &reasons {
                    if let AskReason::PrecheckChanged { fields, .. } | AskReason::FactsChanged { fields, .. } = reason {
                        self.changing_fields.extend_from_slice(fields);
                    }
                }
                self.decided_flags.clear();
                self.state = CallState::Waiting { asked: seq, at, reasons };
                CallEvent::Asked
            }
            Event::Decided { decision, by, duplicate_of, flags, .. } => {
                (self.duplicate_of, self.decided_flags) = (duplicate_of, flags);
                self.decide(&decision);
                CallEvent::Decided { decided: Decided { decision, by, at }, in_doubt: self.unknown_reason.is_some() }
            }
            Event::ExecutionStarted { warrant, .. } => {
                self.is_gated = warrant != Warrant::Free;
                self.state = CallState::Running;
                CallEvent::Started(warrant)
            }
            Event::ExecutionFinished { ending, result, is_cut, images, may_have_acted, .. } => {
                (self.is_cut, self.images, self.may_have_acted) = (is_cut, images, may_have_acted);
                self.finished(ending, result, seq, at);
                CallEvent::Finished(ending)
            }
            _ => return,
        };
        self.history.push((at, event));
    }

    pub(crate) fn hand_to(&mut self, delegate: usize) {
        (self.state, self.delegate) = (CallState::Delegated, Some(delegate));
    }

    /// Cancels the call, unless its tool has started. A call with an unknown outcome goes on waiting for a person.
    ///
    /// `call_lines` lists the gated calls that the call's delegate has made.
    pub(crate) fn cancel(&mut self, cause: StopCause, call_lines: &str, seq: Seq, at: Millis) {
        let why = match cause {
            StopCause::Stop => "the user stopped the turn",
            StopCause::NewMessage => "the user sent a new message",
        };
        if self.state == CallState::Delegated {
            let call_lines = if call_lines.is_empty() {
                String::new()
            } else {
                format!(" These calls stand:\n{}", call_lines.trim_end())
            };
            self.settle(
                Outcome::Cancelled,
                format!("The task was cancelled before it was answered: {why}.{call_lines}"),
            );
        } else if self.unknown_reason.is_some() && self.is_due() {
            self.keep_unknown("It was stopped before it was sent again.", seq, at);
        } else if self.unknown_reason.is_none() && (self.is_due() || self.question().is_some()) {
            self.settle(Outcome::Cancelled, format!("The call was cancelled and did not run: {why}."));
        } else {
            return;
        }
        self.history.push((at, CallEvent::Cancelled(seq)));
    }

    /// An unknown outcome is settled in the session where the call ran, and not in a fork.
    pub(crate) fn settle_in_fork(&mut self) {
        if self.question().is_some() {
            self.state = CallState::Settled(Outcome::OutcomeUnknown);
        }
    }

    fn set_card(&mut self, card: Option<ToolCard>, seq: Seq) {
        let Some(card) = card else { return };
        if self.card.as_ref().is_none_or(|old| old.schema_hash != card.schema_hash) {
            self.schema_at = Some(seq);
        }
        self.card = Some(card);
    }

    fn checked(&mut self, refusal: Option<Refusal>, seq: Seq, at: Millis) -> CallEvent {
        let Some(refusal) = refusal else {
            self.state = CallState::Valid;
            return CallEvent::Valid;
        };
        self.is_gated |= matches!(refusal.check, Check::Deny | Check::Records);
        if self.unknown_reason.is_some() {
            self.keep_unknown(&format!("It was not sent again. {}", refusal.cause()), seq, at);
        } else {
            self.settle(refusal.outcome(), refusal.message.clone());
        }
        CallEvent::Refused(refusal)
    }

    fn decide(&mut self, decision: &Decision) {
        match decision {
            Decision::Approve | Decision::Resend | Decision::Allow => self.state = CallState::Approved,
            Decision::Edit { arguments } => (self.state, self.edited) = (CallState::Approved, Some(arguments.clone())),
            Decision::Confirm => {
                self.settle(
                    Outcome::Executed,
                    "A person confirmed that the call did happen. Its result was lost.".into(),
                );
            }
            Decision::Reject { reason } => {
                let reason = reason.as_ref().map_or_else(String::new, |it| format!(" Their reason: {it}"));
                if self.unknown_reason.is_some() {
                    self.state = CallState::Settled(Outcome::OutcomeUnknown);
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
            _ if self.unknown_reason.is_some() => {
                self.keep_unknown(&format!("Sending it again settled nothing: {result}"), seq, at)
            }
            Ending::Failed => self.settle(Outcome::ExecutionFailed, format!("{}{result}", Self::FAILED)),
            Ending::Unknown => {
                self.unknown_reason = Some(result);
                self.keep_unknown("", seq, at);
            }
        }
    }

    fn keep_unknown(&mut self, news: &str, asked: Seq, at: Millis) {
        let why = self.unknown_reason.as_deref().unwrap_or_default().trim_end();
        let unknown = format!("The outcome is unknown: the call may or may not have taken effect. {why} {news}");
        self.detail = self.edit_note() + unknown.trim_end();
        self.state = CallState::Waiting { asked, at, reasons: vec![] };
    }

    fn settle(&mut self, outcome: Outcome, detail: String) {
        self.state = CallState::Settled(outcome);
        self.detail = self.edit_note() + &detail;
    }

    /// Tells the model of a person's edit.
    /// The history keeps the model's own arguments, so it would not learn otherwise.
    fn edit_note(&self) -> String {
        self.edited.as_ref().map_or_else(String::new, |it| format!("A person changed the arguments to {it}.\n"))
    }
}
