//! The trace: where a turn's time went, and each request as it was sent.

use std::time::Duration;

use countersign_store::Tx;
use countersign_types::view::{RequestDiff, TelemetryView, TurnTrace, Turns, WireView};
use countersign_types::{ErrorCode, Event, Record, Result, Seq, SessionId};
use serde_json::Value;
use similar::TextDiff;

use super::Workbench;
use super::pages::numbers;
use super::reading::fold_turns;
use crate::view::{Liveness, Pricing, curl, spans};

/// Past this, a diff is still right, and may be longer than it need be.
const DIFF_TIME: Duration = Duration::from_secs(1);

impl Workbench {
    /// Oldest first.
    pub fn trace(&self, session: &SessionId, wanted: Turns) -> Result<Vec<TurnTrace>> {
        self.last_turn(session)?;
        let (turns, pricing) = (
            self.read(|tx| fold_turns(tx, session, numbers(tx, session, wanted)?))?,
            Pricing(self.context.config().ok()),
        );
        let liveness =
            Liveness { is_driven: self.context.drivers.is_driven(&self.context.home, session), trouble: None };
        let traces = turns.iter().map(|turn| TurnTrace {
            number: turn.number,
            message: turn.message().into(),
            status: liveness.status(turn).0,
            is_copy: turn.is_copy,
            spans: spans(turn, &pricing),
        });
        Ok(traces.collect())
    }

    pub fn wire(&self, session: &SessionId, request: Seq) -> Result<WireView> {
        self.read(|tx| {
            let turn = sent(tx, session, request)?.turn;
            let end = tx.events_of_turn(session, turn)?.into_iter().find_map(|record| match record.event {
                Event::ReplyReceived { request: of, status, .. } | Event::RequestFailed { request: of, status, .. } => {
                    (of == request).then_some((record.seq, status))
                }
                _ => None,
            });
            let (stored, body) = tx.request(request)?;
            Ok(WireView {
                curl: stored.url.as_ref().map(|url| curl(url, &stored.headers, &body)),
                url: stored.url,
                headers: stored.headers,
                body_indented: indented(&body),
                body,
                sha256: stored.sha256,
                status: end.and_then(|(_, status)| status),
                reply: end.map_or(Ok(None), |(seq, _)| tx.payload(seq))?,
            })
        })
    }

    /// `None` for the first request of a run, and for a summary's.
    pub fn request_diff(&self, session: &SessionId, request: Seq) -> Result<Option<RequestDiff>> {
        let bodies = self.read(|tx| {
            let (stored, body) = sent(tx, session, request).and_then(|_| tx.request(request))?;
            stored.delta.base.map(|previous| Ok((previous, tx.request(previous)?.1, body))).transpose()
        })?;
        Ok(bodies.map(|(previous, before, after)| {
            let [before, after] = [before, after].map(|body| indented(&body) + "\n");
            let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(&before, &after).unified_diff().to_string();
            RequestDiff { previous, diff }
        }))
    }

    pub fn telemetry(&self) -> Result<TelemetryView> {
        Ok(self.context.exporter.view(&self.context.config()?.telemetry))
    }

    /// With no `endpoint`, spans are exported only where the environment asks for it.
    pub fn set_telemetry(&self, endpoint: Option<&str>, content: bool) -> Result<()> {
        self.edit_config(|config| {
            config.set(&["telemetry"], "endpoint", endpoint.map(str::trim).filter(|it| !it.is_empty()));
            config.set(&["telemetry"], "content", content.then_some(true));
            Ok(())
        })
    }
}

pub(super) fn sent(tx: &Tx, session: &SessionId, request: Seq) -> Result<Record> {
    let sent = tx.event(session, request)?.filter(|it| matches!(it.event, Event::RequestSent { .. }));
    sent.ok_or_else(|| ErrorCode::NotFound.because(format!("There is no request {request}.")))
}

fn indented(body: &str) -> String {
    serde_json::from_str::<Value>(body).map_or_else(|_| body.into(), |json| format!("{json:#}"))
}
