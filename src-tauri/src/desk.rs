//! The workbench that the window works on. A restore closes it and opens another.

use std::path::PathBuf;
use std::sync::{PoisonError, RwLock};

use countersign_engine::{Home, Restore, Workbench, log_failure};
use countersign_types::view::Restored;
use countersign_types::{ErrorCode, FrontEnd, Result};
use tauri::{AppHandle, Manager, async_runtime};

use crate::notifications;

/// A home that cannot be opened still gets a window, in which every command says why.
pub struct Desk {
    pub home: Result<Home>,
    bench: RwLock<Result<Workbench>>,
    /// Held by a restore, which quitting waits for.
    changing: tokio::sync::Mutex<()>,
}

impl Desk {
    pub fn open(app: &AppHandle, home: Result<Home>) -> Self {
        Self { bench: open_bench(app, &home).into(), home, changing: Default::default() }
    }

    pub fn bench(&self) -> Result<Workbench> {
        self.bench.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn put(&self, bench: Result<Workbench>) {
        *self.bench.write().unwrap_or_else(PoisonError::into_inner) = bench;
    }

    /// Unless it is refused at once, the page must be loaded again afterwards: its updates came from the old workbench.
    pub async fn restore(&self, app: &AppHandle, file: PathBuf) -> Result<Restored> {
        let (_turn, home) = (self.changing.lock().await, self.home.clone()?);
        let restore = blocking(move || Restore::prepare(&home, &file)).await?;
        if let Ok(bench) = self.bench() {
            bench.close_if_idle().await?;
        }
        self.put(Err(ErrorCode::Conflict.because("A backup is being restored.")));
        let restored = blocking(|| restore.apply(FrontEnd::Window)).await;
        self.put(open_bench(app, &self.home));
        restored
    }

    /// For a window that could not open its data. The page must be loaded again afterwards.
    pub async fn start_afresh(&self, app: &AppHandle) -> Result<()> {
        let (_turn, home) = (self.changing.lock().await, self.home.clone()?);
        blocking(move || home.start_afresh()).await?;
        self.put(open_bench(app, &self.home));
        Ok(())
    }

    /// Returns once the gated calls that are running have their answers.
    pub async fn close(&self) {
        let _turn = self.changing.lock().await;
        if let Ok(bench) = self.bench() {
            bench.close().await;
        }
    }
}

fn open_bench(app: &AppHandle, home: &Result<Home>) -> Result<Workbench> {
    let bench = home.clone().and_then(|home| Workbench::open(home, FrontEnd::Window, vec![]));
    let bench = bench.inspect_err(|error| log_failure("opening the data", error))?;
    async_runtime::spawn(notifications::announce_waiting_calls(app.clone(), bench.clone()));
    Ok(bench)
}

/// For work on files that may take minutes.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let ended = async_runtime::spawn_blocking(work).await;
    ended.unwrap_or_else(|error| Err(ErrorCode::Interrupted.because(format!("The work ended early: {error}."))))
}

pub fn bench_of(app: &AppHandle) -> Option<Workbench> {
    app.try_state::<Desk>()?.bench().ok()
}
