//! What front ends send and are shown, and the macro that makes a table of methods. Nothing here is stored.

mod answer;
mod approval;
mod audit;
mod call;
mod catalog;
mod context;
mod insights;
mod memory;
pub mod methods;
mod page;
mod session;
mod settings;
mod trace;
mod trial;
mod turn;
mod typescript;
mod update;
mod upkeep;

pub use answer::*;
pub use approval::*;
pub use audit::*;
pub use call::*;
pub use catalog::*;
pub use context::*;
pub use insights::*;
pub use memory::*;
pub use methods::Request;
pub use page::*;
pub use session::*;
pub use settings::*;
pub use trace::*;
pub use trial::*;
pub use turn::*;
pub use typescript::Client;
pub use update::*;
pub use upkeep::*;
