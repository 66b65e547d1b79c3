//! Files that come into a session, and files that are saved for the user.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use countersign_files::NewFile;
use countersign_store::file_error;
use countersign_types::view::{Attachment, Exported};
use countersign_types::{Error, ErrorCode, Result, SessionId};

use super::Workbench;
use crate::config::{Agent, Config};
use crate::home::private_folder;

pub const MAX_ATTACHMENT_BYTES: usize = 50 << 20;
const MAX_ATTACHMENTS: usize = 20;

impl Workbench {
    /// Copies files to where the session's `read_document` finds them.
    pub(super) fn attach(
        &self,
        session: &SessionId,
        config: &Config,
        agent: &Agent,
        files: &[Attachment],
    ) -> Result<Attached> {
        let refuse = |why: String| ErrorCode::Usage.because(why);
        if !files.is_empty() && !config.takes_files(agent) {
            return Err(refuse(format!("{} cannot read files. Give it the tool read_document first.", agent.name)));
        } else if files.len() > MAX_ATTACHMENTS {
            return Err(refuse(format!("A message can have up to {MAX_ATTACHMENTS} files.")));
        }
        let files = files.iter().map(unpack).collect::<Result<Vec<_>>>()?;
        let mut attached = Attached::to(self.context.home.attachments(session));
        files.iter().try_for_each(|(name, bytes)| attached.add(name, bytes))?;
        Ok(attached)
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
        let mut draft = NewFile::in_folder(&folder).map_err(failed)?;
        let mut writer = BufWriter::new(draft.file());
        let entries = fill(&mut writer, &failed)?;
        writer.into_inner().map_err(|it| failed(it.into_error()))?;
        let (mut path, mut number) = (folder.join(format!("{stem}{suffix}")), 1);
        while let Err(error) = draft.save_as(&path) {
            if error.kind() != io::ErrorKind::AlreadyExists {
                return Err(failed(error));
            }
            number += 1;
            path = folder.join(format!("{stem}-{number}{suffix}"));
        }
        Ok(Exported { path: path.display().to_string(), entries })
    }
}

/// The files of a message that is not stored yet. Unless they are kept, those that are new are removed again.
pub(super) struct Attached {
    pub names: Vec<String>,
    folder: PathBuf,
    new: Vec<PathBuf>,
}

impl Attached {
    pub fn to(folder: PathBuf) -> Self {
        Self { names: vec![], folder, new: vec![] }
    }

    /// An earlier message may speak of another file of this name, so that one stays and this one gets a number.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let place = self.folder.join(name);
        let failed = |error| file_error(&place, error);
        private_folder(&self.folder)?;
        let mut draft = NewFile::in_folder(&self.folder).map_err(failed)?;
        draft.file().write_all(bytes).map_err(failed)?;
        for number in 1.. {
            let name = if number == 1 { name.into() } else { format!("{number} {name}") };
            let path = self.folder.join(&name);
            match draft.save_as(&path) {
                Ok(()) => self.new.push(path),
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(failed(error)),
                Err(_) if fs::read(&path).is_ok_and(|old| old == bytes) => {}
                Err(_) => continue,
            }
            self.names.push(name);
            break;
        }
        Ok(())
    }

    pub fn keep(mut self) {
        self.new.clear();
    }
}

impl Drop for Attached {
    fn drop(&mut self) {
        for path in &self.new {
            let _ = fs::remove_file(path);
        }
        // This fails unless it is empty.
        let _ = fs::remove_dir(&self.folder);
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
