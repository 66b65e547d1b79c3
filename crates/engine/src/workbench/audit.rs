use std::io::Write;

use countersign_types::view::{AuditCheck, AuditFilter, AuditFormat, AuditPage, Exported};
use countersign_types::{ErrorCode, Result};

use super::Workbench;
use crate::audit;

impl Workbench {
    /// The newest entries that pass `filter`, or those before the entry numbered `before`.
    pub fn audit(&self, filter: &AuditFilter, before: Option<i64>) -> Result<AuditPage> {
        self.read(|tx| audit::page(tx, filter, before))
    }

    /// Checks the hash chain and, if one is given, that a hash kept elsewhere is part of it.
    pub fn verify_audit(&self, kept: Option<&str>) -> Result<AuditCheck> {
        self.read(|tx| audit::verify(tx, kept))
    }

    pub fn write_audit(&self, filter: &AuditFilter, format: AuditFormat, out: &mut dyn Write) -> Result<u64> {
        let failed = |error| ErrorCode::Storage.because(format!("The export could not be written: {error}."));
        self.read(|tx| audit::export(tx, filter, format, out, &failed))
    }

    /// Saves an export under a new name, in the user's downloads folder or else in the home.
    pub fn save_audit(&self, filter: &AuditFilter, format: AuditFormat) -> Result<Exported> {
        let stem = jiff::Timestamp::now().strftime("countersign-audit-%Y-%m-%d").to_string();
        let suffix = if format == AuditFormat::Csv { ".csv" } else { ".jsonl" };
        self.save_download(&stem, suffix, |file, failed| {
            self.read(|tx| audit::export(tx, filter, format, file, failed))
        })
    }
}
