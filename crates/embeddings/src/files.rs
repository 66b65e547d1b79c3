//! Downloads the model's files. They are pinned to one revision, and each is checked against a known hash.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use countersign_files::NewFile;
use countersign_types::{Error, ErrorCode, Result, with_causes};
use reqwest::Client;
use sha2::{Digest, Sha256};

pub const MODEL_NAME: &str = "all-MiniLM-L6-v2";
pub const MODEL_BYTES: u64 = CONFIG.bytes + TOKENIZER.bytes + WEIGHTS.bytes;

const HUB: &str = "https://huggingface.co";
const REVISION: &str = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41";
const MAX_SILENCE: Duration = Duration::from_secs(120);

pub(crate) struct ModelFile {
    name: &'static str,
    bytes: u64,
    sha256: &'static str,
}

pub(crate) const CONFIG: ModelFile = ModelFile {
    name: "config.json",
    bytes: 612,
    sha256: "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
};
pub(crate) const TOKENIZER: ModelFile = ModelFile {
    name: "tokenizer.json",
    bytes: 466_247,
    sha256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
};
pub(crate) const WEIGHTS: ModelFile = ModelFile {
    name: "model.safetensors",
    bytes: 90_868_376,
    sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
};
const ALL: [&ModelFile; 3] = [&CONFIG, &TOKENIZER, &WEIGHTS];

#[derive(Clone)]
pub struct ModelFiles {
    folder: PathBuf,
    hub: String,
}

impl ModelFiles {
    /// Locates the model's folder under `models`. `HF_ENDPOINT` names a mirror, as it does for Hugging Face's own
    /// clients.
    pub fn under(models: &Path) -> Self {
        let hub = std::env::var("HF_ENDPOINT").ok().filter(|it| !it.trim().is_empty());
        Self { folder: models.join(MODEL_NAME), hub: hub.as_deref().unwrap_or(HUB).trim().trim_end_matches('/').into() }
    }

    pub fn host(&self) -> String {
        reqwest::Url::parse(&self.hub).ok().and_then(|url| url.host_str().map(String::from)).unwrap_or_default()
    }

    pub fn are_present(&self) -> bool {
        ALL.iter().all(|file| self.path(file).metadata().is_ok_and(|it| it.len() == file.bytes))
    }

    /// Downloads each file that is missing or has the wrong hash. `progress` gets the bytes so far, out of
    /// [`MODEL_BYTES`].
    pub async fn download(&self, progress: impl Fn(u64)) -> Result<()> {
        if !cfg!(feature = "model") {
            return Err(not_built());
        }
        fs::create_dir_all(&self.folder).map_err(|it| self.unwritable(it))?;
        let mut done = 0;
        for file in ALL {
            if !has_hash(&self.path(file), file.sha256) {
                self.fetch(file, |bytes| progress(done + bytes)).await?;
            }
            done += file.bytes;
        }
        Ok(())
    }

    pub fn remove(&self) -> Result<()> {
        match fs::remove_dir_all(&self.folder) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(self.unwritable(error)),
            _ => Ok(()),
        }
    }

    pub(crate) fn path(&self, file: &ModelFile) -> PathBuf {
        self.folder.join(file.name)
    }

    async fn fetch(&self, file: &ModelFile, progress: impl Fn(u64)) -> Result<()> {
        let failed = |why: &str| {
            ErrorCode::Unreachable.because(format!("{MODEL_NAME} could not be downloaded from {}: {why}.", self.host()))
        };
        let broken = |error: reqwest::Error| match error {
            _ if error.is_builder() => {
                ErrorCode::Usage.because("HF_ENDPOINT must be a URL that starts with https:// or http://.")
            }
            _ if error.is_body() || error.is_decode() => failed("the connection broke off"),
            _ => failed(&with_causes(&error.without_url())),
        };
        let unwritable = |error| self.unwritable(error);

        let draft = NewFile::in_folder(&self.folder).map_err(unwritable)?;
        let url = format!("{}/sentence-transformers/{MODEL_NAME}/resolve/{REVISION}/{}", self.hub, file.name);
        let client =
            Client::builder().connect_timeout(MAX_SILENCE).read_timeout(MAX_SILENCE).build().map_err(broken)?;
        let mut response = client.get(url).send().await.and_then(|it| it.error_for_status()).map_err(broken)?;
        let (mut bytes, mut hash) = (0, Sha256::new());
        while bytes <= file.bytes
            && let Some(chunk) = response.chunk().await.map_err(broken)?
        {
            draft.file().write_all(&chunk).map_err(unwritable)?;
            hash.update(&chunk);
            bytes += chunk.len() as u64;
            progress(bytes.min(file.bytes));
        }
        if hex::encode(hash.finalize()) != file.sha256 {
            return Err(failed(&format!("{} is not the file that was expected", file.name)));
        }
        draft.save_over(&self.path(file)).map_err(unwritable)
    }

    fn unwritable(&self, error: io::Error) -> Error {
        ErrorCode::Storage.because(format!("Cannot write to {}: {error}.", self.folder.display()))
    }
}

fn has_hash(path: &Path, expected: &str) -> bool {
    let mut hash = Sha256::new();
    File::open(path).and_then(|mut file| io::copy(&mut file, &mut hash)).is_ok()
        && hex::encode(hash.finalize()) == expected
}

pub(crate) fn not_built() -> Error {
    ErrorCode::Usage
        .because("This program was built without the feature \"embeddings\", so it cannot search by meaning.")
}
