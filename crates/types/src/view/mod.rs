//! What front ends send and are shown. Nothing here is stored.

mod audit;
mod call;
mod catalog;
mod context;
mod draft;
mod insights;
mod memory;
mod search;
mod session;
mod settings;
mod team;
mod trace;
mod trial;
mod upkeep;

pub use audit::*;
pub use call::*;
pub use catalog::*;
pub use context::*;
pub use draft::*;
pub use insights::*;
pub use memory::*;
pub use search::*;
pub use session::*;
pub use settings::*;
pub use team::*;
pub use trace::*;
pub use trial::*;
pub use upkeep::*;
