//! Looks for what would keep Countersign from working, and says what to do about it.

mod data;
mod keys;
mod programs;
mod rules;
mod servers;

use std::path::PathBuf;

use countersign_store::Store;
use countersign_types::view::{Checkup, Finding, Health};
use countersign_types::{ErrorCode, FrontEnd, Result};

use crate::context::Context;
use crate::{Home, VERSION, counted};

/// It starts the MCP servers, but runs no tool and migrates no database. Only with `online` does it reach the network.
///
/// A home that could not be found or made is a finding like any other.
pub async fn examine(home: Result<Home>, online: bool) -> Checkup {
    // The config is checked also where the database cannot be opened.
    let open = |home| Context::with_store(home, FrontEnd::Library, vec![], |_| Store::scratch());
    match home.clone().and_then(open) {
        Ok(context) => {
            let checkup = examine_in(&context, online).await;
            context.servers.stop_all().await;
            checkup
        }
        Err(error) => checkup(home.as_ref().ok(), Err(error)),
    }
}

/// As `examine`, with the servers that this process has.
pub async fn examine_in(context: &Context, online: bool) -> Checkup {
    checkup(Some(&context.home), findings(context, online).await)
}

fn checkup(home: Option<&Home>, findings: Result<Vec<Finding>>) -> Checkup {
    let shown = |path: fn(&Home) -> PathBuf| home.map(|it| path(it).display().to_string()).unwrap_or_default();
    let findings = findings.unwrap_or_else(|error| {
        vec![fault("Data folder", error.message, "Put this right, or set COUNTERSIGN_HOME to another folder.")]
    });
    let ok = findings.iter().all(|it| it.health != Health::Fault);
    Checkup { ok, version: VERSION.into(), home: shown(|it| it.folder().into()), logs: shown(Home::logs), findings }
}

async fn findings(context: &Context, online: bool) -> Result<Vec<Finding>> {
    let home = &context.home;
    let (config, examined) = (context.config(), home.clone());
    let stored = tokio::task::spawn_blocking(move || data::database(&examined)).await;

    let mut findings = vec![data::folder(home)];
    findings.push(match &config {
        Ok(config) => {
            ok("Config", format!("It has {} and no mistakes.", counted(config.agents.len(), "agent", "agents")))
        }
        Err(error) => fault("Config", &error.message, "Correct it. Keys and tools are checked once it is right."),
    });
    findings.extend(stored.map_err(|_| ErrorCode::Interrupted.because("The check of the database ended early."))?);
    let (config, file) = (config.ok(), context.config_file.as_json().unwrap_or_default());
    findings.extend(keys::findings(context, config.as_deref(), &file, online).await);
    if let Some(config) = &config {
        findings.extend(programs::findings(home, config, &file).await);
        findings.extend(servers::findings(context, config, online).await);
        findings.extend(rules::findings(context, config));
    }
    findings.extend([data::meaning(context), data::logs(home)]);
    Ok(findings.into_iter().map(|it| cleaned(context, it)).collect())
}

fn cleaned(context: &Context, finding: Finding) -> Finding {
    let redactor = context.secrets.redactor();
    let clean = |text: String| redactor.text(&text).into_owned();
    Finding { detail: clean(finding.detail), remedy: finding.remedy.map(clean), ..finding }
}

fn ok(subject: &str, detail: impl Into<String>) -> Finding {
    Finding { subject: subject.into(), health: Health::Ok, detail: detail.into(), remedy: None }
}

fn note(subject: &str, detail: impl Into<String>, remedy: impl Into<String>) -> Finding {
    Finding { health: Health::Note, remedy: Some(remedy.into()), ..ok(subject, detail) }
}

fn fault(subject: &str, detail: impl Into<String>, remedy: impl Into<String>) -> Finding {
    Finding { health: Health::Fault, ..note(subject, detail, remedy) }
}
