//! Takes the place of `readers` in a build without that feature. Plain text and CSV can still be read.

use std::time::Instant;

use url::Url;

pub fn docx_text(_: &[u8]) -> Result<String, String> {
    not_built("Word")
}

pub fn html_article(_: &str, _: &Url) -> Result<String, String> {
    not_built("HTML")
}

pub fn html_text(_: &str) -> Result<String, String> {
    not_built("HTML")
}

pub fn pdf_text(_: &[u8], _: Instant) -> Result<String, String> {
    not_built("PDF")
}

fn not_built(format: &str) -> Result<String, String> {
    Err(format!("{format} cannot be read, since this program was built without the feature \"documents\"."))
}
