//! Chooses the reader for a file.

use std::path::Path;
use std::time::Instant;

use crate::readers::{docx_text, html_text, pdf_text};

pub const PDF_SIGNATURE: &[u8] = b"%PDF-";
/// An encrypted Word document, or one from before 2007, starts with these bytes.
const OLD_OFFICE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

pub struct Document {
    pub text: String,
    pub layout: Layout,
}

/// The layout decides how we refer to a position in a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The text has page markers, which [`crate::pages`] reads.
    Pages,
    Lines,
    /// The text has lines, and the first line names the columns.
    Table,
    /// The text was converted, so its line numbers do not match the file's.
    Converted,
}

/// Reads a file in the format that its name or its first bytes indicate.
pub fn parse(name: &Path, bytes: &[u8], deadline: Instant) -> Result<Document, String> {
    let (text, layout) = match name.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        _ if bytes.is_empty() => return Err("The file is empty.".into()),
        _ if bytes.starts_with(OLD_OFFICE_SIGNATURE) => return Err(
            "It is locked with a password, or in an old Office format. Save it as DOCX, PDF or CSV, with no password."
                .into(),
        ),
        extension if extension == "pdf" || bytes.starts_with(PDF_SIGNATURE) => {
            (pdf_text(bytes, deadline)?, Layout::Pages)
        }
        "docx" => (docx_text(bytes)?, Layout::Converted),
        "html" | "htm" | "xhtml" => (html_text(&text(bytes)?)?, Layout::Converted),
        "csv" | "tsv" => (text(bytes)?, Layout::Table),
        _ => (text(bytes)?, Layout::Lines),
    };
    Ok(Document { text, layout })
}

fn text(bytes: &[u8]) -> Result<String, String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, ..) if text.contains('\0') => {
            Err("It is not a PDF, DOCX, HTML or text file, and only those can be read.".into())
        }
        (_, _, true) => Err("It is not UTF-8 text. Save it as UTF-8; a spreadsheet calls that \"CSV UTF-8\".".into()),
        (text, ..) => Ok(text.into()),
    }
}

/// Splits the text of a PDF into the pages that have any text, each with its number.
pub fn pages(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (mut rest, mut number) = (text, 0);
    let page = move || {
        number += 1;
        let next = rest.find(&format!("\n\n[Page {}", number + 1)).unwrap_or(rest.len());
        let page = Some(&rest[..next]).filter(|it| !it.is_empty())?;
        rest = rest[next..].trim_start();
        Some(page.strip_prefix(&format!("[Page {number}]\n")).map(|it| (number, it)))
    };
    std::iter::from_fn(page).flatten()
}
