//! Stories through the workbench, with a real store and real HTTP. Only the model and the shop are scripted.

mod answers;
mod approvals;
mod audit;
mod cases;
mod config;
mod desk;
mod editing;
mod failures;
mod forks;
mod gate;
mod imports;
mod insights;
mod key_files;
mod limits;
mod mcp;
mod memory;
mod messages;
mod pages;
mod rehearsal;
mod search;
mod secrets;
mod settings;
mod summaries;
mod teams;
mod trials;
mod workspace;
