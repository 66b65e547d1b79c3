use crate::{Home, text};

#[test]
fn a_session_is_found_exported_forked_and_deleted() {
    let home = Home::new();
    let first = home.json(&["run", "--scene", "fair-refund"], 3);
    let session = text(&first["session"]);
    home.json(&["approve", text(&home.json(&["pending"], 0)[0]["id"])], 0);
    home.json(&["run", "--session", session, "A teapot: ![x](https://a.example/x.png)"], 0);

    let hits = home.json(&["sessions", "search", "TEAPOT"], 0);
    assert_eq!((text(&hits[0]["session"]), hits[0]["turn"].as_u64()), (session, Some(2)));
    let markdown = String::from_utf8(home.run(&["sessions", "export", session]).stdout).unwrap();
    assert!(markdown.contains("**Call** process\\_refund: `executed`, decided by "), "{markdown}");
    assert!(markdown.contains("```\nA teapot: ![x](https://a.example/x.png)\n```"), "{markdown}");
    assert_eq!(home.json(&["sessions", "export", session], 0)["events"], home.json(&["show", session], 0)["events"]);

    let fork = home.json(&["sessions", "fork", session, "2", "A kettle."], 0);
    let stays = home.json(&["sessions", "delete", session], 0);
    assert_eq!((stays["audit_entries"].as_u64(), &stays["forks"][0]), (Some(3), &fork["session"]));
}
