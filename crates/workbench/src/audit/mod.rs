//! The audit log, as it is read, checked and exported.

mod entries;
mod export;

use std::io::Write;

use countersign_files::Home;
use countersign_protocol::{AuditCheck, AuditFilter, AuditFormat, AuditPage, Exported};
use countersign_runtime::calls::Reader;
use countersign_types::{ErrorCode, Result};
pub use entries::{each_entry, verify};

use self::entries::page;
use self::export::export;
use crate::downloads::save_download;

pub struct AuditLog {
    pub reader: Reader,
    pub home: Home,
}

impl AuditLog {
    pub fn page(&self, filter: &AuditFilter, before: Option<i64>) -> Result<AuditPage> {
        self.reader.read(|tx| page(tx, filter, before))
    }

    pub fn verify(&self, kept: Option<&str>) -> Result<AuditCheck> {
        self.reader.read(|tx| verify(tx, kept))
    }

    pub fn write(&self, filter: &AuditFilter, format: AuditFormat, out: &mut dyn Write) -> Result<u64> {
        let failed = |error| ErrorCode::Storage.because(format!("The export could not be written: {error}."));
        self.reader.read(|tx| export(tx, filter, format, out, &failed))
    }

    pub fn save(&self, filter: &AuditFilter, format: AuditFormat) -> Result<Exported> {
        let stem = jiff::Timestamp::now().strftime("countersign-audit-%Y-%m-%d").to_string();
        let suffix = if format == AuditFormat::Csv { ".csv" } else { ".jsonl" };
        save_download(&self.home, &stem, suffix, |file, failed| {
            self.reader.read(|tx| export(tx, filter, format, file, failed))
        })
    }
}
