//! What both front ends set up for their process.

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
