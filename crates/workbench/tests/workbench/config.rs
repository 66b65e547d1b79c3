use crate::fixture::*;

#[tokio::test]
async fn a_mistake_is_named_by_its_key_and_line() {
    let desk = Fixture::open().await;
    let good = desk.config();
    for (old, new, named) in [
        (r#"approval = "always""#, r#"aproval = "never""#, "line 10, tools.refund.aproval: unknown key"),
        (r#"approval = "always""#, r#"approval = "Never""#, r#"line 10, tools.refund.approval: it must be "always""#),
        (
            r#"approval = "always""#,
            r#"approval = { when = "args.amount >" }"#,
            "line 10, tools.refund.approval: it is not a CEL",
        ),
        (r#"approval = "always""#, r#"approval = { wen = "false" }"#, "line 10, tools.refund.approval: it must be"),
        (r#"approval = "always""#, r#"identity = ["order"]"#, "line 10, tools.refund.identity: order is not one of"),
        (r#"approval = "always""#, r#"precheck = "refund""#, "line 10, tools.refund.precheck: refund runs unasked"),
        ("/refund\"", "/{type}\"", "line 9, tools.refund.http.url: {type} is not one of"),
        (
            "/refund\"",
            "/refund\", headers = { 'Bad Name' = 'x' }",
            "line 9, tools.refund.http.headers.Bad Name: a header's name",
        ),
        (r#"approval = "always""#, "approval = never", "line 10, approval: "),
        (r#"approval = "always""#, "timeout_seconds = 0", "line 10, tools.refund.timeout_seconds: it must be a number"),
        (r#"approval = "always""#, r#"command = ["x"]"#, "line 10, tools.refund.command: a tool has http or command"),
        (
            r#""number""#,
            r#""money""#,
            "line 7, tools.refund.parameters: it is not a usable JSON Schema: at /properties/amount",
        ),
        ("/refund\"", "/{order}\"", "line 9, tools.refund.http.url: {order} is not one of"),
        ("/refund\"", "/refund\", baerer = \"x\"", "line 9, tools.refund.http.baerer: unknown key"),
        ("[tools.lookup]", "[tools.'look up']", "line 12, tools.look up: a tool's name"),
        ("[tools.lookup]", "[tool.lookup]", "line 12, tool.lookup: unknown key `tool`"),
        ("\"openai-chat\"", "\"openai\"", "line 2, providers.main.format: unknown value"),
        ("format = \"openai-chat\"", "", "line 1, providers.main: missing key `format`"),
        ("base_url = \"http://", "base_url = \"", "line 3, providers.main.base_url: the address must be"),
        ("/v1", "/v1?api_key=abc", "line 3, providers.main.base_url: the address must not hold"),
        (
            "provider = \"main\"",
            "provider = \"mian\"",
            "line 18, agents.support.provider: There is no provider named \"mian\"",
        ),
        ("\"lookup\"]", "\"lookups\"]", "line 20, agents.support.tools: There is no tool named \"lookups\""),
        ("model = \"small\"", "", "line 17, agents.support.model: it must name a model"),
    ] {
        std::fs::write(desk.home.config(), good.replace(old, new)).unwrap();
        let error = desk.bench.check_config().expect_err(new);
        assert!(error.code == ErrorCode::Config && error.message.contains(named), "{named} is not in: {error}");
    }
}

#[tokio::test]
async fn a_key_that_was_pasted_into_the_config_is_not_repeated() {
    let desk = Fixture::open().await;
    let good = desk.config();
    for line in [
        "key_env = \"sk-live-12345678\"",
        "api_key = \"sk-live-12345678\"",
        "key_env = sk-live-12345678",
        "headers = \"Authorization: sk-live-12345678\"",
        "headers = { x = { env = \"sk-live-12345678\" } }",
    ] {
        std::fs::write(desk.home.config(), good.replace("[providers.main]", &format!("[providers.main]\n{line}")))
            .unwrap();
        let message = desk.bench.check_config().unwrap_err().message;
        assert!(message.contains("line 2") && !message.contains("12345678"), "{message}");
    }
}

#[tokio::test]
async fn a_file_from_windows_means_the_same_and_keeps_its_comments_and_line_ends() {
    let desk = Fixture::open().await;
    desk.change_config("model = \"small\"", "model = \"small\"\ninstructions = '''One.\nTwo.'''");
    let clean = desk.config();
    std::fs::write(desk.home.config(), format!("\u{feff}{}", clean.replace('\n', "\r\n"))).unwrap();
    desk.model.will([says("Hello.")]);
    desk.say("Hi").await;
    assert_eq!(desk.model.bodies().await[0]["messages"][0]["content"], "One.\nTwo.");

    desk.bench.set_model("support", "main", "large").unwrap();
    assert_eq!(desk.config(), clean.replace("small", "large").replace('\n', "\r\n"));
}

#[tokio::test]
async fn an_entry_without_an_executor_changes_only_a_built_in_tools_gate() {
    let desk = Fixture::first_run().await;
    let agent = "[agents.desk]\nprovider = 'rehearsal'\ntools = ['lookup_order', 'process_refund']";
    std::fs::write(desk.home.config(), format!("[tools.lookup_order]\napproval = 'always'\n{agent}")).unwrap();
    let agent = desk.bench.overview().unwrap().agents.remove(0);
    assert!(agent.plays_scenes && agent.tools.iter().all(|tool| tool.gated));
}

#[tokio::test]
async fn a_missing_key_is_named_and_a_wrong_number_is_given_its_range() {
    for (old, new, said) in [
        (r#"{ method = "POST", url"#, "{ url", "missing key `method`"),
        (r#""POST", url ="#, r#""POST" } #"#, "missing key `url`"),
        (r#""POST""#, r#""fetch""#, r#""fetch" is not one of"#),
        ("[agents.support]", "[agents.support]\nsummarize_at_percent = -1", "from 10 to 100, but is -1"),
        ("[agents.support]", "[agents.support]\nmax_depth = 5000000000", "from 1 to 16, but is 5000000000"),
        ("[agents.support]", "[agents.support]\nmax_steps = {}", "it is a table, and should be a whole number"),
    ] {
        let desk = Fixture::open().await;
        desk.change_config(old, new);
        let message = desk.bench.check_config().unwrap_err().message;
        assert!(message.contains(said), "{message}");
    }
}
