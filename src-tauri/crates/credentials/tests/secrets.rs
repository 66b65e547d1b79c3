use countersign_credentials::{Place, is_unusual};

#[test]
fn a_name_or_a_place_tells_a_secret_of_any_length() {
    let names =
        "DB_PASSWORD SMTP_PASS smtpPass SSHPASS PGPASSWORD MYSQL_PWD GH_PAT API_KEY_2 SECRET_KEY_BASE CARD_PIN appid";
    for name in names.split(' ') {
        assert_eq!(Place::Named(name).secrets("r2d2"), ["r2d2"], "{name}");
    }
    for place in [Place::After("--db-pass"), Place::Header("X-Auth"), Place::Bearer, Place::BasicUser(Some(""))] {
        assert_eq!(place.secrets("r2d2"), ["r2d2"], "{place:?}");
    }
}

#[test]
fn an_ordinary_setting_is_none() {
    for (place, value) in [
        (Place::Named("PATH"), "/usr/bin"),
        (Place::Named("MAX_TOKENS"), "20000000"),
        (Place::Named("TOKEN_ENDPOINT"), "https://id.example/oauth/token"),
        (Place::Named("PASSWORD_POLICY"), "standard"),
        (Place::Named("PROXY_BYPASS"), "localhost"),
        (Place::Named("JIRA_PROJECT_KEY"), "SHOP42"),
        (Place::Named("group_key"), "created_at"),
        (Place::Named("USE_AUTH"), "true"),
        (Place::Named("GOOGLE_APPLICATION_CREDENTIALS"), "/etc/shop/account.json"),
        (Place::Header("anthropic-beta"), "prompt-caching-2024-07-31"),
        (Place::Header("X-Tenant-Id"), "5b2d40867f3a9c1e88"),
        (Place::After("-c"), "token = os.environ['T']; rows.sort(key=len); f(secret=read())"),
        (Place::After("--user"), "1000:1000"),
        (Place::BasicUser(Some("r2d2")), "AC5b2d40867f3a9c1e885b2d40867f3a9c"),
        (Place::BasicPassword, "X"),
        (Place::Text, "https://api.twilio.com/2010-04-01/Accounts/AC5b2d40867f3a9c1e885b2d40867f3a9c/Messages.json"),
        (Place::Text, "https://sheets.example/v4/spreadsheets/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms/values"),
        (Place::Text, "https://shop.example/v2/getCustomerOrdersByStatusV2/{id}?token={token}&page_token=a1b2c3d4e5"),
        (Place::Text, "https://shop.example:8443/webhooks/order-created-2024/@me"),
    ] {
        assert_eq!(place.secrets(value), [""; 0], "{place:?}");
    }
}

#[test]
fn a_secret_is_found_within_a_text() {
    for marked in [
        "https://hooks.slack.com/services/T0A1/B0B2/«abcdefghijklmnopqrstuvwx»",
        "https://discord.com/api/webhooks/1093/«kQ-vT_wordsandmorewordsandmore»?wait=true",
        "https://api.telegram.org/bot«5512:AAF-x_9»/sendMessage",
        "https://hooks.zapier.com/hooks/catch/1234/«bq9xk2e»/",
        "https://mcp.zapier.com/api/mcp/s/«YWJjZGVmZ2hpamts==»/mcp",
        "https://mcp.pipedream.net/«8f14e45f-ceea-467f-a0e6-0b2f1c9d7a31»/gmail",
        "https://maker.ifttt.com/trigger/door/with/key/«dX3k9Lq2»",
        "https://rates.example/v6/«9aa3d95b3bc440fa88ea12ea»/latest/{currency}",
        "https://shop.example/orders?v=1&api_key=«k1»&pass=«k2»",
        "postgres://shop:«r2d2»@db/shop",
        "Server=db;User Id=shop;Password=«r2#d2»;",
        "--smtp-pass=«r2d2»",
        "report --password «admin» -u «bob:admin» -v",
        "X-Api-Key: «r2d2»",
        "Authorization: Basic «Ym9iOnIyZDI=»",
        r#"{\"db_password\": \"«two words»\"}"#,
    ] {
        let expected: Vec<_> = marked.split(['«', '»']).skip(1).step_by(2).collect();
        assert_eq!(Place::Text.secrets(&marked.replace(['«', '»'], "")), expected, "{marked}");
    }
    assert_eq!(Place::Text.secrets("redis://:p%40ss@cache"), ["p%40ss", "p@ss"]);
}

#[test]
fn a_short_secret_is_unusual_if_no_text_would_hold_it_by_chance() {
    assert_eq!(["hunter2", "a7#q", "pAssWd"].map(is_unusual), [true; 3]);
    assert_eq!(["admin", "Secret", "447100", "eu-1", "49.99", "v2"].map(is_unusual), [false; 6]);
}
