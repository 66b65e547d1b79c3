//! When to summarize, and up to where.

use countersign_types::{Author, Seq};

use super::pieces::pieces;
use super::{Piece, estimate, preface};
use crate::fold::Thread;

/// A model's window, and what is taken from it before any message.
#[derive(Clone, Copy)]
pub struct Room {
    pub window: u64,
    /// The share of the window at which a summary is made.
    pub threshold: f64,
    pub reply_tokens: u64,
    /// The instructions and the tools.
    pub fixed_tokens: u64,
}

impl Room {
    /// The most that a request should take. An output limit that would leave no room is not believed.
    pub fn limit(&self) -> u64 {
        ((self.window as f64 * self.threshold) as u64)
            .min(self.window.saturating_sub(self.reply_tokens).max(self.window / 2))
    }

    /// Whether a summary leaves too little room to go on, as one from a model with a larger window can.
    pub fn is_too_long(&self, summary: &str) -> bool {
        estimate(summary) > self.window * 2 / 5
    }

    /// What a summary is asked to stay within.
    pub fn summary_tokens(&self) -> u64 {
        (self.window / 10).min(2000)
    }
}

/// The size of the next request: what the provider counted last, plus an estimate of what is new.
pub fn used_tokens(thread: Thread, reader: &Author, fixed_tokens: u64, window: Option<u64>) -> u64 {
    let (since, mut new) = (thread.summary().map_or(0, |it| it.seq), 0);
    for piece in kept(thread).rev() {
        let counted =
            piece.step.filter(|it| it.request > since && it.author == *reader && it.agent == thread.run.agent);
        // A server that has cut the prompt counts only what it kept.
        if let Some(usage) = counted.and_then(|it| it.reply()).filter(|it| !it.has_cut_prompt()).and_then(|it| it.usage)
        {
            let answer = usage.output_tokens.saturating_sub(usage.reasoning_tokens);
            return new + usage.input_tokens + answer + piece.result_tokens();
        }
        new += piece.tokens();
    }
    new + fixed_tokens + preface(thread, window).map_or(0, |it| estimate(&it))
}

/// The goal of a summary that is asked for by hand.
pub fn all_but_the_last_turn(thread: Thread) -> Option<Seq> {
    Some(pieces(thread.runs().nth_back(1)?).next_back()?.seq()).filter(|last| *last > thread.through())
}

/// What is still sent word for word.
pub fn kept(thread: Thread<'_>) -> impl DoubleEndedIterator<Item = Piece<'_>> {
    let through = thread.through();
    let is_kept = move |it: &Piece| it.seq() > through || (it.step.is_none() && thread.keeps_message(it.run, through));
    thread.runs().flat_map(pieces).filter(is_kept)
}

/// Up to where a summary should cover, so that it leaves the context about half full. `None` if it would gain nothing.
///
/// `squeeze` counts overflows in a row. Each halves what is kept, since the estimate has proved too low.
pub fn goal(thread: Thread, room: Room, squeeze: u32) -> Option<Seq> {
    let taken = room.fixed_tokens + room.summary_tokens() + estimate(&thread.run.message);
    let left = |share: u64| share.saturating_sub(taken) >> squeeze;
    let (half, most) = (left(room.limit() * 5 / 8), left(room.limit() * 7 / 8));

    // The current turn is kept by the step, and earlier ones whole or not at all.
    let (current, earlier): (Vec<_>, Vec<_>) = kept(thread).rev().partition(|it| it.run.seq == thread.run.seq);
    let steps = &current[..current.len() - 1];
    let mut size = 0;
    steps.chunks(1).chain(earlier.chunk_by(|a, b| a.run.seq == b.run.seq)).enumerate().find_map(|(index, unit)| {
        size += unit.iter().map(Piece::tokens).sum::<u64>();
        // The newest step, and the turn before this one, are worth more room.
        let allowed = if index == 0 || index == steps.len() { most } else { half };
        (size > allowed).then(|| unit[0].seq())
    })
}
