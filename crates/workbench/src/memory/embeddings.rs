//! Downloads and loads the embedding model, and computes the embeddings of new entries.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use countersign_embeddings::{Embedder, MODEL_BYTES, MODEL_NAME, ModelFiles, Vector};
use countersign_files::Home;
use countersign_protocol::{EmbeddingModel, EmbeddingModelState, Update};
use countersign_runtime::Database;
use countersign_store::Durability;
use countersign_types::{ErrorCode, Result};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

/// The model takes 90 MB of memory, so it is unloaded when it has not been used for this long.
const KEPT_LOADED: Duration = Duration::from_secs(120);
const BATCH: u32 = 8;
const PROGRESS_BYTES: u64 = 1 << 20;

pub struct Embeddings {
    database: Database,
    /// Indexing stops when this is cancelled.
    closing: CancellationToken,
    files: ModelFiles,
    loaded: Mutex<Weak<Embedder>>,
    /// The state that the files on disk cannot show, which is a download under way or a failure.
    transient_state: Mutex<Option<EmbeddingModelState>>,
    downloading: tokio::sync::Mutex<()>,
    cancel: Mutex<CancellationToken>,
    has_new_entries: AtomicBool,
}

impl Embeddings {
    pub fn new(home: &Home, database: Database, closing: CancellationToken) -> Self {
        Self {
            database,
            closing,
            files: ModelFiles::under(&home.models()),
            loaded: Mutex::default(),
            transient_state: Mutex::default(),
            downloading: tokio::sync::Mutex::default(),
            cancel: Mutex::default(),
            has_new_entries: true.into(),
        }
    }

    pub fn model(&self) -> EmbeddingModel {
        let on_disk =
            || if self.files.are_present() { EmbeddingModelState::Ready } else { EmbeddingModelState::Missing };
        let state = self.transient_state.lock().clone().unwrap_or_else(on_disk);
        EmbeddingModel { name: MODEL_NAME.into(), host: self.files.host(), bytes: MODEL_BYTES, state }
    }

    pub fn is_ready(&self) -> bool {
        self.model().state == EmbeddingModelState::Ready
    }

    /// Downloads the model. Being cancelled by [`Self::remove`] is not an error.
    pub async fn download(&self) -> Result<()> {
        let cancel = self.cancel.lock().clone();
        let _turn = self.downloading.lock().await;
        let tell = |state: Option<EmbeddingModelState>| {
            if std::mem::replace(&mut *self.transient_state.lock(), state.clone()) != state {
                self.database.updates().send(Update::Memory);
            }
        };
        let progress = |bytes| tell(Some(EmbeddingModelState::Downloading { bytes: bytes - bytes % PROGRESS_BYTES }));
        progress(0);
        let ended = cancel.run_until_cancelled(self.files.download(progress)).await.unwrap_or(Ok(()));
        tell(ended.clone().err().map(|error| EmbeddingModelState::Failed { why: error.message }));
        self.note_new_entries();
        ended
    }

    /// Deletes the model's files. The stored vectors stay, and are used again after another download.
    pub async fn remove(&self) -> Result<()> {
        std::mem::take(&mut *self.cancel.lock()).cancel();
        let _turn = self.downloading.lock().await;
        *self.transient_state.lock() = None;
        self.files.remove()?;
        self.database.updates().send(Update::Memory);
        Ok(())
    }

    /// Notes that there may be entries without a vector.
    pub fn note_new_entries(&self) {
        self.has_new_entries.store(true, Ordering::Relaxed);
    }

    pub fn take_new_entries(&self) -> bool {
        self.has_new_entries.swap(false, Ordering::Relaxed)
    }

    fn embedder(&self) -> Result<Arc<Embedder>> {
        let mut loaded = self.loaded.lock();
        let embedder = loaded.upgrade().map_or_else(|| Embedder::load(&self.files).map(Arc::new), Ok)?;
        *loaded = Arc::downgrade(&embedder);
        let kept = embedder.clone();
        tokio::spawn(async move {
            tokio::time::sleep(KEPT_LOADED).await;
            drop(kept);
        });
        Ok(embedder)
    }

    /// Returns a vector for each text, or `None` if there is no working model. [`Embeddings::model`] then says why.
    pub async fn embed(self: &Arc<Self>, texts: Vec<String>) -> Option<Vec<Vector>> {
        if !self.is_ready() {
            return None;
        }
        let shared = self.clone();
        let embedded = tokio::task::spawn_blocking(move || {
            let embedder = shared.embedder()?;
            texts.iter().map(|text| embedder.embed(text)).collect()
        });
        let crashed =
            |_| Err(ErrorCode::Storage.because(format!("The model {MODEL_NAME} has crashed. Download it again.")));
        let error = match embedded.await.unwrap_or_else(crashed) {
            Ok(vectors) => return Some(vectors),
            Err(error) => error,
        };
        if self.is_ready() {
            *self.transient_state.lock() = Some(EmbeddingModelState::Failed { why: error.message });
            self.database.updates().send(Update::Memory);
        }
        None
    }

    /// Gives vectors to about `most` of the entries that lack one, if the model is there.
    pub async fn index(self: &Arc<Self>, most: u32) -> Result<()> {
        for _ in 0..most.div_ceil(BATCH) {
            let due = self.database.read(|tx| tx.passages_without_vector(BATCH))?;
            if due.is_empty() || self.closing.is_cancelled() {
                break;
            }
            let Some(vectors) = self.embed(due.iter().map(|(_, text)| text.clone()).collect()).await else { break };
            self.database.store().write(Durability::Crash, |tx| {
                due.iter().zip(vectors).try_for_each(|((id, text), vector)| tx.set_vector(*id, text, vector.as_bytes()))
            })?;
            self.database.updates().send(Update::Memory);
        }
        Ok(())
    }
}
