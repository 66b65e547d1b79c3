pub mod keychain;
mod keys;
mod named;
mod redact;

pub use countersign_credentials::REDACTED;
pub use keys::Keys;
pub use named::{NamedSecrets, secret_variable};
pub use redact::{Redactor, Secrets};
