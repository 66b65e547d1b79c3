//! The first run: a small shop, and a stand-in for a model that plays scenes in it.

mod coding_team;
pub mod rehearsal;
mod scenes;
mod shop;
mod starters;

use countersign_types::ToolKind;

pub use coding_team::coding_team;
pub use scenes::{SCENES, scene};
pub use shop::Shop;
pub use starters::{starters, usual_model};

use crate::config::Agent;

pub const REHEARSAL_MODEL: &str = "scenes";

/// Scenes ask for made-up refunds, so they must never reach a tool that replaces the shop's.
pub fn plays_scenes(agent: &Agent) -> bool {
    let is_shops = |name| agent.tools.get(name).is_some_and(|tool| tool.executor.kind() == ToolKind::Function);
    is_shops("lookup_order") && is_shops("process_refund") && agent.tools.get(scenes::INVENTED_TOOL).is_none()
}
