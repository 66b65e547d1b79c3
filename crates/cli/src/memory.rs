//! `countersign memory`.

use std::io::{self, IsTerminal};

use countersign_protocol::{EmbeddingModelState, MemoryOverview, OnNameConflict, PageRequest};
use countersign_types::{ErrorCode, MemoryEntry, MemorySource, Result};
use countersign_workbench::Workbench;
use serde_json::{Value, json};

use crate::args::MemoryAction;
use crate::input::{attachment, read_message};
use crate::terminal::{err, escape_controls};

pub async fn run(bench: &Workbench, action: Option<MemoryAction>) -> Result<(Value, String)> {
    bench.check_config()?;
    let Some(action) = action else { return bench.memory_overview().map(|it| (json!(it), overview(&it))) };
    Ok(match action {
        MemoryAction::List { agent } => {
            let (memories, documents) = (
                bench.memories(known(bench, &agent)?, PageRequest::ALL)?.items,
                bench.documents(&agent, PageRequest::ALL)?.items,
            );
            let files =
                documents.iter().map(|it| format!("{} (passages: {})\n", escape_controls(&it.name), it.passages));
            let text = or_else(memories.iter().map(entry).chain(files).collect(), "It has no memories or documents.");
            (json!({"memories": memories, "documents": documents}), text)
        }
        MemoryAction::Search { agent, query } => {
            let recalled = bench.recall(known(bench, &agent)?, &query).await?;
            recalled.note.iter().for_each(|note| err(&format!("{}\n", escape_controls(note))));
            (json!(recalled), or_else(recalled.entries.iter().map(entry).collect(), "Nothing was found."))
        }
        MemoryAction::Add { agent, text } => {
            let id = bench.add_memory(&agent, &read_message(text)?).await?;
            (json!({"id": id}), format!("Remembered as {id}.\n"))
        }
        MemoryAction::Edit { id, text } => {
            bench.edit_memory(id, &read_message(text)?)?;
            (json!({"id": id}), format!("Changed {id}.\n"))
        }
        MemoryAction::Delete { id } => {
            bench.delete_memory(id)?;
            (json!({"deleted": id}), format!("Deleted {id}.\n"))
        }
        MemoryAction::Attach { agent, file, replace } => {
            let (before, content) = (bench.documents(&agent, PageRequest::ALL)?.items, attachment(&file)?);
            let on_conflict = replace.map_or(OnNameConflict::KeepBoth, |name| OnNameConflict::ReplaceNamed { name });
            let added = bench.add_document(&agent, &content, file.to_str(), on_conflict).await?;
            with_progress(bench, bench.index_memory()).await?;
            let has_replaced = before.iter().any(|it| it.name == added.name);
            if !has_replaced && before.iter().any(|it| it.name == content.name) {
                let (old, new) = (escape_controls(&content.name), escape_controls(&added.name));
                err(&format!(
                    "The document {old} stays, as it is not known to be this file. If it is an older version, \
                     remove it with: countersign memory detach {agent} {old:?}\nThis one is named {new}.\n"
                ));
            }
            let verb = if has_replaced { "Replaced" } else { "Added" };
            (json!(added), format!("{verb} {} (passages: {}).\n", escape_controls(&added.name), added.passages))
        }
        MemoryAction::Detach { agent, name } => {
            let document =
                bench.documents(known(bench, &agent)?, PageRequest::ALL)?.items.into_iter().find(|it| it.name == name);
            let missing = || ErrorCode::NotFound.because(format!("{agent} has no document named {name:?}."));
            bench.delete_document(document.ok_or_else(missing)?.id)?;
            (json!({"deleted": name}), format!("Deleted {}.\n", escape_controls(&name)))
        }
        MemoryAction::Download => {
            with_progress(bench, bench.download_embedding_model()).await?;
            with_progress(bench, bench.index_memory()).await?;
            bench.memory_overview().map(|it| (json!(it.model), model(&it)))?
        }
    })
}

/// An agent of the config, or one that has left entries behind.
fn known<'a>(bench: &Workbench, agent: &'a str) -> Result<&'a str> {
    let names: Vec<_> = bench.memory_overview()?.agents.into_iter().map(|it| it.agent).collect();
    let unknown =
        || ErrorCode::Usage.because(format!("There is no agent named {agent:?}. There are: {}.", names.join(", ")));
    names.iter().any(|it| it == agent).then_some(agent).ok_or_else(unknown)
}

async fn with_progress(bench: &Workbench, work: impl Future<Output = Result<()>>) -> Result<()> {
    if !io::stderr().is_terminal() {
        return work.await;
    }
    let (mut updates, mut work) = (bench.subscribe(), std::pin::pin!(work));
    let ended = loop {
        tokio::select! {
            ended = &mut work => break ended,
            Some(_) = updates.recv() => err(&format!("\r\x1b[K{}", progress(&bench.memory_overview()?))),
        }
    };
    err("\r\x1b[K");
    ended
}

fn progress(MemoryOverview { model, unindexed, .. }: &MemoryOverview) -> String {
    match model.state {
        EmbeddingModelState::Downloading { bytes } => {
            let bar = "#".repeat((bytes * 30 / model.bytes) as usize);
            format!("[{bar:<30}] {} of {} MB", bytes / 1_000_000, model.bytes / 1_000_000)
        }
        _ => format!("Reading for search by meaning: {unindexed} to go"),
    }
}

fn overview(overview: &MemoryOverview) -> String {
    let rows = overview
        .agents
        .iter()
        .map(|it| format!("{:>8}  {:>9}  {}\n", it.memories, it.documents, escape_controls(&it.agent)));
    format!("Memories  Documents  Agent\n{}\n{}", rows.collect::<String>(), model(overview))
}

fn model(MemoryOverview { model, .. }: &MemoryOverview) -> String {
    let (name, megabytes, host) = (&model.name, model.bytes / 1_000_000, &model.host);
    match &model.state {
        EmbeddingModelState::Ready => format!("Search goes by words and by meaning, with {name} on this computer.\n"),
        EmbeddingModelState::Failed { why } => format!("Search goes by words alone. {}\n", escape_controls(why)),
        _ => format!(
            "Search goes by words alone. To search by meaning too, fetch {name} ({megabytes} MB, from {host}):\n  countersign memory download\n"
        ),
    }
}

fn entry(entry: &MemoryEntry) -> String {
    let mut source = match &entry.source {
        MemorySource::Call { session, .. } if entry.session_title.is_some() => {
            format!("memory {}, from session {session}", entry.id)
        }
        MemorySource::Call { .. } => format!("memory {}, from a deleted session", entry.id),
        MemorySource::Person { by } => format!("memory {}, added by {}", entry.id, by.user),
        MemorySource::Document { name, place } => format!("{name}, {place}"),
    };
    if let MemorySource::Call { untrusted: Some(read), .. } = &entry.source
        && !read.is_empty()
    {
        source += &format!(", after reading untrusted sources: {}", read.join("; "));
    }
    format!("{}\n  {}\n", escape_controls(&source), escape_controls(&entry.text).replace('\n', "\n  "))
}

fn or_else(text: String, instead: &str) -> String {
    if text.is_empty() { format!("{instead}\n") } else { text }
}
