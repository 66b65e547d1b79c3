//! The last state of a call before it runs.

use crate::Valid;
/// A `Cleared` call has its start recorded in the log. It can run only once, because running consumes it.
///
/// A valid call is screened, cleared and then run:
///
/// ```
/// # use countersign_tools::*;
/// async fn run(call: Valid) {
///     let screened = call.screen(&ScreenContext::default()).await;
///     if let Ok(Some(cleared)) = screened.clear(&Evidence::default(), |_, _| Ok(())) {
///         execute(cleared).await;
///     }
/// }
/// ```
///
/// A call cannot be run before it is judged:
///
/// ```compile_fail,E0308
/// # use countersign_tools::*;
/// async fn run(call: Screened) {
///     execute(call).await;
/// }
/// ```
///
/// It cannot be judged before its rules and its precheck have run:
///
/// ```compile_fail,E0599
/// # use countersign_tools::*;
/// fn clear(call: Valid) {
///     call.clear(&Evidence::default(), |_, _| Ok(()));
/// }
/// ```
///
/// It cannot be screened before it is validated:
///
/// ```compile_fail,E0599
/// # use countersign_tools::*;
/// async fn screen(call: Requested<'_>) {
///     call.screen(&ScreenContext::default()).await;
/// }
/// ```
///
/// No other crate can construct a `Cleared`:
///
/// ```compile_fail,E0451
/// # use countersign_tools::*;
/// fn forge(call: Valid) -> Cleared {
///     Cleared { call, gated: false }
/// }
/// ```
///
/// It cannot be run twice, or copied:
///
/// ```compile_fail,E0382
/// # use countersign_tools::*;
/// async fn run(call: Cleared) {
///     execute(call).await;
///     execute(call).await;
/// }
/// ```
///
/// ```compile_fail,E0277
/// # use countersign_tools::*;
/// fn copy(call: &Cleared) -> Cleared {
///     Clone::clone(call)
/// }
/// ```
pub struct Cleared {
    pub(crate) call: Valid,
    pub(crate) gated: bool,
}

impl Cleared {
    /// Returns whether the call can be repeated without harm, so that Stop may interrupt it before it answers.
    pub fn is_safe_to_repeat(&self) -> bool {
        !self.gated || self.call.tool.policy.each_time
    }
}
