//! Identifiers, sequence numbers and times.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

/// An event's place in the log of the whole home.
pub type Seq = i64;

/// A turn's place in its session, from 1.
pub type TurnNumber = u32;

/// Milliseconds since the Unix epoch.
pub type Millis = i64;

macro_rules! random_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
        pub struct $name(String);

        impl $name {
            pub fn random() -> Self {
                let (high, low) = Uuid::new_v4().as_u64_pair();
                Self(format!("{:016x}", high ^ low))
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl<T: AsRef<str> + ?Sized> From<&T> for $name {
            fn from(text: &T) -> Self {
                Self(text.as_ref().to_owned())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

random_id!(SessionId);
random_id!(
    /// One agent's thread of work in a session.
    RunId
);
random_id!(
    /// Countersign's own id for a call, which is independent of the provider's id.
    CallId
);
