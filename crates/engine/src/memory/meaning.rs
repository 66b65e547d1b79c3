//! The embedding model in this process: its download, its time in memory, and the entries that it has yet to read.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use countersign_embeddings::{Embedder, MODEL_BYTES, MODEL_NAME, ModelFiles, Vector};
use countersign_store::Durability;
use countersign_types::view::{MeaningModel, MeaningState, Update};
use countersign_types::{ErrorCode, Result};
use tokio_util::sync::CancellationToken;

use crate::context::Context;
use crate::lock;
use crate::updates::Updates;

/// Its 90 MB are given back when it has not been used for this long.
const KEPT_LOADED: Duration = Duration::from_secs(120);
const BATCH: u32 = 8;
const PROGRESS_BYTES: u64 = 1 << 20;

pub struct Meaning {
    files: ModelFiles,
    loaded: Mutex<Weak<Embedder>>,
    /// What the files cannot say: a download that is under way, or a failure.
    news: Mutex<Option<MeaningState>>,
    downloading: tokio::sync::Mutex<()>,
    cancel: Mutex<CancellationToken>,
    has_work: AtomicBool,
}

impl Meaning {
    pub fn new(files: ModelFiles) -> Self {
        let (loaded, news, downloading, cancel) = Default::default();
        Self { files, loaded, news, downloading, cancel, has_work: true.into() }
    }

    pub fn model(&self) -> MeaningModel {
        let on_disk = || if self.files.are_present() { MeaningState::Ready } else { MeaningState::Missing };
        let state = lock(&self.news).clone().unwrap_or_else(on_disk);
        MeaningModel { name: MODEL_NAME.into(), host: self.files.host(), bytes: MODEL_BYTES, state }
    }

    pub fn is_ready(&self) -> bool {
        self.model().state == MeaningState::Ready
    }

    /// Being cancelled by [`Self::remove`] is no error.
    pub async fn download(&self, updates: &Updates) -> Result<()> {
        let cancel = lock(&self.cancel).clone();
        let _turn = self.downloading.lock().await;
        let tell = |state: Option<MeaningState>| {
            if std::mem::replace(&mut *lock(&self.news), state.clone()) != state {
                updates.send(Update::Memory);
            }
        };
        let progress = |bytes| tell(Some(MeaningState::Downloading { bytes: bytes - bytes % PROGRESS_BYTES }));
        progress(0);
        let ended = cancel.run_until_cancelled(self.files.download(progress)).await.unwrap_or(Ok(()));
        tell(ended.clone().err().map(|error| MeaningState::Failed { why: error.message }));
        self.note_work();
        ended
    }

    /// The vectors stay, and serve again after another download.
    pub async fn remove(&self) -> Result<()> {
        std::mem::take(&mut *lock(&self.cancel)).cancel();
        let _turn = self.downloading.lock().await;
        *lock(&self.news) = None;
        self.files.remove()
    }

    /// There may be entries without a vector.
    pub fn note_work(&self) {
        self.has_work.store(true, Ordering::Relaxed);
    }

    pub fn take_work(&self) -> bool {
        self.has_work.swap(false, Ordering::Relaxed)
    }

    fn embedder(&self) -> Result<Arc<Embedder>> {
        let mut loaded = lock(&self.loaded);
        let embedder = loaded.upgrade().map_or_else(|| Embedder::load(&self.files).map(Arc::new), Ok)?;
        *loaded = Arc::downgrade(&embedder);
        let kept = embedder.clone();
        tokio::spawn(async move {
            tokio::time::sleep(KEPT_LOADED).await;
            drop(kept);
        });
        Ok(embedder)
    }
}

/// The texts' vectors. `None` without a model that works; [`Meaning::model`] then says why.
pub(super) async fn embed(context: &Arc<Context>, texts: Vec<String>) -> Option<Vec<Vector>> {
    if !context.meaning.is_ready() {
        return None;
    }
    let shared = context.clone();
    let embedded = tokio::task::spawn_blocking(move || {
        let embedder = shared.meaning.embedder()?;
        texts.iter().map(|text| embedder.embed(text)).collect()
    });
    let crashed =
        |_| Err(ErrorCode::Storage.because(format!("The model {MODEL_NAME} has crashed. Download it again.")));
    let error = match embedded.await.unwrap_or_else(crashed) {
        Ok(vectors) => return Some(vectors),
        Err(error) => error,
    };
    if context.meaning.is_ready() {
        *lock(&context.meaning.news) = Some(MeaningState::Failed { why: error.message });
        context.updates.send(Update::Memory);
    }
    None
}

/// Gives vectors to about `most` of the entries that lack one, if the model is there.
pub async fn index(context: &Arc<Context>, most: u32) -> Result<()> {
    for _ in 0..most.div_ceil(BATCH) {
        let due = context.store.read(|tx| tx.vectors_due(BATCH))?;
        if due.is_empty() || context.drivers.is_closing() {
            break;
        }
        let Some(vectors) = embed(context, due.iter().map(|(_, text)| text.clone()).collect()).await else { break };
        context.store.write(Durability::Crash, |tx| {
            due.iter().zip(vectors).try_for_each(|((id, text), vector)| tx.set_vector(*id, text, vector.as_bytes()))
        })?;
        context.updates.send(Update::Memory);
    }
    Ok(())
}
