//! Files that are saved for the user.

use std::io::{self, BufWriter, Write};

use countersign_files::{Home, NewFile, file_error};
use countersign_protocol::Exported;
use countersign_types::{Error, Result};

/// Makes a new file in the user's downloads folder, or else in the home. `fill` returns how many entries it wrote.
pub fn save_download(
    home: &Home,
    stem: &str,
    suffix: &str,
    fill: impl FnOnce(&mut dyn Write, &dyn Fn(io::Error) -> Error) -> Result<u64>,
) -> Result<Exported> {
    let folder = dirs::download_dir().filter(|it| it.is_dir()).unwrap_or_else(|| home.folder().into());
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
