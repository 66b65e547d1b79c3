//! Files that come into a session with a message.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use countersign_config::{Agent, Config};
use countersign_files::{Home, NewFile, file_error, private_folder};
use countersign_protocol::Attachment;
use countersign_types::{ErrorCode, Result, SessionId};

pub const MAX_ATTACHMENT_BYTES: usize = 50 << 20;
const MAX_ATTACHMENTS: usize = 20;

/// Copies files to where the session's `read_document` finds them.
pub fn attach(
    home: &Home,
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
    let mut attached = Attached::to(home.attachments(session));
    files.iter().try_for_each(|(name, bytes)| attached.add(name, bytes))?;
    Ok(attached)
}

/// The files of a message that is not stored yet. Dropping this removes the new files, unless `keep` was called.
pub struct Attached {
    pub names: Vec<String>,
    folder: PathBuf,
    new: Vec<PathBuf>,
}

impl Attached {
    pub fn to(folder: PathBuf) -> Self {
        Self { names: vec![], folder, new: vec![] }
    }

    /// Stores a file. If a different file has its name, this one gets a number, since a message may refer to the other.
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
        // This removes the folder only if it is empty.
        let _ = fs::remove_dir(&self.folder);
    }
}

/// Decodes an attachment, and returns a safe name for it and its content.
pub fn unpack(file: &Attachment) -> Result<(String, Vec<u8>)> {
    let name = plain_name(&file.name);
    if file.base64.len() / 4 * 3 > MAX_ATTACHMENT_BYTES + 2 {
        return Err(
            ErrorCode::Usage.because(format!("{name} is over the limit of {} MiB.", MAX_ATTACHMENT_BYTES >> 20))
        );
    }
    let broken = |_| ErrorCode::Usage.because(format!("{name} did not arrive whole."));
    BASE64_STANDARD.decode(&file.base64).map_err(broken).map(|bytes| (name, bytes))
}

/// Makes a file name that stays inside its folder on any system, and keeps its extension.
fn plain_name(name: &str) -> String {
    let last = name
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or_default()
        .replace(|it: char| it.is_control() || r#"<>:"|?*"#.contains(it), "_");
    let last = last[last.ceil_char_boundary(last.len().saturating_sub(200))..].trim_matches([' ', '.']);
    if last.is_empty() { "file".into() } else { last.into() }
}
