//! When to summarize, and up to where.

use countersign_types::{Author, Seq};

use super::{Piece, estimate, pieces, preface};
use crate::fold::{Turn, checkpoint};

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

    /// What a summary is asked to stay within.
    pub fn summary_tokens(&self) -> u64 {
        (self.window / 10).min(2000)
    }
}

/// The size of the next request: what the provider counted last, plus an estimate of what is new.
pub fn used_tokens(turns: &[Turn], reader: &Author, fixed_tokens: u64, window: Option<u64>) -> u64 {
    let (since, through) = checkpoint(turns).map_or((0, 0), |it| (it.seq, it.through));
    let mut new = 0;
    for piece in pieces(turns).rev() {
        let counted =
            piece.step.filter(|step| step.request > since && step.author == *reader).and_then(|step| step.reply());
        // A server that has cut the prompt counts only what it kept.
        if let Some(usage) = counted.filter(|reply| !reply.has_cut_prompt()).and_then(|reply| reply.usage) {
            return new
                + usage.input_tokens
                + usage.output_tokens.saturating_sub(usage.reasoning_tokens)
                + piece.result_tokens();
        }
        if is_kept(&piece, turns, through) {
            new += piece.tokens();
        } else if piece.step.is_none() {
            break;
        }
    }
    new + fixed_tokens + preface(turns, window).map_or(0, |it| estimate(&it))
}

/// The goal of a summary that is asked for by hand.
pub fn all_but_the_last_turn(turns: &[Turn]) -> Option<Seq> {
    let last = pieces(turns.split_last()?.1).next_back()?.seq();
    checkpoint(turns).is_none_or(|it| it.through < last).then_some(last)
}

/// Whether it is still sent word for word.
pub fn is_kept(piece: &Piece, turns: &[Turn], through: Seq) -> bool {
    piece.seq() > through || (piece.step.is_none() && piece.turn.keeps_message(turns, through))
}

/// Up to where a summary should cover, so that it leaves the context about half full. `None` if it would gain nothing.
///
/// `squeeze` counts overflows in a row. Each halves what is kept, since the estimate has proved too low.
pub fn goal(turns: &[Turn], room: Room, squeeze: u32) -> Option<Seq> {
    let (current, earlier) = turns.split_last()?;
    let through = checkpoint(turns).map_or(0, |it| it.through);
    let open = |turn| pieces(std::slice::from_ref(turn)).filter(move |piece| is_kept(piece, turns, through));
    let taken = room.fixed_tokens + room.summary_tokens() + estimate(&current.message);
    let left = |share: u64| share.saturating_sub(taken) >> squeeze;
    let (half, most) = (left(room.limit() * 5 / 8), left(room.limit() * 7 / 8));

    // The current turn is kept by the step, and earlier ones whole or not at all.
    let steps = open(current).rev().filter(|it| it.step.is_some()).map(|it| (it.seq(), it.tokens()));
    let whole = |turn| Some((open(turn).next_back()?.seq(), open(turn).map(|it| it.tokens()).sum()));
    let steps: Vec<_> = steps.collect();
    let mut kept = 0;
    steps.iter().copied().chain(earlier.iter().rev().map_while(whole)).enumerate().find_map(
        |(index, (last, tokens))| {
            kept += tokens;
            // The newest step, and the turn before this one, are worth more room.
            let allowed = if index == 0 || index == steps.len() { most } else { half };
            (kept > allowed).then_some(last)
        },
    )
}
