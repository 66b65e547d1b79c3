use serde_json::json;

use crate::Home;

#[test]
fn memories_and_documents_are_added_found_and_removed() {
    let home = Home::new();
    home.write("terms.md", "# Terms\n\nA teapot can be returned.");
    let terms = home.0.path().join("terms.md");
    let id = home.json(&["memory", "add", "refund_desk", "They collect teapots."], 0)["id"].to_string();
    assert_eq!(home.json(&["memory", "attach", "refund_desk", terms.to_str().unwrap()], 0)["passages"], 1);

    let found = home.run(&["memory", "search", "refund_desk", "teapot"]);
    assert!(String::from_utf8_lossy(&found.stdout).contains("terms.md, line 1"));
    assert!(String::from_utf8_lossy(&found.stderr).contains("by words alone"));
    assert_eq!(home.run(&["memory", "list", "nobody"]).status.code(), Some(2));

    home.json(&["memory", "delete", &id], 0);
    home.json(&["memory", "detach", "refund_desk", "terms.md"], 0);
    assert_eq!(home.json(&["memory", "list", "refund_desk"], 0), json!({"memories": [], "documents": []}));
}

#[test]
fn a_document_is_replaced_by_its_own_file_and_by_no_namesake_unless_that_is_asked_for() {
    let home = Home::new();
    let attach = |folder: &str, terms: &str, flags: &[&str]| {
        std::fs::create_dir_all(home.0.path().join(folder)).unwrap();
        let file = home.0.path().join(folder).join("terms.md");
        std::fs::write(&file, terms).unwrap();
        home.json(&[&["memory", "attach", "refund_desk", file.to_str().unwrap()], flags].concat(), 0)["name"].take()
    };
    assert_eq!(attach("acme", "Pay in May.", &[]), "terms.md");
    assert_eq!(attach("globex", "Pay in June.", &[]), "globex/terms.md");
    assert_eq!(attach("acme/../globex", "Pay in July.", &[]), "globex/terms.md");
    assert_eq!(attach("moved", "Pay in August.", &["--replace", "terms.md"]), "terms.md");
    let found = home.json(&["memory", "search", "refund_desk", "pay"], 0);
    let mut texts: Vec<_> = found["entries"].as_array().unwrap().iter().map(|it| crate::text(&it["text"])).collect();
    texts.sort();
    assert_eq!(texts, ["Pay in August.", "Pay in July."]);
}

#[test]
fn a_model_file_that_is_not_the_known_one_is_not_kept() {
    use std::io::{BufRead, BufReader, Write};

    let (home, mirror) = (Home::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let address = format!("http://{}/", mirror.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut socket, _) = mirror.accept().unwrap();
        BufReader::new(&socket).lines().find(|line| line.as_ref().unwrap().is_empty());
        socket.write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\n{}").unwrap();
    });
    let output = home.command(&["memory", "download"]).env("HF_ENDPOINT", address).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("config.json is not the file that was expected"),
        "{output:?}"
    );
    assert_eq!(home.json(&["memory"], 0)["model"]["state"]["type"], "missing");
    assert_eq!(std::fs::read_dir(home.0.path().join("models/all-MiniLM-L6-v2")).unwrap().count(), 0);
}
