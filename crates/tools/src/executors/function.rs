use std::any::TypeId;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use async_trait::async_trait;
use countersign_types::{CallId, ToolKind};
use futures::FutureExt;
use futures::future::BoxFuture;
use parking_lot::Mutex;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::as_text;
use crate::{Answer, Executor, Invocation, Schema, Tool};

type Function = dyn Fn(Value, CallId) -> BoxFuture<'static, Answer> + Send + Sync;

struct FunctionTool {
    name: String,
    function: Arc<Function>,
}

impl Tool {
    /// Makes a gated tool from a Rust function. Its schema is derived from `A`, whose doc comments describe the fields.
    ///
    /// The function also gets the call's id, which stays the same if a person sends the call again.
    ///
    /// # Panics
    /// Panics if `A` is not a struct or a map.
    pub fn function<A, R, E, F>(
        name: &str,
        description: &str,
        function: impl Fn(A, CallId) -> F + Send + Sync + 'static,
    ) -> Self
    where
        A: JsonSchema + DeserializeOwned + Send + 'static,
        R: Serialize,
        E: Display,
        F: Future<Output = Result<R, E>> + Send,
    {
        let function = Arc::new(function);
        let erased = move |arguments, id| {
            let function = function.clone();
            async move {
                let arguments = match serde_json::from_value(arguments) {
                    Ok(arguments) => arguments,
                    Err(error) => return Answer::NotStarted(format!("The arguments do not fit the function: {error}")),
                };
                match function(arguments, id).await.map(serde_json::to_value) {
                    Ok(Ok(result)) => Answer::Result(as_text(&result)),
                    Ok(Err(error)) => Answer::Unreadable(error.to_string()),
                    Err(error) => Answer::Failed(error.to_string()),
                }
            }
            .boxed()
        };
        Self::new(
            name,
            description,
            schema_of::<A>(name),
            Arc::new(FunctionTool { name: name.into(), function: Arc::new(erased) }),
        )
    }
}

/// Returns the schema of `A`. It is cached, because some tools are rebuilt for each step and compiling is slow.
fn schema_of<A: JsonSchema + 'static>(tool: &str) -> Arc<Schema> {
    static COMPILED: Mutex<BTreeMap<TypeId, Arc<Schema>>> = Mutex::new(BTreeMap::new());
    let compile = || {
        let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
        let mut schema = settings.into_generator().into_root_schema_for::<A>();
        schema.remove("$schema");
        schema.remove("title");
        Schema::new(schema.into()).unwrap_or_else(|why| panic!("the arguments of {tool}: {why}")).into()
    };
    COMPILED.lock().entry(TypeId::of::<A>()).or_insert_with(compile).clone()
}

#[async_trait]
impl Executor for FunctionTool {
    fn kind(&self) -> ToolKind {
        ToolKind::Function
    }

    fn target(&self) -> String {
        self.name.clone()
    }

    async fn run(&self, call: &Invocation<'_>) -> Answer {
        let run = AssertUnwindSafe((self.function)(call.arguments.clone(), call.id.clone()));
        run.catch_unwind().await.unwrap_or_else(|_| Answer::Unknown("The function crashed.".into()))
    }
}

/// This wrapper gives an executor another kind and target, so that a function tool can say what it acts on.
struct WithTarget(ToolKind, String, Arc<dyn Executor>);

impl Tool {
    pub fn with_target(self, kind: ToolKind, target: &str) -> Self {
        Self { executor: Arc::new(WithTarget(kind, target.into(), self.executor)), ..self }
    }
}

#[async_trait]
impl Executor for WithTarget {
    fn kind(&self) -> ToolKind {
        self.0
    }

    fn target(&self) -> String {
        self.1.clone()
    }

    async fn run(&self, call: &Invocation<'_>) -> Answer {
        self.2.run(call).await
    }
}
