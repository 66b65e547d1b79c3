//! Judges a tool's past calls under its present rules, or under a draft of them. No gated tool runs, and nothing is stored.

mod history;
mod lookups;
mod past;
mod run;

pub use run::Backtests;
