//! The event log and the agents' memory, in SQLite. It keeps what it is given, and knows nothing of what an event means.

mod audit;
mod context_windows;
mod copies;
mod error;
mod events;
mod facts;
mod gate;
mod index;
mod limits;
mod memory;
mod open;
mod past_calls;
mod queue;
mod request;
mod search;
mod sent_calls;
mod sessions;
mod transactions;
mod tx;
mod vectors;
mod words;

pub use audit::{StoredAuditEntry, entry_hash};
pub use context_windows::KnownContextWindow;
pub use copies::{loss, snapshot};
pub use error::database_error;
pub use index::{CallRow, SpendRow};
pub use limits::{LimitId, StoredTerm, StoredTotal};
pub use open::{NEWEST_FORMAT, create};
pub use past_calls::PastCall;
pub use request::{RequestDelta, StoredRequest};
pub use sent_calls::{LedgerEntry, LedgerQuery, SentCall};
pub use transactions::{Durability, Store};
pub use tx::Tx;
use tx::{id_column, json_column, to_json};
