//! Checks that a database of each stored format still opens. The files of these databases are never regenerated.

use serde_json::json;

use crate::{Home, text};

#[test]
fn format_1_keeps_its_sessions_its_audit_chain_and_its_waiting_call() {
    let home = Home::new();
    std::fs::write(home.0.path().join("countersign.db"), include_bytes!("format-1.db")).unwrap();

    assert_eq!(home.json(&["sessions"], 0).as_array().unwrap().len(), 4);
    let outcomes = &home.json(&["stats"], 0)["outcomes"];
    let counts = ["executed", "validation_failed", "unknown_function", "rejected"].map(|it| &outcomes[it]);
    assert_eq!(json!(counts), json!([2, 1, 1, 1]));
    let verified = home.json(&["audit", "verify"], 0);
    assert_eq!(verified["newest_hash"], "47aff23a9773d2f007330e56a887c7ad3b314bf2ac6c04cf51d56bb952b983aa");
    let edited = home.json(&["show", "c88da53eeb28b8af"], 0);
    assert_eq!(edited["text"], "The refund has gone through, to the card that paid for the order.");
    assert_eq!(home.json(&["sessions", "search", "gone through"], 0)[0]["kind"], "reply");

    let ledger = home.json(&["ledger"], 0);
    let [refund] = &ledger["rows"].as_array().unwrap()[..] else { panic!("{ledger}") };
    let entries = home.json(&["audit", "export"], 0);
    let edit = entries
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["entry"])
        .find(|it| it["edited_arguments"].is_string())
        .unwrap();
    assert_eq!((&refund["call"], &refund["by"]), (&edit["call"], &edit["fact"]["by"]["user"]));
    assert_eq!(refund["arguments"].to_string(), text(&edit["edited_arguments"]));

    let waiting = home.json(&["pending"], 0);
    let turn = home.json(&["reject", text(&waiting[0]["id"])], 0);
    assert_eq!(turn["status"], "done");
}

#[test]
fn format_3_keeps_its_memory_its_summary_its_fork_and_its_waiting_delegate() {
    let home = Home::new();
    std::fs::write(home.0.path().join("countersign.db"), include_bytes!("format-3.db")).unwrap();
    home.write(
        "config.toml",
        "agents.lead.provider = 'rehearsal'\n[agents.refund_desk]\nprovider = 'rehearsal'\ntools = ['process_refund']",
    );

    assert_eq!(home.json(&["memory", "search", "lead", "parrot teapot"], 0)["entries"].as_array().unwrap().len(), 2);
    let summarized = home.json(&["show", "16f6e8a2f5a3b85a"], 0);
    assert_eq!(summarized["output"], json!({"welcome": true}));
    assert!(summarized["events"].as_array().unwrap().iter().any(|it| it["summary"] == "They have a parrot."));
    assert_eq!(home.json(&["sessions"], 0)[0]["forked_from"], "16f6e8a2f5a3b85a");

    let waiting = home.json(&["pending"], 0);
    assert_eq!(waiting[0]["agents"], json!(["lead", "refund_desk"]));
    assert_eq!(home.json(&["approve", text(&waiting[0]["id"])], 0)["calls"][1]["outcome"], "executed");
}
