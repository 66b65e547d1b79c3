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
}
