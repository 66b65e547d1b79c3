//! Extracts the text of a PDF, page by page.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use pdf_extract::{Document, LoadOptions, PlainTextOutput, output_doc_page};

use super::pdf_bounds;
use crate::limits::MAX_TEXT_BYTES;

const MAX_PAGES: usize = 2000;
const DAMAGED: &str = "The PDF is damaged, and cannot be read.";
const LOCKED: &str = "The PDF is locked with a password. Save a copy without one.";

/// Returns the text with a marker before each page. An unreadable page is marked, and the others are kept. It gives up
/// at `deadline`, when the caller has stopped waiting.
pub fn text(bytes: &[u8], deadline: Instant) -> Result<String, String> {
    let document = load(bytes)?;
    let pages = document.get_pages();
    if pages.len() > MAX_PAGES {
        return Err(format!("The PDF has more than {MAX_PAGES} pages. Split it."));
    }
    let (mut text, mut has_text, mut is_damaged) = (String::new(), false, pages.is_empty());
    for (number, id) in pages {
        if Instant::now() > deadline {
            return Err("The PDF takes too long to read. Split it.".into());
        }
        let page = pdf_bounds::is_page_bounded(&document, id).then(|| page_text(&document, number)).flatten();
        let page = page.as_deref().map(str::trim);
        has_text |= page.is_some_and(|it| !it.is_empty());
        is_damaged |= page.is_none();
        text += &match page {
            Some("") => format!("[Page {number} has no text. It may be a scan or a picture.]\n\n"),
            Some(page) => format!("[Page {number}]\n{page}\n\n"),
            None => format!("[Page {number} cannot be read.]\n\n"),
        };
        if text.len() > MAX_TEXT_BYTES {
            break;
        }
    }
    match (has_text, is_damaged) {
        (true, _) => Ok(text.trim_end().into()),
        (false, true) => Err("The PDF is damaged, or made in a way that cannot be read.".into()),
        (false, false) => {
            Err("The PDF has no text. It may be a scan, which needs text recognition (OCR) first.".into())
        }
    }
}

fn load(bytes: &[u8]) -> Result<Document, String> {
    let options = LoadOptions { filter: Some(pdf_bounds::without_huge_object_streams), ..Default::default() };
    let mut document = Document::load_mem_with_options(bytes, options).map_err(|error| match error {
        pdf_extract::Error::Decryption(_) | pdf_extract::Error::InvalidPassword => LOCKED,
        _ => DAMAGED,
    })?;
    // Loading has already tried the empty password, which opens a file that only restricts printing or editing.
    if document.is_encrypted() {
        return Err(LOCKED.into());
    }
    pdf_bounds::bound_streams(&mut document)?;
    Ok(document)
}

/// Extracts one page. We catch panics, because the library panics on much unexpected input.
fn page_text(document: &Document, number: u32) -> Option<String> {
    let mut text = String::new();
    let read =
        catch_unwind(AssertUnwindSafe(|| output_doc_page(document, &mut PlainTextOutput::new(&mut text), number)));
    read.ok()?.ok().map(|()| text)
}
