use countersign_types::{QueuedMessage, Script, Seq, SessionId, SessionSummary, TurnNumber};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Attachment;
use crate::turn::{Spend, TurnView};

/// A message on its way to an agent.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Draft {
    /// `None` starts a session.
    pub session: Option<SessionId>,
    /// `None` keeps the session's agent.
    pub agent: Option<String>,
    /// With a script this may be empty, since the script brings its own words.
    pub text: String,
    /// The field has the name that it has in stored events.
    #[serde(rename = "script")]
    pub cue: Option<Script>,
    /// For an agent that has `read_document`. Their names are added to the message.
    #[serde(default)]
    #[ts(as = "Option<Vec<Attachment>>", optional)]
    pub attachments: Vec<Attachment>,
}

/// A session in the list of all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ListedSession {
    #[serde(flatten)]
    pub session: SessionSummary,
    /// Its last turn failed, was interrupted or ran out of steps.
    pub is_unfinished: bool,
}

/// What deleting a session would leave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct KeptAfterDelete {
    pub audit_entries: u32,
    /// Those that were remembered in it.
    pub memories: u32,
    /// They hold copies of its earlier turns.
    pub forks: Vec<SessionSummary>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SessionFormat {
    Markdown,
    Json,
}

/// Which turns of a session to read.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Turns {
    /// The newest page.
    Latest,
    /// The page before this turn. Turns count from 1, so nothing lies before that.
    Before {
        turn: TurnNumber,
    },
    /// The last turn, and those that changed after this `head` of an earlier page.
    Since {
        head: Seq,
    },
    One {
        turn: TurnNumber,
    },
    All,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SessionPage {
    pub session: SessionSummary,
    /// Oldest first.
    pub turns: Vec<TurnView>,
    /// The session's newest event.
    pub head: Seq,
    /// Messages that wait their turn, oldest first.
    pub queue: Vec<QueuedMessage>,
    /// The tools that a person has allowed for the rest of the session.
    pub allowed: Vec<String>,
    /// For the whole session.
    pub spend: Spend,
}

/// A request and its reply as they crossed the wire, with secrets removed.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct WireView {
    /// `None` for the rehearsal provider, which sends nothing.
    pub url: Option<String>,
    pub headers: Vec<(String, String)>,
    /// The request as a shell command, with `$API_KEY` for the key.
    pub curl: Option<String>,
    pub body: String,
    /// `body`, indented, with every number as it was written.
    pub body_indented: String,
    /// The body's SHA-256, taken when it was sent and checked on reading.
    pub sha256: String,
    pub status: Option<u16>,
    /// `None` while it is still coming, or if nothing came.
    pub reply: Option<String>,
}

/// A call that a person makes without a model.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Submission {
    /// `None` starts a session.
    pub session: Option<SessionId>,
    /// The agent whose tools and folders the call may use. `None` chooses the one that has the tool.
    pub agent: Option<String>,
    pub tool: String,
    /// The arguments as raw text, which is validated as a model's would be.
    pub arguments: String,
    /// Files for `read_document`, as in a [`Draft`].
    #[serde(default)]
    #[ts(as = "Option<Vec<Attachment>>", optional)]
    pub attachments: Vec<Attachment>,
}
