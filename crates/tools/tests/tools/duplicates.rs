use countersign_types::Level::{self, Note, Warning};
use countersign_types::ToolKind;

use super::*;

fn card(required: &[&str], identity: Option<&[&str]>) -> ToolCard {
    let names = |names: &[&str]| names.iter().map(|it| it.to_string()).collect();
    let plain = http(json!({"method": "POST", "url": "http://127.0.0.1/"})).card();
    ToolCard { required: names(required), identity: identity.map(names), ..plain }
}

#[track_caller]
fn check(card: &ToolCard, one: Value, other: Value, expected: Option<Level>) {
    let identity = Identity::of(card);
    assert_eq!((identity.compare(&one, &other), identity.compare(&other, &one)), (expected, expected), "{one} {other}");
    for (new, past) in [(&one, &other), (&other, &one)] {
        let is_found = identity.search_keys(new).iter().any(|key| identity.index_keys(past).contains(key));
        assert_eq!(is_found, expected.is_some(), "{new} {past}");
    }
}

#[test]
fn other_words_and_spellings_do_not_hide_a_duplicate() {
    for (one, other) in [
        (json!({"order": "#w1", "amount": 50}), json!({"amount": 50.0, "order": "W1", "note": null})),
        (json!({"order": "1", "amount": 5, "why": "It never came"}), json!({"order": "1", "amount": 5, "why": "Lost"})),
        (json!({"order": "1", "why": "damaged"}), json!({"order": "1", "why": "broken"})),
        (json!({"order": "1"}), json!({"order": "1", "express": true, "tags": []})),
        (json!({"to": {"id": 1, "note": "quick"}}), json!({"to": {"id": "1"}})),
        (json!({"items": ["M-17", "T-42"]}), json!({"items": ["T-42", "M-17"]})),
        (
            json!({"lines": [{"sku": "A1", "n": 1}, {"sku": "B2", "n": 2}]}),
            json!({"lines": [{"n": 2, "sku": "B2"}, {"sku": "a1", "n": 1}]}),
        ),
        (json!({"text": "Good day"}), json!({"text": "Good day"})),
        (json!({}), json!({})),
        (json!({"id": 1, "n": "49,99"}), json!({"id": 1, "n": 49.99})),
        (json!({"id": 1, "reason": "damaged/broken"}), json!({"id": 1, "reason": "https://shop.example/t/12"})),
        (json!({"n": 20}), json!({"n": "20.00", "note": "damaged", "memo": ""})),
        (json!({"id": "a", "n": "1,049.90 USD"}), json!({"id": "a", "n": "$1049.9"})),
        (json!({"n": 20, "memo": "届きませんでした"}), json!({"n": 20, "memo": "荷物が紛失しました"})),
        (json!({"order_number": 4471, "why": "damaged"}), json!({"order_number": 4471, "why": "broken"})),
        (json!({"n": 20, "to": "de89 3704 0044"}), json!({"n": 20, "to": "DE8937040044"})),
        (json!({"n": 20, "to": "Bob <bob@shop.example>"}), json!({"n": 20, "to": "BOB@shop.example"})),
    ] {
        check(&card(&["why"], None), one, other, Some(Warning));
    }
}

#[test]
fn another_identifier_or_number_makes_another_request() {
    for (one, other) in [
        (json!({"order": 1, "amount": 5}), json!({"order": 1, "amount": 6})),
        (json!({"charge": "ch_AbCdEfGhIjKl", "n": 5}), json!({"charge": "ch_MnOpQrStUvWx", "n": 5})),
        (json!({"ids": [1, 2]}), json!({"ids": [1]})),
        (json!({"id": 9007199254740993u64}), json!({"id": 9007199254740992u64})),
        (json!({"customer_id": "alice", "n": 5}), json!({"customer_id": "bob", "n": 5})),
        (json!({"customerId": "alice", "n": 5}), json!({"customerId": "bob", "n": 5})),
        (json!({"id": "a", "n": "49.99 USD"}), json!({"id": "a", "n": "12 USD"})),
        (json!({"n": 20, "to": "DE89 3704 0044"}), json!({"n": 20, "to": "GB29 NWBK 6016"})),
        (json!({"n": 20, "to": "Bob <bob@shop.example>"}), json!({"n": 20, "to": "Bob <eve@shop.example>"})),
        (
            json!({"lines": [{"sku": "A1", "n": 1}, {"sku": "B2", "n": 2}]}),
            json!({"lines": [{"sku": "A1", "n": 2}, {"sku": "B2", "n": 1}]}),
        ),
    ] {
        check(&card(&[], None), one, other, None);
    }
}

#[test]
fn words_count_where_a_call_has_no_identifier_and_requires_them_or_has_nothing_else() {
    let (to_ana, to_bob) = (json!({"to": "Ana", "amount": 5}), json!({"to": "Bob", "amount": 5}));
    check(&card(&["to"], None), to_ana.clone(), to_bob.clone(), None);
    check(&card(&[], None), to_ana, to_bob, Some(Warning));
    check(&card(&[], None), json!({"text": "Good day"}), json!({"text": "Good night"}), None);
}

#[test]
fn other_prose_with_no_number_is_only_a_note() {
    let mail = |body: &str| json!({"to": "ana@shop.example", "body": body});
    check(&card(&["body"], None), mail("It has left."), mail("Thanks"), Some(Note));
    check(&card(&["body"], None), mail("It has left."), mail("It has left."), Some(Warning));
}

#[test]
fn one_optional_value_more_or_less_is_a_note() {
    let (plain, refund) = (card(&[], None), || json!({"charge": "ch_3PqK8w", "amount": 4999}));
    check(&plain, refund(), json!({"charge": "ch_3PqK8w"}), Some(Note));
    check(
        &plain,
        refund(),
        json!({"charge": "ch_3PqK8w", "amount": 4999, "metadata": {"ticket": "T-881"}}),
        Some(Note),
    );
    check(&plain, refund(), json!({"amount": 4999}), None);
}

#[test]
fn identity_names_all_that_counts() {
    let by_order = card(&[], Some(&["order"]));
    check(&by_order, json!({"order": 1, "amount": 5}), json!({"order": 1, "amount": 6}), Some(Warning));
    check(&by_order, json!({"order": "a b"}), json!({"order": "a c"}), None);
    assert_ne!(Identity::of(&by_order).basis(), Identity::of(&card(&[], None)).basis());
}

#[test]
fn in_a_file_each_character_counts() {
    let edit = ToolCard { kind: ToolKind::Files, ..card(&[], Some(&["old", "new"])) };
    check(&edit, json!({"old": "a", "new": "# Title"}), json!({"old": "a", "new": " title"}), None);
    check(&edit, json!({"old": "a", "new": "b"}), json!({"old": "a", "new": "b"}), Some(Warning));
}
