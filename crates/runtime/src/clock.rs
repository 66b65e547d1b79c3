//! Reads the system clock.

use countersign_types::Millis;

pub fn now() -> Millis {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as Millis)
}
