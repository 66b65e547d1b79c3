//! A model that can be asked: one on a provider's server, or the rehearsal.

use countersign_types::{Delta, Format, ModelInfo, Reply, Result, Script};

use crate::{Client, Endpoint, Exchange, Prompt, WireRequest, prepare, rehearsal};

#[derive(Clone)]
pub enum Model {
    Server {
        client: Client,
        endpoint: Box<Endpoint>,
    },
    /// Without a script, the rehearsal only says that it is not a model.
    Rehearsal(Option<Script>),
}

/// A request that is ready to be sent. The caller stores `wire`, and removes secrets from it, before it sends.
pub struct Request {
    pub wire: WireRequest,
    /// Whether the model can choose to call a tool.
    pub offers_tools: bool,
    recipient: Recipient,
}

enum Recipient {
    Server { client: Client, endpoint: Box<Endpoint> },
    Scripted(Box<Reply>),
}

impl Model {
    /// Whether it does what its prompt says. Only such a model can write a summary, or answer to a schema.
    pub fn follows_instructions(&self) -> bool {
        matches!(self, Self::Server { .. })
    }

    pub fn prepare(&self, prompt: &Prompt) -> Request {
        match self.clone() {
            Self::Server { client, endpoint } => Request {
                wire: prepare(&endpoint, prompt),
                offers_tools: !prompt.tools.is_empty(),
                recipient: Recipient::Server { client, endpoint },
            },
            // The request is rendered all the same, so that the trace shows what a model would be sent.
            Self::Rehearsal(script) => Request {
                wire: prepare(&Endpoint::unconnected(Format::OpenaiChat), prompt),
                offers_tools: script.is_some(),
                recipient: Recipient::Scripted(rehearsal::reply(script.as_ref(), prompt.history).into()),
            },
        }
    }

    /// The models that the provider lists.
    pub async fn list(&self) -> Result<Vec<ModelInfo>> {
        match self {
            Self::Server { client, endpoint } => client.models(endpoint).await,
            Self::Rehearsal(_) => Ok(vec![]),
        }
    }
}

impl Request {
    /// Whether the request goes over the network, so that its URL and headers mean something.
    pub fn is_sent_over_http(&self) -> bool {
        matches!(self.recipient, Recipient::Server { .. })
    }

    /// Makes one try. Dropping the future cancels it.
    pub async fn send(&self, on_delta: &mut (dyn FnMut(Delta<'_>) + Send)) -> Exchange {
        match &self.recipient {
            Recipient::Server { client, endpoint } => client.send(endpoint, &self.wire, on_delta).await,
            Recipient::Scripted(reply) => rehearsal::stream(Reply::clone(reply), on_delta).await,
        }
    }
}
