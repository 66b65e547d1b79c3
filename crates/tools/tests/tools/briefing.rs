//! A tool's facts, checks, limits, amount and title, from its entry to the verdict.

use countersign_types::{Briefing, Flag, FlagKind, Level, ToolEntry};

use super::*;

/// Answers each lookup with the value that it holds under the tool's name.
struct Answers(Value);

#[async_trait::async_trait]
impl Lookups for Answers {
    async fn look_up(&self, tool: &str, _: &Value) -> Result<Value, String> {
        self.0.get(tool).cloned().ok_or_else(|| "It is down.".into())
    }
}

fn order() -> Value {
    json!({
        "id": "ord_A1", "number": 10414, "total": 13899, "created": 1_700_000_000, "email": null, "read_at": 1,
        "card": {"id": "pm_11", "brand": "visa", "last4": "4242"}, "lines": [{"id": "li_31", "amount": 4999, "stock": 7}],
    })
}

fn rules(mut entry: Value) -> Result<Rules, (&'static str, String)> {
    if entry["facts"].is_null() {
        entry["facts"] = json!({"order": {"tool": "order", "args": {"id": "args.order"}}});
    }
    Rules::from_entry(&serde_json::from_value::<ToolEntry>(entry).unwrap())
}

async fn screened(entry: Value, when: &str, answers: Value) -> Screened {
    let plain = Tool::function("refund", "", |_: Arguments, _| async { Ok::<_, String>("") });
    let rules = rules(entry).unwrap().for_schema(&plain.schema).into();
    let tool = Tool {
        policy: Policy { gate: Gate::When(Expression::parse(when).unwrap()), rules, ..Policy::default() },
        ..plain
    };
    let arguments = json!({"order": "ord_A1", "amount": 4999, "card": "pm_22", "line": "li_31", "a}b": "x\ny"});
    let context = ScreenContext {
        now: 1_700_000_000_000 + 86_400_000,
        messages: Some(["My order #10417 for $49.99 broke.".to_owned()].into()),
        lookups: Some(Arc::new(Answers(answers))),
        ..ScreenContext::default()
    };
    validate(&tool, &ToolCall::new("refund", arguments.to_string())).unwrap().screen(&context).await
}

async fn briefed(entry: Value) -> Briefing {
    screened(entry, "false", json!({"order": order()})).await.briefing(&Evidence::default())
}

fn flags_of(call: &Screened, evidence: &Evidence) -> Vec<Flag> {
    match judge(call, evidence) {
        Verdict::Ask(reasons) => flags(&reasons, &[]),
        other => panic!("{other:?}"),
    }
}

const CENTS: &str = "args.amount / 100";

#[tokio::test]
async fn expressions_have_lists_text_times_and_exact_decimals() {
    let true_ones = [
        "facts.order.lines.filter(it, it.id == args.line)[0].amount == args.amount",
        "facts.order.lines.exists(item, args.line == item.id) && sum(facts.order.lines.map(it, it.amount)) == 4999",
        "sum([0.1, 0.2]) == 0.3 && 129 - 79.01 == 49.99 && args.amount / 100 == 49.99",
        "string(facts.order.number) == string('10414') && int('7') == 7",
        "args.order.lowerAscii() == 'ord_a1' && args.order.split('_')[1].trim() == 'A1'",
        "!has(args.note) && !('a b' in args) && facts.order.email == null",
        "timestamp(facts.order.created) >= now - duration('25h') && now - timestamp('2023-11-14T00:00:00Z') > duration('24h')",
        "'45.00' > '9.00' && '19.90' <= '120' && '2024-05-15' > '2024' && 'b' > 'a' && 2 < 2.5 && double('1.5') + 1 == 2.5",
        "timestamp('2023-11-15') < now && duration('2d') == duration('48h') && timestamp(now) == now && dyn(1) == 1",
        "type(1) == int && 'a'.matches('a') && 'ab'.contains('b') && size('a') == 1 && now.getFullYear() == 2023",
        "said(10417) && said('#10417') && said(args.amount / 100) && !said(1041) && !said('')",
        r#"args["a\u007db"] != ''"#,
    ];
    let checks = true_ones.map(|holds| json!({"says": holds, "holds": holds}));
    for result in briefed(json!({"checks": checks})).await.checks {
        assert_eq!(result.holds, Some(true), "{result:?}");
    }
}

#[tokio::test]
async fn a_failed_check_says_what_it_compared() {
    let slow = format!("[{}].all(l, l.all(a, l.all(b, l.all(c, l.all(d, l.all(e, true))))))", json!(vec![0; 200]));
    for (holds, result, why) in [
        ("said(facts.order.number)", Some(false), "They wrote “#10417”, not “10414”."),
        ("said(args.card)", Some(false), "They did not write “pm_22”."),
        ("args.card == facts.order.card.id", Some(false), "The card is pm_22, and the order's card is Visa 4242."),
        ("args.amount >= facts.order.total", Some(false), "The amount is $49.99, and the order's total is $138.99."),
        ("facts.order.paid", None, r#"It cannot be worked out: the fact order has no field "paid"."#),
        ("args.note == ''", None, r#"It cannot be worked out: the call has no argument "note"."#),
        ("facts.ordr.id == ''", None, r#"It cannot be worked out: the tool has no fact "ordr"."#),
        ("facts.order.total", None, "It cannot be worked out: it gives 13899, not true or false."),
        (
            "'1,049.90' < '9.00'",
            None,
            r#"It cannot be worked out: it compares "1,049.90" with "9.00". To read text as a number, write double(…)."#,
        ),
        (
            "'1.00' + '2.00' < '9'",
            None,
            r#"It cannot be worked out: it calculates with "1.00" and "2.00". To read text as a number, write double(…)."#,
        ),
        ("facts.order.email < 5", None, "It cannot be worked out: it compares null with 5."),
        ("args.card.startswith('p')", None, "It cannot be worked out: there is no function startswith."),
        ("facts.order.lines[3].id == ''", None, "It cannot be worked out: the list has no such item."),
        (
            "timestamp('soon') < now",
            None,
            "It cannot be worked out: a time is not written as 2025-01-31 or 2025-01-31T12:00:00Z.",
        ),
        (
            "duration('1 week') > duration('1h')",
            None,
            "It cannot be worked out: a duration is not written as 90m, 24h or 30d.",
        ),
        (&slow, None, "It cannot be worked out: it takes longer than 1 s."),
    ] {
        let entry = json!({"checks": [{"says": "So.", "holds": holds}], "amount": {"value": CENTS, "currency": "USD"}});
        let check = briefed(entry).await.checks.remove(0);
        assert_eq!((check.holds, &*check.why), (result, why));
    }
}

#[tokio::test]
async fn a_title_covers_only_the_arguments_that_it_shows_exactly() {
    for (title, sentence, covered) in [
        ("Refund {amount} on #{facts.order.number}", "Refund $49.99 on #10414", vec!["/amount"]),
        ("{ args.order } for {facts.order.email}{facts.order.nope}", "ord_A1 for (unknown)(unknown)", vec!["/order"]),
        ("{args.card.substring(3)} {{a}} {args['a}b']}", "22 {a} x y", vec![]),
        ("{ {'pm_22': 'gift card'}[args.card] }", "gift card", vec![]),
    ] {
        let briefing = briefed(json!({"title": title, "amount": {"value": CENTS, "currency": "'usd'"}})).await;
        assert_eq!(
            (briefing.title.unwrap(), briefing.in_title),
            (sentence.into(), covered.iter().map(|it| it.to_string()).collect())
        );
    }
    let with_a_fee = briefed(json!({"title": "{amount}", "amount": {"value": "args.amount / 100 + 2"}})).await;
    assert_eq!((with_a_fee.title.unwrap(), with_a_fee.in_title.len()), ("51.99".into(), 0));
}

#[tokio::test]
async fn a_missing_fact_is_flagged_once_with_its_cause() {
    let facts = json!({
        "a_customer": {"tool": "customer", "args": {"id": "facts.order.id"}},
        "order": {"tool": "order"},
    });
    let check = |holds| json!([{"says": "So.", "holds": holds, "otherwise": "deny"}]);
    for (checks, kind) in [
        (json!([]), FlagKind::BrokenRule),
        (check("facts.order.id != ''"), FlagKind::Check),
        (check("!has(facts.order) || facts.order.id != ''"), FlagKind::BrokenRule),
    ] {
        let entry = json!({"facts": facts, "checks": checks, "amount": {"value": "facts.order.total"}});
        let flags = flags_of(&screened(entry, "false", json!({})).await, &Evidence::default());
        assert!(
            matches!(&flags[..], [it] if it.kind == kind && it.why.as_ref().unwrap().ends_with("order failed. It is down.")),
            "{flags:?}"
        );
    }
}

#[tokio::test]
async fn only_a_change_to_a_field_that_is_read_asks_again() {
    let entry = json!({
        "title": "{facts.order.number}",
        "checks": [{"says": "So.", "holds": "facts.order.lines.all(it, it.amount > 0)"}],
    });
    let seen = Seen { facts: briefed(entry.clone()).await.facts, ..Seen::default() };
    for (pointer, value, counts) in [
        ("/read_at", json!(2), false),
        ("/lines/0/stock", json!(6), false),
        ("/lines/0/amount", json!(1), true),
        ("/lines", json!([]), true),
        ("/number", json!(1), true),
    ] {
        let mut changed = order();
        *changed.pointer_mut(pointer).unwrap() = value;
        let now = screened(entry.clone(), "false", json!({"order": changed})).await;
        assert_eq!(seen.changes(&now).len(), usize::from(counts), "{pointer}");
        let asked_before = Seen { changing_fields: vec!["facts/order/number".into()], ..seen.clone() };
        assert_eq!(asked_before.changes(&now).is_empty(), !counts || pointer == "/number", "{pointer}");
    }
}

#[tokio::test]
async fn a_large_call_that_the_gate_asks_about_anyway_is_not_red_unless_it_is_a_piece() {
    let entry = json!({"limits": [{"says": "Up to $20.", "sum": "args.amount", "per": "args.order", "max": 2000}]});
    let (nothing, some) = (Total::default(), Total::default().plus(Some(1.into())));
    for (when, earlier, level) in [
        ("args.amount > 2000", nothing, Level::Note),
        ("args.amount > 2000", some, Level::Warning),
        ("false", nothing, Level::Warning),
    ] {
        let call = screened(entry.clone(), when, json!({"order": order()})).await;
        assert_eq!(
            flags_of(
                &call,
                &Evidence { totals: vec![Earlier { total: earlier, ..Earlier::default() }], ..Evidence::default() }
            )[0]
            .level,
            level
        );
    }
}

#[test]
fn a_wrong_rule_is_named() {
    let limit = |keys: Value| {
        let mut limit = json!({"says": "Cap.", "max": 1});
        limit.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        json!({"limits": [limit]})
    };
    let needs = |other: &str| json!({"tool": "t", "args": {"id": format!("facts.{other}.id")}});
    for (entry, key, said) in [
        (
            limit(json!({"within": "1 week"})),
            "limits",
            r#"for “Cap.”, within must be a whole number with s, m, h or d"#,
        ),
        (limit(json!({"within": "0d"})), "limits", "within must be"),
        (limit(json!({"max": -1})), "limits", "max must be a number from 0 on"),
        (limit(json!({"per": "said(args.a)"})), "limits", "per cannot use said()"),
        (json!({"checks": [{"says": " ", "holds": "true"}]}), "checks", "says must be a sentence"),
        (json!({"checks": [{"says": "So.", "holds": "a = b"}]}), "checks", "for “So.”, it is not a CEL expression"),
        (json!({"checks": vec![json!({"says": "So.", "holds": "true"}); 65]}), "checks", "up to 64"),
        (json!({"facts": {"a": needs("b"), "b": needs("a")}}), "facts", "in a circle: a, b"),
        (json!({"facts": {"my order": {"tool": "t"}}}), "facts", "only letters, digits and _"),
        (json!({"title": "Refund {amount}"}), "title", "the tool has no amount"),
        (json!({"title": "Refund {args.a"}), "title", "has no }"),
        (json!({"title": "Refund {}"}), "title", "in {}, it is not a CEL expression"),
    ] {
        let (at, why) = rules(entry).err().unwrap();
        assert!(at == key && why.contains(said), "{at}: {why}");
    }
}

#[tokio::test]
async fn minor_units_follow_the_currency() {
    let amount = |currency| json!({"amount": {"value": "args.amount", "currency": currency, "in_minor_units": true}});
    for (currency, text) in [("usd", "$49.99"), ("JPY", "¥4,999"), ("KWD", "4.999 KWD")] {
        let briefing = briefed(amount(currency)).await;
        let units = Units::of_call(&briefing, &json!({"amount": 4999}));
        assert_eq!(record_line(&json!({"total": 500, "currency": "eur"}), &units), "€5.00");
        assert_eq!((briefing.amount.unwrap().text, briefing.amount_at.unwrap()), (text.into(), "/amount".into()));
    }
    assert_eq!(briefed(amount("facts.order.currency")).await.amount, None);
}

#[tokio::test]
async fn a_secret_is_removed_before_a_failed_lookup_is_quoted() {
    let tool = Tool::function("order", "", |_: Arguments, _| async { Err::<String, _>("No user has pass<!word.") });
    let why = look_up_fact(tool.free().into(), &json!({}), |text| text.replace("pass<!word", "[redacted]")).await;
    assert_eq!(why, Err("No user has [redacted].".into()));
}
