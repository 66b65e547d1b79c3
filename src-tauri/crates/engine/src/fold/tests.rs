//! Plays random, legal histories, and checks the promises after each event: each prefix is a crash.

use countersign_types::view::Status;
use countersign_types::*;
use proptest::prelude::*;

use super::*;

const STARTED: Mark = Mark::Started(Warrant::Approval);

fn author() -> Author {
    Author { provider: "main".into(), format: Format::OpenaiChat, model: "model".into() }
}

#[derive(Default)]
struct Log {
    turns: Turns,
    seq: Seq,
}

impl Log {
    fn turn(&self) -> &Turn {
        self.turns.last().unwrap()
    }

    fn add(&mut self, event: Event) -> Seq {
        self.seq += 1;
        let turn = self.turns.len() as TurnNumber + TurnNumber::from(matches!(event, Event::UserMessage { .. }));
        self.turns.apply(Record { seq: self.seq, run: "run".into(), turn, at: 0, event });
        self.seq
    }

    fn say(&mut self) {
        self.add(Event::UserMessage { text: "Refund me.".into(), agent: "desk".into(), cue: None });
    }

    fn ask(&mut self) -> Seq {
        self.add(Event::RequestSent { author: author(), offered_tools: true, is_summary: false })
    }

    fn answer(&mut self, request: Seq, reply: Reply) {
        self.add(Event::ReplyReceived { request, reply, status: None, first_token_ms: None });
    }

    fn decide(&mut self, call: CallId, decision: Decision) {
        self.add(Event::Decided {
            call,
            decision,
            by: Signer { user: "user".into(), front_end: FrontEnd::Library },
            duplicate_of: None,
        });
    }

    fn first(&self, wanted: fn(&Call) -> bool) -> Option<Call> {
        self.turn().open_calls().iter().find(|call| wanted(call)).cloned()
    }

    /// What a driver would do next, with all tools gated.
    fn step(&mut self, dice: usize) {
        match self.turn().next() {
            Next::AskModel => {
                let request = self.ask();
                self.answer(request, with_calls(dice % 3));
            }
            Next::Advance => {
                let due = self.first(Call::is_due).unwrap();
                let (call, (description, target, schema_hash, setup_hash, identity, untrusted)) =
                    (due.asked.id.clone(), Default::default());
                let tool = ToolCard {
                    description,
                    kind: ToolKind::Http,
                    target,
                    schema_hash,
                    setup_hash,
                    identity,
                    untrusted,
                };
                self.add(match due.approval() {
                    Some(_) => Event::ExecutionStarted { call, warrant: Warrant::Approval },
                    None => Event::ApprovalAsked { call, tool, reasons: vec![AskReason::Always], origins: vec![] },
                });
            }
            Next::AwaitTools => {
                let call = self.first(Call::is_running).unwrap().asked.id;
                let ending = [Ending::Succeeded, Ending::Failed, Ending::Unknown][dice % 3];
                self.add(Event::ExecutionFinished { call, ending, result: "Result.".into(), is_cut: false, images: 0 });
            }
            Next::Rest(_) => {}
        }
    }

    /// What a person might do, where the workbench would let them.
    fn meddle(&mut self, dice: usize) {
        match (dice % 8, self.first(|call| call.question().is_some())) {
            (0..=2, Some(call)) => self.decide(call.asked.id, Decision::Approve),
            (3, Some(call)) => self.decide(call.asked.id, Decision::Reject { reason: None }),
            (4, Some(call)) if call.doubt.is_some() => self.decide(call.asked.id, Decision::Confirm),
            (5, _) => drop(self.add(Event::Stopped { cause: StopCause::Stop })),
            (6, _) => drop(self.add(Event::Resumed)),
            (7, _) if self.first(Call::is_running).is_none() => {
                self.add(Event::Stopped { cause: StopCause::NewMessage });
                self.say();
            }
            _ => {}
        }
    }
}

fn with_calls(count: usize) -> Reply {
    Reply { calls: (0..count).map(|_| ModelCall::new("refund", "{}")).collect(), ..Reply::default() }
}

fn check_promises(log: &Log) {
    for (_, call) in log.turns.iter().flat_map(Turn::calls) {
        let marks: Vec<_> = call.marks.iter().map(|(_, mark)| mark).collect();
        for (index, _) in marks.iter().enumerate().filter(|(_, mark)| ***mark == STARTED) {
            let is_signed =
                matches!(marks[index - 1], Mark::Decided { decided, .. } if decided.decision == Decision::Approve);
            assert!(is_signed, "each start needs an approval of its own: {marks:?}");
        }
        let says_it_did_not_run =
            matches!(call.outcome(), Outcome::Cancelled | Outcome::Rejected | Outcome::AwaitingApproval);
        assert!(!(says_it_did_not_run && marks.contains(&&STARTED)), "{marks:?}");
        assert!(!(call.doubt.is_some() && call.outcome() == Outcome::ExecutionFailed), "{marks:?}");
    }
    for turn in &log.turns[..log.turns.len() - 1] {
        assert!(matches!(turn.next(), Next::Rest(_)), "an old turn has work due");
    }
    if log.turn().next() == Next::AskModel {
        for message in history(&log.turns, &"run".into(), &author(), &Pictures::new()) {
            if let Message::Assistant { reply, results, .. } = message {
                assert_eq!(results.iter().filter(|it| !it.text.is_empty()).count(), reply.calls.len());
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_promises_hold_after_each_event(moves in prop::collection::vec((any::<bool>(), 0..24usize), 0..120)) {
        let mut log = Log::default();
        log.say();
        for (by_driver, dice) in moves {
            if by_driver { log.step(dice) } else { log.meddle(dice) }
            check_promises(&log);
        }
    }
}

#[test]
fn a_reply_that_crosses_with_a_stop_starts_nothing() {
    let mut log = Log::default();
    log.say();
    let request = log.ask();
    log.add(Event::Stopped { cause: StopCause::Stop });
    log.answer(request, with_calls(1));
    assert_eq!(
        (log.turn().next(), log.turn().open_calls()[0].outcome()),
        (Next::Rest(Status::Cancelled), Outcome::Cancelled)
    );
}

#[test]
fn state_goes_only_to_its_author_and_not_after_it_was_refused() {
    let states = |log: &Log, reader| {
        let pictures = Pictures::new();
        let history = history(&log.turns, &"run".into(), &reader, &pictures);
        history.iter().filter(|it| matches!(it, Message::Assistant { state: Some(_), .. })).count()
    };
    let mut log = Log::default();
    log.say();
    let request = log.ask();
    log.answer(request, Reply { state: Some("signed".into()), ..Reply::default() });
    log.say();
    assert_eq!((states(&log, author()), states(&log, Author { model: "other".into(), ..author() })), (1, 0));

    let (request, error) = (log.ask(), ErrorCode::StaleReasoning.because("Stale."));
    log.add(Event::RequestFailed { request, error, status: None, partial: String::new(), retry_at: Some(0) });
    assert_eq!((states(&log, author()), log.turn().next()), (0, Next::AskModel));
}

#[test]
fn a_filtered_reply_is_a_failure_and_is_not_sent_back() {
    let mut log = Log::default();
    log.say();
    let request = log.ask();
    log.answer(
        request,
        Reply { text: "Half".into(), stop: StopReason::Filtered { reason: "SAFETY".into() }, ..Reply::default() },
    );
    assert!(log.turn().error().unwrap().message.contains("content filter of main stopped the reply (SAFETY)"));
    log.add(Event::Resumed);
    assert_eq!(
        (log.turn().next(), history(&log.turns, &"run".into(), &author(), &Pictures::new()).len()),
        (Next::AskModel, 1)
    );
}
