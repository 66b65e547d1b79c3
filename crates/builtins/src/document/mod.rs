//! Extracts the text of a file, and provides the tool `read_document`.

pub(crate) mod folders;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use countersign_documents::{Document, MAX_TEXT_BYTES, parse, too_large};
use countersign_tools::Tool;
use countersign_types::ToolKind;
use folders::MAX_BYTES;
use schemars::JsonSchema;
use serde::Deserialize;

use self::folders::Entry;
pub use self::folders::ReadableFolders;
use crate::key_files::without_keys;
use crate::limits::{on_own_thread, truncated, with_timeout_above, within};

const TIME_LIMIT: Duration = Duration::from_secs(55);

#[derive(Deserialize, JsonSchema)]
struct Arguments {
    /// A file or folder, by its whole path or its path within a granted folder. "." lists what there is.
    path: String,
}

/// Makes the `read_document` tool. It is free, and can read only the folders in `reach`.
pub fn read_document(reach: ReadableFolders) -> Tool {
    let description = "Read the text of a PDF, Word (DOCX), HTML, Markdown, text or CSV file, or list a folder. \
        Only files that the user attached and folders that they granted can be reached.";
    let tool = Tool::function("read_document", description, move |Arguments { path }, _| {
        let (reach, deadline) = (reach.clone(), Instant::now() + TIME_LIMIT);
        within(TIME_LIMIT, on_own_thread(move || read(&reach, Path::new(&path), deadline).map(truncated)))
    });
    Tool { untrusted: true, ..with_timeout_above(TIME_LIMIT, tool).free() }
}

pub fn is_read_document(tool: &Tool) -> bool {
    tool.name == "read_document" && tool.executor.kind() == ToolKind::Function
}

fn read(reach: &ReadableFolders, path: &Path, deadline: Instant) -> Result<String, String> {
    match reach.open(path)? {
        Entry::Listing(listing) => Ok(listing),
        Entry::Granted(bytes) => parse(path, &bytes, deadline).map(|it| without_keys(&it.text)),
        Entry::Attached(bytes) => parse(path, &bytes, deadline).map(|it| it.text),
    }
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
