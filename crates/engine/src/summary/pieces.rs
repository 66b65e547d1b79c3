//! The units that a conversation can be cut between, and their size.

use countersign_types::{Seq, ToolSpec};

use crate::fold::{Call, Run, Step};

/// What a provider adds around each message, call and result.
const FRAMING_TOKENS: u64 = 6;

/// A user's message, or a reply with its calls and their results, which are never parted.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub run: &'a Run,
    pub step: Option<&'a Step>,
}

pub fn pieces(run: &Run) -> impl DoubleEndedIterator<Item = Piece<'_>> {
    let steps = run.replies().filter(|step| step.shortfall().is_none());
    [None].into_iter().chain(steps.map(Some)).map(move |step| Piece { run, step })
}

impl Piece<'_> {
    pub fn seq(&self) -> Seq {
        self.step.map_or(self.run.seq, |step| step.request)
    }

    /// As plain text. Call blocks in a request without tools would tempt a call, and break signatures.
    pub fn text(&self) -> String {
        self.text_with(|call| &call.detail)
    }

    pub fn text_with(&self, result: impl Fn(&Call) -> &str) -> String {
        let Some(step) = self.step else { return format!("User: {}\n\n", self.run.message) };
        let said = step
            .reply()
            .map(|reply| reply.text.trim())
            .filter(|it| !it.is_empty())
            .map(|it| format!("Assistant: {it}\n\n"));
        let calls = step.calls.iter().map(|call| {
            format!(
                "Assistant called {} with {}\nResult ({}): {}\n\n",
                call.asked.name,
                call.asked.arguments,
                call.outcome().name(),
                result(call)
            )
        });
        said.into_iter().chain(calls).chain(step.repair().map(|it| format!("{it}\n\n"))).collect()
    }

    pub fn tokens(&self) -> u64 {
        let Some(step) = self.step else { return FRAMING_TOKENS + estimate(&self.run.message) };
        let asked =
            step.calls.iter().map(|call| FRAMING_TOKENS + estimate(&call.asked.name) + estimate(&call.asked.arguments));
        FRAMING_TOKENS
            + step.reply().map_or(0, |reply| estimate(&reply.text))
            + asked.sum::<u64>()
            + self.result_tokens()
    }

    /// What followed the reply.
    pub fn result_tokens(&self) -> u64 {
        let told =
            self.step.iter().flat_map(|step| step.calls.iter().map(|call| call.detail.as_str()).chain(step.repair()));
        told.map(|text| FRAMING_TOKENS + estimate(text)).sum()
    }
}

pub fn tool_tokens(tool: &ToolSpec) -> u64 {
    estimate(&serde_json::json!(tool).to_string())
}

/// Tokens, without a tokenizer. It errs high for prose; an overflow corrects it where it errs low.
pub fn estimate(text: &str) -> u64 {
    text.bytes().map(hundredths).sum::<u64>().div_ceil(100)
}

/// Words join into tokens. Digits and signs hardly do, and other scripts take about a token a character.
pub(super) fn hundredths(byte: u8) -> u64 {
    match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b' ' => 26,
        0..0x80 => 70,
        _ => 36,
    }
}
