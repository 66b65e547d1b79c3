use countersign_imports::take_typed_secrets;
use countersign_types::Entry;
use serde_json::{Value, json};

fn taken_from(kind: &str, draft: Value) -> (Value, Value) {
    let mut entry: Entry = serde_json::from_value(json!({"type": kind, "entry": draft})).unwrap();
    let values = take_typed_secrets("shop", &mut entry, &["SHOP_API_KEY".into()], &|text| text == "as-it-was");
    (json!(entry)["entry"].take(), json!(values))
}

#[test]
fn a_command_loses_its_credentials_and_keeps_the_rest() {
    let env = json!({"GITHUB_TOKEN": "second", "REGION": "north", "OLD_KEY": "as-it-was"});
    let (draft, values) = taken_from("server", json!({"command": ["shop", "--api-key", "first", "-v"], "env": env}));
    assert_eq!(draft["command"], json!(["shop", "--api-key", {"secret": "SHOP_API_KEY_2"}, "-v"]));
    assert_eq!((&draft["env"]["REGION"], &draft["env"]["OLD_KEY"]), (&env["REGION"], &env["OLD_KEY"]));
    assert_eq!(values, json!({"SHOP_API_KEY_2": "first", "SHOP_GITHUB_TOKEN": "second"}));
}

#[test]
fn a_header_of_any_name_loses_a_random_value_unless_it_is_an_id() {
    let headers = json!({"X-Access": "5b2d40867f3a9c1e77", "X-Tenant-Id": "5b2d40867f3a9c1e88", "Accept": "text/csv"});
    let url = "https://shop.example/orders?token={token}&sort_key=date";
    let (draft, values) = taken_from("tool", json!({"http": {"url": url, "headers": headers}}));
    assert_eq!((values, &draft["http"]["url"]), (json!({"SHOP_X_ACCESS": "5b2d40867f3a9c1e77"}), &json!(url)));
}
