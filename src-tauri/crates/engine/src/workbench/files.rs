//! Files that come into a session, and files that are saved for the user.

use std::io::{self, BufWriter, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use countersign_store::{file_error, private_file};
use countersign_types::view::{Attachment, Exported};
use countersign_types::{Error, ErrorCode, Result, SessionId};

use super::Workbench;
use crate::config::{Agent, Config};

pub const MAX_ATTACHMENT_BYTES: usize = 50 << 20;
const MAX_ATTACHMENTS: usize = 20;

impl Workbench {
    /// Copies files to where the session's `read_document` finds them, and returns the names that they got.
    pub(super) fn attach(
        &self,
        session: &SessionId,
        config: &Config,
        agent: &Agent,
        files: &[Attachment],
    ) -> Result<Vec<String>> {
        let refuse = |why: String| ErrorCode::Usage.because(why);
        if !files.is_empty() && !config.takes_files(agent) {
            return Err(refuse(format!("{} cannot read files. Give it the tool read_document first.", agent.name)));
        } else if files.len() > MAX_ATTACHMENTS {
            return Err(refuse(format!("A message can have up to {MAX_ATTACHMENTS} files.")));
        }
        let files = files.iter().map(unpack).collect::<Result<Vec<_>>>()?;
        let folder = self.context.home.attachments(session);
        let keep = |(name, bytes): (String, Vec<u8>)| {
            std::fs::create_dir_all(&folder).map_err(|it| file_error(&folder, it))?;
            // An earlier message may speak of another file of this name.
            let mut names = std::iter::once(name.clone()).chain((2..).map(|number| format!("{number} {name}")));
            let name =
                names.find(|it| std::fs::read(folder.join(it)).ok().is_none_or(|old| old == bytes)).unwrap_or_default();
            let path = folder.join(&name);
            private_file(&path)?.write_all(&bytes).map(|()| name).map_err(|it| file_error(&path, it))
        };
        files.into_iter().map(keep).collect()
    }

    /// Makes a new file in the user's downloads folder, or else in the home. `fill` returns how many entries it wrote.
    pub(super) fn save_download(
        &self,
        stem: &str,
        suffix: &str,
        fill: impl FnOnce(&mut dyn Write, &dyn Fn(io::Error) -> Error) -> Result<u64>,
    ) -> Result<Exported> {
        let folder = dirs::download_dir().filter(|it| it.is_dir()).unwrap_or_else(|| self.context.home.folder().into());
        let failed = |error| file_error(&folder, error);
        let file = tempfile::Builder::new()
            .prefix(&format!("{stem}-"))
            .suffix(suffix)
            .rand_bytes(4)
            .tempfile_in(&folder)
            .map_err(failed)?;
        let mut writer = BufWriter::new(file.as_file());
        let entries = fill(&mut writer, &failed)?;
        writer.into_inner().map_err(|it| failed(it.into_error()))?;
        let (_, path) = file.keep().map_err(|it| failed(it.error))?;
        Ok(Exported { path: path.display().to_string(), entries })
    }
}

/// A file's name and content.
pub(super) fn unpack(file: &Attachment) -> Result<(String, Vec<u8>)> {
    let name = plain_name(&file.name);
    if file.base64.len() / 4 * 3 > MAX_ATTACHMENT_BYTES + 2 {
        return Err(
            ErrorCode::Usage.because(format!("{name} is over the limit of {} MiB.", MAX_ATTACHMENT_BYTES >> 20))
        );
    }
    let broken = |_| ErrorCode::Usage.because(format!("{name} did not arrive whole."));
    BASE64_STANDARD.decode(&file.base64).map_err(broken).map(|bytes| (name, bytes))
}

/// A name that stays inside its folder on any system, and keeps its ending.
fn plain_name(name: &str) -> String {
    let last = name
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or_default()
        .replace(|it: char| it.is_control() || r#"<>:"|?*"#.contains(it), "_");
    let last = last[last.ceil_char_boundary(last.len().saturating_sub(200))..].trim_matches([' ', '.']);
    if last.is_empty() { "file".into() } else { last.into() }
}
