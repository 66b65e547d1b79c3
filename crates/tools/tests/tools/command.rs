use std::collections::BTreeMap;
use std::path::Path;

use countersign_types::Ending::{Failed, Succeeded, Unknown};
use countersign_types::Setting;

use super::*;

fn command(words: &[&str], folder: &Path) -> Tool {
    let (command, env) =
        (words.iter().map(|&it| Setting::Text(it.into())).collect(), [("OWN".into(), Setting::Text("mine".into()))]);
    tool(CommandTool(Program { command, env: BTreeMap::from(env), folder: folder.into(), vault: Vault::default() }))
}

fn shell(script: &str, folder: &Path) -> Tool {
    command(&["sh", "-c", script], folder)
}

#[tokio::test]
async fn a_command_gets_json_and_only_its_own_environment() {
    let printed = run(&shell("cat; env", "/".as_ref()), json!({"text": "$(id)"})).await.text;
    assert!(printed.starts_with("{\"text\":\"$(id)\"}\n") && printed.contains("OWN=mine"), "{printed}");
    assert!(std::env::var("CARGO_PKG_NAME").is_ok() && !printed.contains("CARGO_PKG_NAME"));
}

#[tokio::test]
async fn what_an_ending_means_depends_on_the_gate() {
    for (script, if_gated, if_free, told) in [
        ("echo out of paper >&2; exit 3", Failed, Failed, "exit status 3. out of paper"),
        ("yes warning | head -n 50000 >&2; echo the cause >&2; echo out; exit 1", Failed, Failed, "the cause\nout"),
        ("kill -9 $$", Unknown, Failed, "SIGKILL"),
        ("head -c 9000000 /dev/zero", Succeeded, Failed, "8 MiB"),
        ("sleep 3 & echo done", Succeeded, Succeeded, "done"),
    ] {
        let gated = shell(script, "/".as_ref());
        for (observed, ending) in
            [(run(&gated, json!({})).await, if_gated), (run(&gated.free(), json!({})).await, if_free)]
        {
            assert!(observed.ending == ending && observed.text.contains(told), "{script}: {observed:?}");
        }
    }
}

#[tokio::test]
async fn a_command_that_prints_without_end_is_stopped() {
    let gated = Tool { timeout: Duration::from_secs(1), ..shell("yes", "/".as_ref()) };
    assert_eq!(run(&gated, json!({})).await.ending, Unknown);
    assert!(run(&shell("yes", "/".as_ref()).free(), json!({})).await.text.contains("8 MiB"));
}

#[tokio::test]
async fn a_command_that_hangs_is_killed_with_all_that_it_started() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // The pipe closes only when the grandchild that holds it open has ended.
    let reader = tokio::task::spawn_blocking(|| std::fs::read_to_string(pipe).unwrap());
    let tool = Tool {
        timeout: Duration::from_secs(2),
        ..shell("(echo up; sleep 60; echo alive) > pipe & wait", folder.path())
    };
    assert_eq!(run(&tool, json!({})).await.ending, Unknown);
    assert_eq!(reader.await.unwrap(), "up\n");
}

#[tokio::test]
async fn a_command_that_cannot_start_has_done_nothing() {
    let missing = command(&["./missing"], "/".as_ref());
    let observed = run(&missing, json!({})).await;
    assert!(observed.ending == Failed && observed.text.starts_with("./missing could not start"), "{observed:?}");
}
