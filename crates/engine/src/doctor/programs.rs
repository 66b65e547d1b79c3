//! The programs and folders that the config names. No program is started.

use std::collections::BTreeMap;

use countersign_tools::{Program, Setting, Vault};
use countersign_types::view::Finding;
use serde::Deserialize;
use serde_json::Value;

use super::{fault, note, ok};
use crate::Home;
use crate::config::Config;

pub async fn findings(home: &Home, config: &Config, file: &Value) -> Vec<Finding> {
    let program = |command, env| Program { command, env, folder: home.folder().into(), vault: Vault::default() };
    let mut programs = vec![];
    for (name, tool) in file["tools"].as_object().into_iter().flatten() {
        if let Ok(command) = Vec::deserialize(&tool["command"]) {
            let env = BTreeMap::deserialize(&tool["env"]).unwrap_or_default();
            programs.push((format!("Tool {name}"), program(command, env)));
        }
    }
    let (video, entry) = ("video_transcript", &file["tools"]["video_transcript"]);
    let is_built_in = entry["command"].is_null() && entry["http"].is_null();
    if is_built_in && config.agents.values().any(|agent| agent.tools.get(video).is_some()) {
        programs.push((format!("Tool {video}"), program(vec![Setting::Text("yt-dlp".into())], BTreeMap::new())));
    }

    let mut findings = vec![];
    for (subject, program) in programs {
        findings.push(examine(&subject, &program).await);
    }
    for agent in config.agents.values() {
        let missing = agent.folders.iter().filter(|it| !it.is_dir());
        findings.extend(missing.map(|it| no_folder(&format!("Agent {}", agent.name), it)));
    }
    findings
}

pub async fn examine(subject: &str, program: &Program) -> Finding {
    let Some(Setting::Text(name)) = program.command.first() else {
        return note(subject, "A secret names its program, so it was not looked for.", "Try it under Tools.");
    };
    if !program.folder.is_dir() {
        return no_folder(subject, &program.folder);
    }
    match program.locate().await {
        Some(path) => ok(subject, format!("It runs {}.", path.display())),
        None if name.contains(std::path::is_separator) => {
            fault(subject, format!("{name} is missing, or cannot be run."), "Correct its path, or make it executable.")
        }
        None => fault(subject, format!("{name} is not on PATH."), "Install it, or add its folder to PATH."),
    }
}

fn no_folder(subject: &str, folder: &std::path::Path) -> Finding {
    fault(subject, format!("There is no folder {}.", folder.display()), "Make it, or correct the config.")
}
