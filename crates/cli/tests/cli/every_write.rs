//! Watches the real binary's system calls with strace, and kills it at each write to the log in turn.

use std::os::unix::process::ExitStatusExt;

use super::*;

/// A home in which a payment waits for approval, and that call.
fn waiting_payment() -> (Home, Value) {
    let home = Home::with_till();
    home.write("go", "");
    let call = home.json(&["run", "--call", "pay", "{}"], 3)["calls"][0].take();
    (home, call)
}

/// Returns whether the command was killed, and its trace. All of its work on the log is on its first thread.
fn approve_under_strace(home: &Home, call: &Value, options: &[&str]) -> (bool, String) {
    let mut strace = Command::new("strace");
    strace.args(options).args([env!("CARGO_BIN_EXE_countersign"), "approve", text(&call["id"]), "--json"]);
    let output = strace.env("COUNTERSIGN_HOME", home.0.path()).output().expect("strace is installed");
    (output.status.signal() == Some(9), String::from_utf8_lossy(&output.stderr).into_owned())
}

fn audit(home: &Home) -> Vec<String> {
    home.json(&["audit", "export"], 0).as_array().unwrap().iter().map(|row| text(&row["what"]).to_owned()).collect()
}

#[test]
fn the_decision_and_the_start_are_synced_before_the_tool_is_called() {
    let (home, call) = waiting_payment();
    let watched = "trace=pwrite64,fsync,fdatasync,clone,clone3,vfork,fork";
    let (_, trace) = approve_under_strace(&home, &call, &["-y", "-s", "5000", "-e", watched]);
    let is_spawn =
        |line: &&str| (line.starts_with("clone") || line.contains("fork(")) && !line.contains("CLONE_THREAD");
    let before_tool: Vec<_> =
        trace.lines().take_while(|line| !is_spawn(line)).filter(|line| line.contains(".db-wal>")).collect();
    assert!(trace.lines().any(|line| is_spawn(&line)) && home.payments() == 1, "{trace}");

    let first = |event: &str| before_tool.iter().position(|line| line.contains(event)).expect(event);
    let is_sync = |line: &&str| line.starts_with("fsync(") || line.starts_with("fdatasync(");
    assert!(before_tool[first(r#"decided\",\"call"#)..first("execution_started")].iter().any(is_sync));
    assert!(before_tool.last().is_some_and(is_sync), "something was written after the last sync");
}

#[test]
fn a_crash_at_any_write_runs_nothing_twice_and_loses_no_decision() {
    let mut found = std::collections::BTreeSet::new();
    for write in 1.. {
        let (home, call) = waiting_payment();
        let kill = format!("inject=pwrite64:signal=KILL:when={write}");
        if !approve_under_strace(&home, &call, &["-e", "trace=pwrite64", "-e", &kill]).0 {
            break;
        }
        let outcome = text(&home.json(&["show", text(&call["session"])], 0)["calls"][0]["outcome"]).to_owned();
        let (resume, approve) = (["resume", text(&call["session"])], ["approve", text(&call["id"])]);
        let (entries, paid, go_on): (&[&str], _, _) = match outcome.as_str() {
            "awaiting_approval" => (&[], 0, approve),
            "queued" => (&["approved"], 0, resume),
            "outcome_unknown" => (&["approved", "started", "unknown"], 1, ["confirm", text(&call["id"])]),
            "executed" => (&["approved", "started", "executed"], 1, resume),
            other => panic!("write {write} left the call {other}"),
        };
        assert_eq!(
            (audit(&home), home.payments()),
            (entries.iter().map(|&it| it.into()).collect(), paid),
            "write {write}"
        );
        assert_eq!(
            (&home.json(&go_on, 0)["calls"][0]["outcome"], home.payments()),
            (&"executed".into(), 1),
            "write {write}"
        );
        assert_eq!(home.json(&["audit", "verify"], 0)["ok"], true);
        found.insert(outcome);
    }
    assert_eq!(Vec::from_iter(found), ["awaiting_approval", "executed", "outcome_unknown", "queued"]);
}
