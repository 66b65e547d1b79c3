//! Calls one tool of a server, once.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use countersign_types::{ToolKind, shorten, with_causes};
use rmcp::ServiceError;
use rmcp::model::{
    CallToolRequest, CallToolRequestParams, CancelledNotificationParam, ClientRequest, ErrorCode, PingRequest,
    ProgressToken, RequestId, ServerResult,
};
use rmcp::service::PeerRequestOptions;
use rmcp::transport::streamable_http_client::StreamableHttpError;

use super::connection::Connection;
use super::{RemoteTool, Server, Transport, content};
use crate::executors::INCONCLUSIVE_STATUSES;
use crate::{Answer, Executor, Invocation};

const PING_TIMEOUT: Duration = Duration::from_secs(5);

pub struct McpTool {
    pub server: Arc<Server>,
    /// This is the tool's definition as it was when the call was checked and shown.
    pub listed: RemoteTool,
}

#[async_trait]
impl Executor for McpTool {
    fn kind(&self) -> ToolKind {
        ToolKind::Mcp
    }

    fn target(&self) -> String {
        format!("{} on {} ({})", shorten(&self.listed.name, 200), self.server.name, self.server.transport.target())
    }

    fn setup(&self) -> String {
        self.server.transport.setup()
    }

    async fn check_ready(&self) -> Result<(), String> {
        self.server.connect().await.map(drop)
    }

    async fn run(&self, call: &Invocation<'_>) -> Answer {
        let connection = match call.prepare(self.connect()).await {
            Ok(connection) => connection,
            Err(why) => return Answer::NotStarted(format!("Nothing was sent. {why}")),
        };
        let params = CallToolRequestParams::new(self.listed.name.clone())
            .with_arguments(call.arguments.as_object().cloned().unwrap_or_default());
        // We avoid the library's `call_tool`, because it sends the call again when the server asks for more input.
        let request = ClientRequest::CallToolRequest(CallToolRequest::new(params));
        let sent = match connection.service.send_request_with_option(request, PeerRequestOptions::no_options()).await {
            Ok(sent) => sent,
            Err(error) => return Answer::NotStarted(format!("Nothing was sent. {error}")),
        };
        connection.service.service().calls.lock().insert(sent.progress_token.clone(), call.id.clone());
        let mut running = CancelOnDrop {
            connection: connection.clone(),
            token: sent.progress_token.clone(),
            id: Some(sent.id.clone()),
        };
        let answered = sent.await_response().await;
        running.id = None;
        match answered {
            Ok(ServerResult::InputRequiredResult(_)) => {
                Answer::Unknown("The server asked for more input, which Countersign cannot give.".into())
            }
            Ok(ServerResult::CreateTaskResult(_)) => {
                Answer::Unknown("The server began a task, which Countersign cannot follow.".into())
            }
            Ok(result) => content::answer(&serde_json::json!(result)),
            Err(error) => self.failed(&error),
        }
    }
}

impl McpTool {
    async fn connect(&self) -> Result<Arc<Connection>, String> {
        let mut connection = self.server.connect().await?;
        // A server may have dropped an idle session. We ping first, since finding that out with the call itself would
        // use up the call's approval.
        if matches!(self.server.transport, Transport::Http(_)) {
            let ping = connection.service.send_request(ClientRequest::PingRequest(PingRequest::default()));
            if let Ok(Err(ServiceError::TransportSend(_) | ServiceError::TransportClosed)) =
                tokio::time::timeout(PING_TIMEOUT, ping).await
            {
                self.server.disconnect(&connection).await;
                connection = self.server.connect().await?;
            }
        }
        let is_as_seen = |it: &RemoteTool| it.name == self.listed.name && it.fingerprint == self.listed.fingerprint;
        if self.server.listed().iter().any(is_as_seen) {
            Ok(connection)
        } else {
            Err("The server has just changed or removed this tool.".into())
        }
    }

    fn failed(&self, error: &ServiceError) -> Answer {
        let name = &self.server.name;
        match error {
            // These three codes mean that the server did not start the work. Any other error may have come halfway
            // through it.
            ServiceError::McpError(said)
                if [ErrorCode::INVALID_PARAMS, ErrorCode::METHOD_NOT_FOUND, ErrorCode::INVALID_REQUEST]
                    .contains(&said.code) =>
            {
                Answer::NotStarted(format!("{name} refused it: {}", said.message))
            }
            ServiceError::McpError(said) => {
                Answer::Unknown(format!("{name} reported an error of its own: {}", said.message))
            }
            ServiceError::TransportSend(it) if it.error.downcast_ref().is_some_and(was_rejected) => {
                Answer::NotStarted(format!("{name} did not take it: {}", with_causes(&*it.error)))
            }
            ServiceError::TransportClosed => {
                Answer::Unknown(format!("The MCP server {name} ended before it answered."))
            }
            _ => Answer::Unknown(format!("No clear answer came from {name}: {}", shorten(&error.to_string(), 600))),
        }
    }
}

fn was_rejected(error: &StreamableHttpError<reqwest::Error>) -> bool {
    match error {
        StreamableHttpError::Client(error) => error.is_connect(),
        StreamableHttpError::UnexpectedServerResponse(said) => {
            said.starts_with("HTTP 4")
                && !INCONCLUSIVE_STATUSES.iter().any(|code| said.starts_with(&format!("HTTP {code}")))
        }
        StreamableHttpError::SessionExpired
        | StreamableHttpError::AuthRequired(_)
        | StreamableHttpError::InsufficientScope(_) => true,
        _ => false,
    }
}

/// This guard sends the server a cancellation when a call is dropped before its answer, as after Stop or a timeout.
struct CancelOnDrop {
    connection: Arc<Connection>,
    token: ProgressToken,
    /// The id becomes `None` once the call is answered.
    id: Option<RequestId>,
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.connection.service.service().calls.lock().remove(&self.token);
        if let (Some(id), Ok(runtime)) = (self.id.take(), tokio::runtime::Handle::try_current()) {
            let (peer, notice) =
                (self.connection.service.peer().clone(), CancelledNotificationParam::new(Some(id), None));
            runtime.spawn(async move { peer.notify_cancelled(notice).await.is_ok() });
        }
    }
}
