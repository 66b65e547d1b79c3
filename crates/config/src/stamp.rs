//! Tells that a file has not changed, without reading it.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

#[derive(PartialEq)]
pub struct Stamp {
    bytes: u64,
    /// The time of the file's last change. On Unix this is the ctime, which no program can set back.
    changed: SystemTime,
}

impl Stamp {
    /// Returns `None` if the file is so new that another change could fall in the same tick of its clock.
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            SystemTime::UNIX_EPOCH + Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?)
        };
        #[cfg(not(unix))]
        let changed = file.modified().ok()?;
        let counts_seconds = changed.duration_since(SystemTime::UNIX_EPOCH).ok()?.subsec_nanos() == 0;
        let tick = if counts_seconds { Duration::from_secs(3) } else { Duration::from_millis(20) };
        (changed.elapsed().ok()? > tick).then_some(Self { bytes: file.len(), changed })
    }
}
