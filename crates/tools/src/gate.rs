//! Turns a verdict into permission to run a call, after the verdict has been stored.

use countersign_types::{Result, Warrant};

use crate::{Cleared, Evidence, Screened, Verdict, judge};

impl Screened {
    /// Judges the call, and has `record` store the verdict. Call it in the transaction that read `evidence`.
    pub fn clear(
        self,
        evidence: &Evidence,
        record: impl FnOnce(&Self, &Verdict) -> Result<()>,
    ) -> Result<Option<Cleared>> {
        let verdict = judge(&self, evidence);
        record(&self, &verdict)?;
        Ok(match verdict {
            // A call that a person approved is treated as gated, even if its tool is free.
            Verdict::Start(warrant) => Some(Cleared { call: self.call, gated: warrant != Warrant::Free }),
            Verdict::Ask(_) | Verdict::Refuse(_) | Verdict::ScreenAgain => None,
        })
    }
}
