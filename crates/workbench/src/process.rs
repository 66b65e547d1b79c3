//! What the front ends need to know about their own process.

use countersign_types::{Actor, FrontEnd};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Returns the operating system's user as an actor at this front end.
pub fn local_actor(front_end: FrontEnd) -> Actor {
    Actor { user: whoami::username(), front_end }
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
