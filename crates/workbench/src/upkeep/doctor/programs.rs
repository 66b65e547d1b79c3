//! Checks that the programs and folders that the config names exist. No program is started.

use std::collections::BTreeMap;

use countersign_config::Config;
use countersign_files::Home;
use countersign_protocol::Finding;
use countersign_tools::{Program, Vault};
use countersign_types::{Setting, ToolEntry};

use super::finding::{fault, note, ok};

pub async fn findings(home: &Home, config: &Config) -> Vec<Finding> {
    let program = |command, env| Program { command, env, folder: home.folder().into(), vault: Vault::default() };
    let mut programs = vec![];
    for (name, tool) in &config.entries.tools {
        if let Some(command) = &tool.command {
            programs.push((format!("Tool {name}"), program(command.clone(), tool.env.clone())));
        }
    }
    let video = "video_transcript";
    let is_built_in = config.entries.tools.get(video).is_none_or(ToolEntry::is_policy_only);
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
