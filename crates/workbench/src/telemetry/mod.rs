//! Exports spans over OTLP, where the standard variables or the config ask for it. There is no other telemetry.

mod gen_ai;

use std::collections::HashSet;
use std::sync::Arc;

use countersign_config::ConfigFile;
use countersign_fold::Session;
use countersign_protocol::{TelemetryView, Update};
use countersign_runtime::{Database, Pricing};
use countersign_store::Durability;
use countersign_types::{ErrorCode, Record, Result, Seq, SessionId};
use opentelemetry_otlp::WithExportConfig;
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::trace::{SpanData, SpanExporter};
use parking_lot::Mutex;

const SPANS_IN_A_REQUEST: usize = 512;
const ENDPOINT_VARIABLES: [&str; 2] = ["OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT"];

pub struct Telemetry {
    config: Arc<ConfigFile>,
    database: Database,
    exports: tokio_util::task::TaskTracker,
    /// Why the last export failed, if it did.
    failure: Mutex<Option<String>>,
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|it| it.trim().to_lowercase()).filter(|it| !it.is_empty())
}

impl Telemetry {
    pub fn new(config: Arc<ConfigFile>, database: Database) -> Self {
        Self { config, database, exports: Default::default(), failure: Mutex::default() }
    }

    pub fn view(&self) -> Result<TelemetryView> {
        let config = self.config.current()?;
        let settings = &config.entries.telemetry;
        let is_set = |name, wanted: &dyn Fn(&str) -> bool| variable(name).is_some_and(|it| wanted(&it)).then_some(name);
        let has_otlp = |list: &str| list.split(',').any(|it| it.trim() == "otlp");
        let off =
            is_set("OTEL_SDK_DISABLED", &|it| it == "true").or(is_set("OTEL_TRACES_EXPORTER", &|it| !has_otlp(it)));
        let address = ENDPOINT_VARIABLES.into_iter().find(|it| variable(it).is_some());
        let capture = variable("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT");
        let is_asked = address.is_some() || settings.endpoint.is_some() || variable("OTEL_TRACES_EXPORTER").is_some();
        Ok(TelemetryView {
            endpoint: settings.endpoint.as_ref().map(|it| it.0.to_string()),
            content: settings.content,
            overridden_by: off.or(address).map(String::from),
            is_on: is_asked && off.is_none(),
            sends_content: capture
                .map_or(settings.content, |it| matches!(&*it, "true" | "span_only" | "span_and_event")),
            failure: self.failure.lock().clone(),
        })
    }

    /// Sends, in the background, the spans that have ended after the event `since` and that no process has sent.
    pub fn export(self: &Arc<Self>, session: &SessionId, since: Seq) {
        if let Ok(view) = self.view()
            && view.is_on
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            self.exports.spawn_on(self.clone().send_spans(view, session.clone(), since), &runtime);
        }
    }

    /// Waits for the exports that are under way.
    pub async fn close(&self) {
        self.exports.close();
        self.exports.wait().await;
    }

    /// Sends the new spans. A failure is shown in the settings, and fails no turn.
    async fn send_spans(self: Arc<Self>, view: TelemetryView, session: SessionId, since: Seq) {
        let own_address = view.endpoint.filter(|_| view.overridden_by.is_none());
        let pricing = Pricing(self.config.current().ok());
        let sent = match claim(&self.database, &pricing, &session, since, view.sends_content) {
            Ok(spans) => send(spans, own_address).await,
            Err(error) => Err(error),
        };
        let failure = sent.err().map(|error| error.message);
        if let Some(why) = &failure {
            tracing::warn!("{why}");
        }
        if std::mem::replace(&mut *self.failure.lock(), failure.clone()) != failure {
            self.database.updates().send(Update::Config);
        }
    }
}

/// Takes on the export of a session's new spans, so that no other process sends them too, and returns them.
fn claim(
    database: &Database,
    pricing: &Pricing,
    session: &SessionId,
    since: Seq,
    with_content: bool,
) -> Result<Vec<SpanData>> {
    let (since, changed) = database.store().write(Durability::Crash, |tx| {
        let since = since.max(tx.claim_export(session)?);
        let turns = tx.turns_changed_after(session, since)?.into_iter().map(|turn| tx.events_of_turn(session, turn));
        Ok((since, turns.collect::<Result<Vec<_>>>()?))
    })?;
    let ended = |records: &[Record]| {
        let turns: Session = records.iter().cloned().collect();
        turns
            .iter()
            .filter(|it| !it.is_copy)
            .flat_map(|turn| gen_ai::ended_spans(session, turn, pricing, with_content))
            .collect::<Vec<_>>()
    };
    let new = changed.iter().flat_map(|records| {
        let before = ended(&records[..records.partition_point(|it| it.seq <= since)]);
        let known: HashSet<_> = before.iter().map(|it| it.span_context.span_id()).collect();
        ended(records).into_iter().filter(move |it| !known.contains(&it.span_context.span_id()))
    });
    Ok(new.collect())
}

/// Sends spans. The library reads the headers, the timeout and a missing `address` from the environment.
async fn send(spans: Vec<SpanData>, address: Option<String>) -> Result<()> {
    let failed =
        |error: &dyn std::fmt::Display| ErrorCode::Unreachable.because(format!("Spans could not be exported: {error}"));
    if variable("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL")
        .or(variable("OTEL_EXPORTER_OTLP_PROTOCOL"))
        .is_some_and(|it| it == "grpc")
    {
        return Err(failed(&"the environment asks for gRPC, and they go only by http/protobuf."));
    }
    let url = address.map(|it| format!("{}/v1/traces", it.trim_end_matches('/').trim_end_matches("/v1/traces")));
    let builder = opentelemetry_otlp::SpanExporter::builder().with_http().with_endpoint(url.unwrap_or_default());
    let mut exporter = builder.build().map_err(|it| failed(&it))?;
    let is_named = variable("OTEL_SERVICE_NAME").is_some()
        || variable("OTEL_RESOURCE_ATTRIBUTES").is_some_and(|it| it.contains("service.name="));
    exporter.set_resource(
        &if is_named { Resource::builder() } else { Resource::builder().with_service_name("countersign") }.build(),
    );
    for batch in spans.chunks(SPANS_IN_A_REQUEST) {
        exporter.export(batch.into()).await.map_err(|it| failed(&it))?;
    }
    Ok(())
}
