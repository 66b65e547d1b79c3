//! Makes Rust methods, their dispatch and their TypeScript client from one table. See [`methods!`](crate::methods).

use countersign_types::{ErrorCode, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Map;
pub use serde_json::Value;

/// One call of a method, as it comes from a front end.
#[derive(Debug, Deserialize)]
pub struct Request {
    pub method: String,
    #[serde(default)]
    pub params: Map<String, Value>,
}

impl Request {
    /// Takes one parameter out of the request. A parameter that is missing is read as `null`.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        serde_json::from_value(self.params.remove(name).unwrap_or_default()).map_err(|error| {
            ErrorCode::Usage.because(format!("The parameter {name} of {} is wrong: {error}.", self.method))
        })
    }
}

/// Declares the methods of `$owner`. Each row is written as a Rust function that returns a `Result` of the named type.
///
/// ```text
/// methods! {
///     impl Workbench as bench;
///
///     /// This comment goes into the TypeScript client too.
///     fn rename_session(session: &SessionId, title: &str) -> () { bench.sessions.rename(session, title) }
///     async fn stop(session: &SessionId) -> () { ... }
/// }
/// ```
///
/// From the rows it makes:
/// - a public method for each, whose result passes through `self.finish(name, result)`;
/// - `dispatch`, which calls one of them by its name, with JSON for its parameters and its result;
/// - `describe`, which adds them all to a TypeScript [`Client`](crate::Client).
///
/// A row can name another function than `finish` after its result type, as in `-> Secret [finish_with_secrets]`.
#[macro_export]
macro_rules! methods {
    (
        impl $owner:ident as $this:ident;
        $(
            $(#[doc = $doc:literal])*
            $first:ident $second:ident $($third:ident)? ($($params:tt)*) -> $output:ty $([$finish:ident])? $body:block
        )*
    ) => {
        impl $owner {
            $($crate::methods!(
                @method $this, [$($doc)*] $first $second $($third)? ($($params)*) $output, [$($finish)? finish] $body
            );)*

            /// Calls the method that `request` names. Returns `None` if this table has no such method.
            async fn dispatch(
                &self,
                request: &mut $crate::Request,
            ) -> Option<countersign_types::Result<$crate::methods::Value>> {
                $(if request.method == $crate::methods!(@name $first $second $($third)?) {
                    // Boxing keeps the state of all other methods out of this future.
                    return Some(Box::pin(async {
                        $crate::methods!(@read request, $($params)*);
                        let output = $crate::methods!(@call self, $first $second $($third)? ($($params)*))?;
                        $crate::methods::to_response(output)
                    }).await);
                })*
                None
            }

            pub fn describe(client: &mut $crate::Client) {
                $(
                    let params = $crate::methods!(@describe client, $($params)*);
                    let output = client.type_name::<$output>();
                    client.add_method($crate::methods!(@name $first $second $($third)?), &[$($doc),*], &params, &output);
                )*
            }
        }
    };

    // These rules bind each parameter to a variable. What a reference points to is read first, and then borrowed.
    (@read $request:ident,) => {};
    (@read $request:ident, $param:ident: Option<&$kind:ty> $(, $($rest:tt)*)?) => {
        let $param: Option<<$kind as ToOwned>::Owned> = $request.take(stringify!($param))?;
        let $param: Option<&$kind> = $param.as_ref().map(std::borrow::Borrow::borrow);
        $crate::methods!(@read $request, $($($rest)*)?);
    };
    (@read $request:ident, $param:ident: &$kind:ty $(, $($rest:tt)*)?) => {
        let $param: &$kind = &$request.take::<<$kind as ToOwned>::Owned>(stringify!($param))?;
        $crate::methods!(@read $request, $($($rest)*)?);
    };
    (@read $request:ident, $param:ident: $kind:ty $(, $($rest:tt)*)?) => {
        let $param: $kind = $request.take(stringify!($param))?;
        $crate::methods!(@read $request, $($($rest)*)?);
    };

    (@describe $client:ident, $($param:ident: $kind:ty),*) => {
        [$((stringify!($param), $client.type_name::<$kind>())),*]
    };

    (@name fn $name:ident) => { stringify!($name) };
    (@name async fn $name:ident) => { stringify!($name) };

    (@call $self:ident, fn $name:ident ($($param:ident: $kind:ty),*)) => { $self.$name($($param),*) };
    (@call $self:ident, async fn $name:ident ($($param:ident: $kind:ty),*)) => { $self.$name($($param),*).await };

    (@method $this:ident, [$($doc:literal)*] fn $name:ident ($($params:tt)*) $output:ty, [$finish:ident $($default:ident)?] $body:block) => {
        $(#[doc = $doc])*
        pub fn $name(&self, $($params)*) -> countersign_types::Result<$output> {
            #[allow(unused_variables)]
            let run = |$this: &Self| -> countersign_types::Result<$output> { $body };
            self.$finish(stringify!($name), run(self))
        }
    };
    (@method $this:ident, [$($doc:literal)*] async fn $name:ident ($($params:tt)*) $output:ty, [$finish:ident $($default:ident)?] $body:block) => {
        $(#[doc = $doc])*
        pub async fn $name(&self, $($params)*) -> countersign_types::Result<$output> {
            let $this = self;
            let result: countersign_types::Result<$output> = async { $body }.await;
            $this.$finish(stringify!($name), result)
        }
    };
}

pub fn to_response(output: impl Serialize) -> Result<Value> {
    serde_json::to_value(output).map_err(|error| ErrorCode::Storage.because(format!("Cannot send a result: {error}.")))
}
