//! Documents as text. All of this blocks, and a parser may panic: see [`crate::limits::on_own_thread`].

pub mod docx;
pub mod html;
pub mod pdf;
mod pdf_bounds;
