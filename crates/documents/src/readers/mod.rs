//! The readers that need large libraries.

mod docx;
mod html;
mod pdf;
mod pdf_bounds;

pub use docx::text as docx_text;
pub use html::{article as html_article, whole as html_text};
pub use pdf::text as pdf_text;
