//! The Memory page: an agent's memories and documents, and the model that searches them by meaning.

use std::collections::BTreeMap;
use std::path::Path;

use countersign_store::Durability;
use countersign_types::view::{
    AgentMemory, Attachment, DocumentRow, MemoryEntry, MemoryOverview, Namesake, Recalled, Update,
};
use countersign_types::{ErrorCode, MemorySource, Result};

use super::Workbench;
use super::files::unpack;
use crate::erase::erase;
use crate::memory::{self, NewDocument, Place, RECALL, REMEMBER, is_memory_tool};
use crate::now;

impl Workbench {
    pub fn memory_overview(&self) -> Result<MemoryOverview> {
        let (counts, unindexed) =
            self.context.store.read(|tx| Ok((tx.count_by_agent()?, tx.count_vectors_due(None)?)))?;
        let configured = self.context.config().map(|config| config.agents.clone()).unwrap_or_default();
        let mut agents: BTreeMap<_, _> = configured.keys().map(|name| (name.clone(), (0, 0))).collect();
        agents.extend(counts.into_iter().map(|(name, memories, documents)| (name, (memories, documents))));
        let row = |(agent, (memories, documents)): (String, _)| {
            let entry = configured.get(&agent);
            let has = |tool| entry.and_then(|it| it.tools.get(tool)).is_some_and(|it| is_memory_tool(it));
            let (is_in_config, can_remember, can_recall) = (entry.is_some(), has(REMEMBER), has(RECALL));
            AgentMemory { agent, memories, documents, is_in_config, can_remember, can_recall }
        };
        Ok(MemoryOverview {
            agents: agents.into_iter().map(row).collect(),
            model: self.context.meaning.model(),
            unindexed,
        })
    }

    /// Newest first. `before` is the id of the last one of the page before.
    pub fn memories(&self, agent: &str, before: Option<i64>, limit: Option<u32>) -> Result<Vec<MemoryEntry>> {
        self.context.store.read(|tx| tx.memories(agent, before, limit))
    }

    /// What the agent's `recall` would find.
    pub async fn recall(&self, agent: &str, query: &str) -> Result<Recalled> {
        memory::recall(&self.context, agent, query).await
    }

    /// Returns its id.
    pub async fn add_memory(&self, agent: &str, text: &str) -> Result<i64> {
        self.learn_key(self.context.config()?.agent(agent)?).await;
        memory::remember(&self.context, agent, &MemorySource::Person { by: self.signer() }, text)
    }

    pub fn edit_memory(&self, id: i64, text: &str) -> Result<()> {
        self.context.config()?;
        let text = memory::tidy(&self.context, text)?;
        self.context.write(Durability::Crash, |tx| tx.edit_memory(id, &text, &self.signer()))?;
        self.context.meaning.note_work();
        erase(&self.context, "The memory is changed")
    }

    pub fn delete_memory(&self, id: i64) -> Result<()> {
        self.context.write(Durability::PowerCut, |tx| tx.delete_memory(id))?;
        erase(&self.context, "The memory is removed")
    }

    pub fn documents(&self, agent: &str) -> Result<Vec<DocumentRow>> {
        self.context.store.read(|tx| tx.documents(agent))
    }

    /// Keeps the file's text. Its words can be found at once. `path` is where it was read from, if that is known.
    ///
    /// It takes the place of the document that came from the same path. For any other of its name, `namesake` decides.
    pub async fn add_document(
        &self,
        agent: &str,
        file: &Attachment,
        path: Option<&Path>,
        namesake: Namesake,
    ) -> Result<DocumentRow> {
        self.learn_key(self.context.config()?.agent(agent)?).await;
        let (name, bytes) = unpack(file)?;
        let unread = |why| ErrorCode::Usage.because(format!("{name} was not added. {why}"));
        let mut document = countersign_builtins::document(&name, bytes).await.map_err(unread)?;
        document.text = self.context.secrets.redactor().text(&document.text).into();
        let (passages, at) = (memory::passages(&document), now());
        if passages.is_empty() {
            return Err(unread("It has no text.".into()));
        }
        let path = path.and_then(|it| it.canonicalize().ok()).map(|it| it.display().to_string());
        let (added, has_replaced) = self.context.write(Durability::Crash, |tx| {
            let new = NewDocument { name: &name, path: path.as_deref(), passages: &passages };
            let (name, replaced) = match new.place(tx, agent, &namesake)? {
                Place::New { name } => (name, None),
                Place::Of(older) => (older.name, Some(older.id)),
            };
            replaced.map_or(Ok(()), |id| tx.delete_document(id))?;
            let id = tx.add_document(agent, &name, path.as_deref(), at)?;
            for (place, text) in &passages {
                let source = MemorySource::Document { name: name.clone(), place: place.clone() };
                tx.add_passage(agent, Some(id), at, &source, text)?;
            }
            Ok((DocumentRow { id, name, path: path.clone(), at, passages: passages.len() as u32 }, replaced.is_some()))
        })?;
        self.context.meaning.note_work();
        if has_replaced {
            erase(&self.context, "The document is replaced")?;
        }
        Ok(added)
    }

    pub fn delete_document(&self, id: i64) -> Result<()> {
        self.context.write(Durability::PowerCut, |tx| tx.delete_document(id))?;
        erase(&self.context, "The document is removed")
    }

    /// Fetches the model for search by meaning. Nothing else ever does, so calling this is the user's consent.
    pub async fn download_meaning_model(&self) -> Result<()> {
        self.context.meaning.download(&self.context.updates).await
    }

    /// Also ends its download.
    pub async fn remove_meaning_model(&self) -> Result<()> {
        self.context.meaning.remove().await.inspect(|()| self.context.updates.send(Update::Memory))
    }

    /// Has the model read each entry that is new. A window does this by itself.
    pub async fn index_memory(&self) -> Result<()> {
        memory::index(&self.context, u32::MAX).await
    }
}
