//! Extracts the text of a file, and provides the tool `read_document`.

pub(crate) mod reach;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use countersign_tools::Tool;
use schemars::JsonSchema;
use serde::Deserialize;

use self::reach::Entry;
pub use self::reach::Reach;
use crate::formats::{docx, html, pdf};
use crate::key_files::without_keys;
use crate::limits::{MAX_TEXT_BYTES, fitted, on_own_thread, outlasting, too_large, within};

const TIME_LIMIT: Duration = Duration::from_secs(55);
const MAX_BYTES: usize = 32 << 20;

#[derive(Deserialize, JsonSchema)]
struct Arguments {
    /// A file or folder, by its whole path or its path within a granted folder. "." lists what there is.
    path: String,
}

/// Makes the `read_document` tool. It is free, and can read only the folders in `reach`.
pub fn read_document(reach: Reach) -> Tool {
    let description = "Read the text of a PDF, Word (DOCX), HTML, Markdown, text or CSV file, or list a folder. \
        Only files that the user attached and folders that they granted can be reached.";
    let tool = Tool::function("read_document", description, move |Arguments { path }, _| {
        let (reach, deadline) = (reach.clone(), Instant::now() + TIME_LIMIT);
        within(TIME_LIMIT, on_own_thread(move || read(&reach, Path::new(&path), deadline).map(fitted)))
    });
    Tool { untrusted: true, ..outlasting(TIME_LIMIT, tool).free() }
}

fn read(reach: &Reach, path: &Path, deadline: Instant) -> Result<String, String> {
    match reach.open(path)? {
        Entry::Listing(listing) => Ok(listing),
        Entry::Granted(bytes) => parse(path, &bytes, deadline).map(|it| without_keys(&it.text)),
        Entry::Attached(bytes) => parse(path, &bytes, deadline).map(|it| it.text),
    }
}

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
    Flowing,
}

/// Returns the whole text of a file in any format that `read_document` reads. A text that is too long is refused, not
/// cut.
pub async fn document(name: &str, bytes: Vec<u8>) -> Result<Document, String> {
    if bytes.len() > MAX_BYTES {
        return Err(too_large(MAX_BYTES));
    } else if bytes.starts_with(br"{\rtf") {
        return Err("It is RTF. Save it as DOCX, PDF or text.".into());
    }
    let (name, deadline) = (PathBuf::from(name), Instant::now() + TIME_LIMIT);
    let document = within(TIME_LIMIT, on_own_thread(move || parse(&name, &bytes, deadline))).await?;
    if document.text.len() > MAX_TEXT_BYTES {
        Err("It has about 8 MiB of text or more. Split it.".into())
    } else {
        Ok(document)
    }
}

fn parse(name: &Path, bytes: &[u8], deadline: Instant) -> Result<Document, String> {
    let (text, layout) = match name.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        _ if bytes.is_empty() => return Err("The file is empty.".into()),
        _ if bytes.starts_with(docx::OLD_SIGNATURE) => return Err(
            "It is locked with a password, or in an old Office format. Save it as DOCX, PDF or CSV, with no password."
                .into(),
        ),
        extension if extension == "pdf" || bytes.starts_with(pdf::SIGNATURE) => {
            (pdf::text(bytes, deadline)?, Layout::Pages)
        }
        "docx" => (docx::text(bytes)?, Layout::Flowing),
        "html" | "htm" | "xhtml" => (html::whole(&text(bytes)?)?, Layout::Flowing),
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
