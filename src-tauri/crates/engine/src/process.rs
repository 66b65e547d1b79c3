//! What both front ends set up for their process.

use std::io::IsTerminal;

use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, filter, fmt};

/// Sends this product's diagnostics to standard error, as `RUST_LOG` asks.
///
/// Those of libraries are dropped, since HTTP and keychain clients print secrets at their finer levels.
pub fn log_to_stderr() {
    let ours = filter::filter_fn(|it| it.target().starts_with("countersign"));
    let wanted = EnvFilter::builder().with_default_directive(tracing::Level::WARN.into()).from_env_lossy();
    tracing_subscriber::registry()
        .with(fmt::layer().with_ansi(std::io::stderr().is_terminal()).with_writer(std::io::stderr).with_filter(ours))
        .with(wanted)
        .init();
}

/// Returns when the system asks the process to end, or its terminal closes. The caller then closes its workbench.
pub async fn termination() {
    #[cfg(unix)]
    {
        use std::io::IsTerminal;
        use tokio::signal::unix::{SignalKind, signal};

        // Under `nohup` there is no terminal, and a hang-up is to be ignored.
        let has_terminal = std::io::stderr().is_terminal();
        if let (Ok(mut terminate), Ok(mut hang_up)) = (signal(SignalKind::terminate()), signal(SignalKind::hangup())) {
            return tokio::select! {
                _ = terminate.recv() => {}
                _ = hang_up.recv(), if has_terminal => {}
            };
        }
    }
    std::future::pending().await
}
