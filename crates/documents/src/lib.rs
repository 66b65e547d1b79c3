//! Turns PDF, Word, HTML and text files into text.
//!
//! Each function blocks, and a parser may panic on a damaged file, so call them on a thread of their own.

mod document;
mod limits;
#[cfg_attr(not(feature = "readers"), path = "no_readers.rs")]
mod readers;

pub use document::{Document, Layout, PDF_SIGNATURE, pages, parse};
pub use limits::{MAX_TEXT_BYTES, read_at_most, too_large};
pub use readers::{html_article, pdf_text};
