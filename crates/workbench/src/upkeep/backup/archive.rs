//! A backup's file: a zip with a manifest, and the home's files under `home/`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use countersign_files::{file_error, private_file, private_folder};
use countersign_protocol::Backup;
use countersign_types::{Error, ErrorCode, Millis, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::contents::is_safe_data_path;
use super::folders::sync_folder;

const FORMAT: u64 = 1;
const MANIFEST: &str = "countersign-backup.json";
const MAX_MANIFEST_BYTES: u64 = 64 << 20;
const MAX_ITEMS: usize = 200_000;
const MAX_BYTES: u64 = 64 << 30;

#[derive(Default, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u64,
    pub version: String,
    pub made_at: Millis,
    pub sessions: u32,
    /// The identity of the backup's database. Earlier backups have none.
    pub database: Option<String>,
    pub folders: Vec<String>,
    pub files: Vec<ArchivedFile>,
    pub left_out: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct ArchivedFile {
    name: String,
    bytes: u64,
    is_program: bool,
}

impl Manifest {
    pub fn describe(&self, path: &Path) -> Result<Backup> {
        Ok(Backup {
            path: path.display().to_string(),
            made_at: self.made_at,
            version: self.version.clone(),
            sessions: self.sessions,
            files: self.files.len() as u32,
            bytes: path.metadata().map_err(|it| file_error(path, it))?.len(),
            left_out: self.left_out.clone(),
        })
    }
}

fn check_size(items: usize, bytes: u64) -> Result<(), String> {
    let limit = || format!("over the limit of {MAX_ITEMS} files and {} GiB", MAX_BYTES >> 30);
    (items <= MAX_ITEMS && bytes <= MAX_BYTES).then_some(()).ok_or_else(limit)
}

/// Writes the archive, and returns the manifest with each item listed. `path` names `out` in errors.
pub fn write(
    out: &File,
    path: &Path,
    mut manifest: Manifest,
    items: impl Iterator<Item = (String, PathBuf)>,
) -> Result<Manifest> {
    let failed = |error: io::Error| file_error(path, error);
    let options = SimpleFileOptions::default().compression_level(Some(3)).large_file(true).unix_permissions(0o600);
    let (mut zip, mut total) = (ZipWriter::new(BufWriter::new(out)), 0);
    for (name, source) in items {
        if source.is_dir() {
            manifest.folders.push(name);
            continue;
        }
        let file = match File::open(&source) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            file => file.map_err(|it| file_error(&source, it))?,
        };
        let metadata = file.metadata().map_err(|it| file_error(&source, it))?;
        total += metadata.len();
        check_size(manifest.files.len() + manifest.folders.len(), total).map_err(too_large)?;
        zip.start_file(format!("home/{name}"), options).map_err(|it| failed(it.into()))?;
        let bytes = io::copy(&mut file.take(metadata.len()), &mut zip).map_err(failed)?;
        manifest.files.push(ArchivedFile { name, bytes, is_program: countersign_tools::is_executable(&metadata) });
    }
    check_size(manifest.files.len() + manifest.folders.len(), total).map_err(too_large)?;
    manifest.format = FORMAT;
    zip.start_file(MANIFEST, options).map_err(|it| failed(it.into()))?;
    serde_json::to_writer(&mut zip, &manifest).map_err(|it| failed(it.into()))?;
    zip.finish().map_err(|it| failed(it.into()))?.flush().map_err(failed)?;
    Ok(manifest)
}

fn too_large(why: String) -> Error {
    ErrorCode::Limit.because(format!("No backup was made: the home is {why}."))
}

pub struct Archive {
    path: PathBuf,
    zip: ZipArchive<BufReader<File>>,
    pub manifest: Manifest,
}

pub fn refusal(path: &Path, why: impl std::fmt::Display) -> Error {
    ErrorCode::Storage.because(format!("{} {why}. Nothing was changed.", path.display()))
}

pub fn damaged(path: &Path, why: impl std::fmt::Display) -> Error {
    refusal(path, format!("is damaged: {why}"))
}

impl Archive {
    /// Opens a backup and checks its manifest. The files are checked later, as they are unpacked.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.is_file() {
            return Err(ErrorCode::Usage.because(format!("There is no file {}.", path.display())));
        }
        let file = File::open(path).map_err(|it| file_error(path, it))?;
        let mut zip = ZipArchive::new(BufReader::new(file))
            .map_err(|_| refusal(path, "is not a Countersign backup, or has been cut short"))?;
        let entry = zip.by_name(MANIFEST).map_err(|_| refusal(path, "is not a Countersign backup"))?;
        let unreadable = || damaged(path, "its list of files cannot be read");
        let text = io::read_to_string(entry.take(MAX_MANIFEST_BYTES)).map_err(|_| unreadable())?;
        let manifest: Value = serde_json::from_str(&text).map_err(|_| unreadable())?;
        if manifest["format"].as_u64() > Some(FORMAT) {
            return Err(refusal(path, "was made by a newer Countersign. Update this one"));
        }
        let manifest = Manifest::deserialize(manifest).map_err(|_| unreadable())?;

        let bytes = manifest.files.iter().fold(0, |sum, it| it.bytes.saturating_add(sum));
        check_size(manifest.files.len() + manifest.folders.len(), bytes)
            .map_err(|why| refusal(path, format!("is {why}")))?;
        let mut names = manifest.folders.iter().chain(manifest.files.iter().map(|it| &it.name));
        if let Some(name) = names.find(|it| !is_safe_data_path(it)) {
            return Err(refusal(path, format!("names {name:?}, which is no place for a home's data")));
        }
        Ok(Self { path: path.into(), zip, manifest })
    }

    /// Makes only plain files and folders, for their owner alone, and none larger than the manifest says.
    pub fn unpack(&mut self, into: &Path) -> Result<()> {
        let folders: Vec<_> = self.manifest.folders.iter().map(|it| into.join(it)).chain([into.into()]).collect();
        folders.iter().try_for_each(|it| private_folder(it))?;
        let mut buffer = vec![0; 1 << 16];
        for ArchivedFile { name, bytes, is_program } in &self.manifest.files {
            let broken = |how: &str| damaged(&self.path, format!("{name} {how}"));
            let entry = self.zip.by_name(&format!("home/{name}")).map_err(|_| broken("is missing"))?;
            let target = into.join(name);
            if target.exists() || !target.parent().is_some_and(Path::is_dir) {
                return Err(broken("is out of place"));
            }
            // One extra byte is asked for, so that the reader reaches the end and compares the checksum.
            let (mut entry, mut file) = (entry.take(bytes + 1), private_file(&target)?);
            while let length @ 1.. = entry.read(&mut buffer).map_err(|_| broken("is not as it was written"))? {
                file.write_all(&buffer[..length]).map_err(|it| file_error(&target, it))?;
            }
            if entry.limit() != 1 {
                return Err(broken("has the wrong size"));
            }
            if *is_program {
                #[cfg(unix)]
                file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700))
                    .map_err(|it| file_error(&target, it))?;
            }
            file.sync_all().map_err(|it| file_error(&target, it))?;
        }
        folders.iter().for_each(|it| sync_folder(it));
        Ok(())
    }
}
