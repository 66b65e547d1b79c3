//! Sets up the CEL library, and gives it the stack that it needs.

use std::sync::{Arc, LazyLock};
use std::thread;

use cel::Env;

const GAVE_UP: &str = "the CEL library gave up on it";

pub static ENVIRONMENT: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut environment = Env::stdlib();
    cel::extensions::strings(&mut environment).expect("the string functions have names of their own");
    environment.into()
});

/// The library recurses with large frames, so even an expression within our limits can overflow an ordinary stack.
fn deep_thread() -> thread::Builder {
    thread::Builder::new().stack_size(256 << 20)
}

pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, String> {
    thread::scope(|scope| {
        deep_thread().spawn_scoped(scope, work).map_err(|it| it.to_string())?.join().map_err(|_| GAVE_UP.into())
    })
}

pub async fn spawn_with_deep_stack<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, String> {
    let (sender, receiver) = tokio::sync::oneshot::channel();
    deep_thread().spawn(move || drop(sender.send(work()))).map_err(|it| it.to_string())?;
    receiver.await.map_err(|_| GAVE_UP.into())
}
