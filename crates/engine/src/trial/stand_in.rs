//! What answers in a tool's place. It has no way to reach the tool.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use countersign_tools::{Answer, Executor, Gate, Identity, Invocation, Policy, Tool, differences};
use countersign_types::{CallId, ToolCard, ToolKind, TurnNumber};
use serde_json::Value;

use super::compare::has_all;
use crate::lock;

pub struct Recording {
    pub tool: String,
    pub wanted: Wanted,
    /// What the tool answered, or else what the model was told of why it did not.
    pub result: Result<String, String>,
    /// The model was never told it, since the turn ended there.
    pub ends_turn: bool,
}

pub enum Wanted {
    /// The arguments of a call of this turn.
    Recorded(TurnNumber, Value),
    /// Any call that has these arguments.
    Pattern(Value),
}

pub struct StandIns {
    recordings: Vec<Recording>,
    used: Mutex<HashSet<usize>>,
    missing: Mutex<Vec<CallId>>,
    turn: AtomicU32,
    is_turn_over: AtomicBool,
}

impl StandIns {
    pub fn new(recordings: Vec<Recording>) -> Self {
        let (used, missing, turn, is_turn_over) = Default::default();
        Self { recordings, used, missing, turn, is_turn_over }
    }

    pub(super) fn begin_turn(&self, turn: TurnNumber) {
        self.turn.store(turn, Ordering::Relaxed);
        self.is_turn_over.store(false, Ordering::Relaxed);
    }

    /// No model is to be asked again in this turn.
    pub fn is_turn_over(&self) -> bool {
        self.is_turn_over.load(Ordering::Relaxed)
    }

    /// The calls that had no recording.
    pub(super) fn missing(&self) -> Vec<CallId> {
        lock(&self.missing).clone()
    }

    /// `tool`, with nobody asked and nothing run. Those that only steer the loop work as ever.
    pub fn disarm(self: &Arc<Self>, tool: &Tool) -> Tool {
        let executor = match tool.executor.kind() {
            ToolKind::Delegate | ToolKind::Handoff | ToolKind::Plan => tool.executor.clone(),
            kind => {
                let (name, gated) = (tool.name.clone(), tool.is_gated().then(|| tool.card()));
                Arc::new(StandIn { all: self.clone(), kind, name, gated })
            }
        };
        let policy = Policy { gate: Gate::Never, deny: tool.policy.deny.clone(), ..Policy::default() };
        Tool { executor, policy, ..tool.clone() }
    }
}

struct StandIn {
    all: Arc<StandIns>,
    kind: ToolKind,
    name: String,
    /// Set for a gated tool, whose success holds for a call that asks for the same in other words.
    gated: Option<ToolCard>,
}

impl StandIn {
    /// Of those that fit: an exact one, then one of the nearest turn, then the first that is unused, or else the last.
    fn recording(&self, arguments: &Value) -> Option<&Recording> {
        let (turn, mut used) = (self.all.turn.load(Ordering::Relaxed), lock(&self.all.used));
        let distance = |recording: &Recording| match &recording.wanted {
            Wanted::Pattern(pattern) => has_all(arguments, pattern).then_some((false, 0)),
            Wanted::Recorded(of, recorded) if differences(recorded, arguments).is_empty() => {
                Some((false, of.abs_diff(turn)))
            }
            // An error may be about the very words that have changed.
            Wanted::Recorded(..) if recording.result.is_err() && !recording.ends_turn => None,
            Wanted::Recorded(of, recorded) => {
                Identity::of(self.gated.as_ref()?).is_reworded(recorded, arguments).then_some((true, of.abs_diff(turn)))
            }
        };
        let fitting = self.all.recordings.iter().enumerate().filter(|(_, it)| it.tool == self.name);
        let order = |index: usize| if used.contains(&index) { usize::MAX - index } else { index };
        let (_, index) = fitting.filter_map(|(index, it)| Some(((distance(it)?, order(index)), index))).min()?;
        used.insert(index);
        self.all.recordings.get(index)
    }
}

#[async_trait]
impl Executor for StandIn {
    fn kind(&self) -> ToolKind {
        self.kind
    }

    fn target(&self) -> String {
        "a recording".into()
    }

    async fn run(&self, call: &Invocation<'_>) -> Answer {
        let recording = self.recording(call.arguments);
        self.all.is_turn_over.fetch_or(recording.is_none_or(|it| it.ends_turn), Ordering::Relaxed);
        if let Some(recording) = recording {
            return recording.result.clone().map_or_else(Answer::Failure, Answer::Result);
        }
        lock(&self.all.missing).push(call.id.clone());
        Answer::Failure("It has no recorded result.".into())
    }
}
