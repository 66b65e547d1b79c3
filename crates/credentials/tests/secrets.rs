use countersign_credentials::{
    SettingLocation, is_plain_setting, is_unusual, keys_in_file, may_occur_in_text, redact_possible_keys,
};

#[test]
fn a_name_or_a_place_tells_a_secret_of_any_length() {
    let names =
        "DB_PASSWORD SMTP_PASS smtpPass SSHPASS PGPASSWORD MYSQL_PWD GH_PAT API_KEY_2 SECRET_KEY_BASE CARD_PIN appid";
    for name in names.split(' ') {
        assert_eq!(SettingLocation::Named(name).secrets("r2d2"), ["r2d2"], "{name}");
    }
    for place in [
        SettingLocation::After("--db-pass"),
        SettingLocation::Header("X-Auth"),
        SettingLocation::Bearer,
        SettingLocation::BasicUser(Some("")),
    ] {
        assert_eq!(place.secrets("r2d2"), ["r2d2"], "{place:?}");
    }
}

#[test]
fn an_ordinary_setting_is_none() {
    for (place, value) in [
        (SettingLocation::Named("PATH"), "/usr/bin"),
        (SettingLocation::Named("MAX_TOKENS"), "20000000"),
        (SettingLocation::Named("TOKEN_ENDPOINT"), "https://id.example/oauth/token"),
        (SettingLocation::Named("PASSWORD_POLICY"), "standard"),
        (SettingLocation::Named("PROXY_BYPASS"), "localhost"),
        (SettingLocation::Named("JIRA_PROJECT_KEY"), "SHOP42"),
        (SettingLocation::Named("group_key"), "created_at"),
        (SettingLocation::Named("USE_AUTH"), "true"),
        (SettingLocation::Named("GOOGLE_APPLICATION_CREDENTIALS"), "/etc/shop/account.json"),
        (SettingLocation::Header("anthropic-beta"), "prompt-caching-2024-07-31"),
        (SettingLocation::Header("X-Tenant-Id"), "5b2d40867f3a9c1e88"),
        (SettingLocation::After("-c"), "token = os.environ['T']; rows.sort(key=len); f(secret=read())"),
        (SettingLocation::After("--user"), "1000:1000"),
        (SettingLocation::BasicUser(Some("r2d2")), "AC5b2d40867f3a9c1e885b2d40867f3a9c"),
        (SettingLocation::BasicPassword, "X"),
        (
            SettingLocation::Text,
            "https://api.twilio.com/2010-04-01/Accounts/AC5b2d40867f3a9c1e885b2d40867f3a9c/Messages.json",
        ),
        (
            SettingLocation::Text,
            "https://sheets.example/v4/spreadsheets/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms/values",
        ),
        (
            SettingLocation::Text,
            "https://shop.example/v2/getCustomerOrdersByStatusV2/{id}?token={token}&page_token=a1b2c3d4e5",
        ),
        (SettingLocation::Text, "https://shop.example/find?where=%7B%22a%22%3A1%2C%22b%22%3A2%7D"),
        (SettingLocation::Text, "https://shop.example:8443/webhooks/order-created-2024/@me"),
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
        assert_eq!(SettingLocation::Text.secrets(&marked.replace(['«', '»'], "")), expected, "{marked}");
    }
    assert_eq!(SettingLocation::Text.secrets("redis://:p%40ss@cache"), ["p%40ss", "p@ss"]);
}

#[test]
fn a_short_secret_is_unusual_if_no_text_would_hold_it_by_chance() {
    assert_eq!(["hunter2", "a7#q", "pAssWd"].map(is_unusual), [true; 3]);
    assert_eq!(["admin", "Secret", "447100", "eu-1", "49.99", "v2"].map(is_unusual), [false; 6]);
}

const KEY: &str = "Zq8xW3vB7nK2mP9rT4yH6jL1";

#[test]
fn a_jumble_in_a_query_is_a_key_unless_its_name_is_an_ids() {
    assert_eq!(
        SettingLocation::ToolAddress.secrets(&format!("https://x.example/run?code={KEY}==&v=1")),
        [format!("{KEY}==")]
    );
    assert_eq!(SettingLocation::Query("code").secrets(KEY), [KEY]);
    for name in ["voice_id", "spreadsheetId", "ref", "page_token"] {
        assert!(!SettingLocation::Text.has_secret(&format!("https://x.example/run?{name}={KEY}")), "{name}");
    }
}

#[test]
fn a_password_is_known_by_its_program() {
    let secrets = |line: &str| {
        let words: Vec<_> = line.split(' ').collect();
        (1..words.len()).flat_map(|at| SettingLocation::after(&words[..at]).secrets(words[at])).collect::<Vec<_>>()
    };
    for line in ["/bin/mysql -uroot -pr2d2 shop", "sshpass -p r2d2 ssh -p 22 host", "redis-cli -p 6379 -a r2d2 ping"] {
        assert_eq!(secrets(line), ["r2d2"], "{line}");
        assert_eq!(SettingLocation::Text.secrets(line), ["r2d2"], "{line}");
    }
    for line in ["sort --key 2,2n", "docker login --password-stdin host", "docker run --name mysql -p3306:3306"] {
        assert!(secrets(line).is_empty() && !SettingLocation::Text.has_secret(line), "{line}");
    }
}

#[test]
fn a_jumble_in_a_path_is_always_withheld_and_is_sought_elsewhere_only_for_a_hook() {
    for url in [
        "https://api.elevenlabs.io/v1/text-to-speech/21m00Tcm4TlvDq8ikWAM",
        "https://login.microsoftonline.com/72f988bf-86f1-41af-91ab-2d7cd011db47/oauth2/v2.0/token",
        "https://raw.githubusercontent.com/a/mcp-list/9fceb02d0ae598e95dc970b74767f19372d61af8/x.json",
    ] {
        assert!(
            SettingLocation::ToolAddress.has_secret(url) && SettingLocation::ToolAddress.secrets(url).is_empty(),
            "{url}"
        );
        assert!(redact_possible_keys(url).contains("/[redacted]"), "{url}");
    }
    let key = "abcdxkqwmzpvhtrnbgyejsufloaicdke";
    assert_eq!(SettingLocation::ToolAddress.secrets(&format!("https://hook.eu1.make.com/{key}")), [key]);
}

#[test]
fn a_word_or_a_region_is_ordinary_and_a_row_of_letters_is_not() {
    assert_eq!(["postgres", "password", "qwkdhzrtplmnbvcx"].map(may_occur_in_text), [true, true, false]);
    assert_eq!(["localhost", "eu-west-1", "bank-8hq2mz"].map(is_plain_setting), [true, true, false]);
}

#[test]
fn a_file_loses_its_keys_and_none_of_its_code() {
    for marked in [
        r#"{"env": {"STRIPE": "«sk_live_KEY»", "SHOP_TOKEN": "«KEY»"}, "args": ["--api-key", "«KEY»"]}"#,
        "npmAuthToken: «KEY»\nAuthorization: Bearer «KEY»\nDB_PASS=«hunter2»",
        "define('DB_PASSWORD', '«tr0ub4dor9x»');",
        "- name: SHOP_TOKEN\n  value: «KEY»\n- name: SHOP\n  value: KEY",
        r#"{"api_key": {"type": "string", "const": "«KEY»"}}"#,
        "AccountName=shop;AccountKey=«KEY==»;",
        "url = 'postgres://shop:«r2d2»@db/shop' + 'https://x.example/run?code=«KEY»'",
        "https://hooks.slack.com/services/T0A1/B0B2/«KEY»",
        "«KEY»\n",
        "let token = base64UrlEncodeSha256Digest; password = form.password2; key: string; secret = read(path)",
        r#"{"password": "Password", "token": "access_token", "class": "sk-loading-spinner-circle-large"}"#,
        "f'postgres://{user}:{password}@db' postgres://me:${PASS}@db redis://me:password@db http://localhost:80/@me",
        "from hub import hf_hub_download_with_retries\ncommit = '9fceb02d0ae598e95dc970b74767f19372d61af8'",
    ] {
        let marked = marked.replace("KEY", KEY);
        let (text, expected) = (marked.replace(['«', '»'], ""), marked.split(['«', '»']).skip(1).step_by(2));
        assert_eq!(Vec::from_iter(keys_in_file(&text).into_iter().map(|it| &text[it])), Vec::from_iter(expected));
    }
}

#[test]
fn the_placeholder_of_an_export_is_never_learnt_as_a_secret() {
    let known = countersign_credentials::KnownSecrets::default();
    known.learn(["YOUR_KEY", "Bearer YOUR_KEY"]);
    assert_eq!(known.redactor().text("Put yours in place of YOUR_KEY."), "Put yours in place of YOUR_KEY.");
}
