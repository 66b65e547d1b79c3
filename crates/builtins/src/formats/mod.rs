//! Extracts text from documents. These functions block and may panic, so run them with
//! [`crate::limits::on_own_thread`].

pub mod docx;
pub mod html;
pub mod pdf;
mod pdf_bounds;
