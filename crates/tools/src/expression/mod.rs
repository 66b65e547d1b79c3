//! The CEL expressions of a tool's rules. They read `args`, `facts` and `now`.

mod arithmetic;
mod evaluate;
mod library;
mod lint;
mod parsed;
mod reads;
mod rewrite;
mod times;

pub use evaluate::{Evaluator, Inputs, Scope};
pub use parsed::Expression;
pub use reads::Path;
