use super::*;

fn holds(rule: &Expression, arguments: &Value) -> Result<bool, String> {
    let inputs = Inputs { arguments: arguments.clone(), ..Inputs::default() };
    Evaluator::run(|evaluator| evaluator.scope(&inputs).holds(rule))?
}

#[test]
fn whole_and_decimal_numbers_mix_freely() {
    let arguments = json!({"whole": 21, "decimal": 21.5, "round": 20.0, "huge": 18446744073709551615u64, "to": "a@b.example",
        "lines": [{"qty": 2, "price": 9.5}, {"qty": 1, "price": 3}]});
    for (text, expected) in [
        ("args.whole > 20.5 && args.decimal > 21 && args.round == 20 && args.round in [10, 20]", Ok(true)),
        ("args.whole * 2 == 42 && args.decimal * 2 == 43 && args.whole + 0.5 == args.decimal", Ok(true)),
        ("args.whole / 2 == 10.5 && args.round % 3 == 2 && -args.whole - 0.5 == -21.5", Ok(true)),
        ("args.huge > 5 && args.huge * 2 > 5", Ok(true)),
        ("args.lines.exists(it, it.qty * it.price > 18) && size(args.lines) * 1.5 == 3", Ok(true)),
        ("args.lines.map(it, it.qty * 1.5)[0] == 3 && size(args.lines.filter(it, it.qty > 1)) == 1", Ok(true)),
        ("!(args.to + '!').endsWith('.example!') || has(args.cc) || !args.to.matches('^a@')", Ok(false)),
        (&format!("{}1 > 0", "1+".repeat(90)), Ok(true)),
        ("args.amout > 1", Err("no argument \"amout\"")),
        ("args.whole", Err("not true or false")),
        ("args.to > 5", Err("")),
        ("args.whole / 0 > 5", Err("")),
        ("0.0 / 0.0 > 5", Err("")),
    ] {
        match (holds(&Expression::parse(text).unwrap(), &arguments), expected) {
            (Err(why), Err(part)) => assert!(why.contains(part), "{text}: {why}"),
            (got, _) => assert_eq!(got, expected.map_err(String::from), "{text}"),
        }
    }
}

#[test]
fn a_rule_that_is_no_expression_is_refused() {
    for text in
        ["", "args.amount >", "amount = 5", &format!("{}1{}", "(".repeat(500), ")".repeat(500)), &"1 + ".repeat(2000)]
    {
        assert!(Expression::parse(text).is_err(), "{text}");
    }
}

fn refund_schema() -> Schema {
    let line = json!({"type": "object", "properties": {"qty": {"type": "integer"}}});
    let properties = json!({
        "order_id": {"type": "string"},
        "amount": {"anyOf": [{"type": "number"}, {"type": "null"}]},
        "either": {"type": ["string", "number"]},
        "currency": {"anyOf": [{"$ref": "#/$defs/currency"}, {"type": "null"}]},
        "lines": {"type": "array", "items": {"$ref": "#/$defs/line"}},
        "metadata": {"type": "object"},
    });
    Schema::new(json!({"type": "object", "properties": properties, "$defs": {"line": line, "currency": {"type": "string", "enum": ["USD", "EUR"]}}})).unwrap()
}

fn lint_error(rule: &str, schemas: &[&Schema]) -> Option<String> {
    Expression::parse(rule).unwrap().as_condition_for(schemas).lint_error().map(String::from)
}

#[test]
fn a_rule_that_can_never_work_says_why() {
    for (rule, why) in [
        ("has(args.amout) && args.amout > 20", r#"no argument "amout" (it has order_id, amount,"#),
        ("args['amout'] > 20", r#"no argument "amout""#),
        ("'amout' in args", r#"no argument "amout""#),
        ("args.lines.exists(it, it.qyt > 1)", r#"no argument "lines[].qyt""#),
        ("args.lines[0].qyt > 1", r#"no argument "lines[].qyt""#),
        ("amount > 20", "written as args.NAME"),
        ("args.order_id == 4471", "compares args.order_id, which is text, with a number"),
        ("4471 != args.order_id", "compares a number with args.order_id"),
        ("args.order_id in [4471, 4472]", "which is text"),
        ("args.amount == '20'", "which is a number, with text"),
        ("args.lines.all(it, it.qty == true)", "which is a number"),
        ("args.amount.startsWith('9')", "which is a number"),
        ("args.currency == 'usd'", r#"args.currency is never "usd""#),
        ("args.amount", "not true or false"),
    ] {
        let lint_error = lint_error(rule, &[&refund_schema()]).unwrap_or_default();
        assert!(lint_error.contains(why), "{rule}: {lint_error}");
    }
}

#[test]
fn a_rule_that_can_work_has_no_slip() {
    for rule in [
        "false",
        "args.amount == null || args.amount / 100 > 20.5",
        "args.either == 5 || args.either == 'five'",
        "has(args.metadata.anything) && args.metadata['else'] > 5",
        "args.lines.map(it, it.qty).exists(n, n > 1) && size(args.lines) > 1",
        "int(args.order_id) > 4000 && type(args.either) == string",
        "args.currency in ['USD', 'GBP'] && {'USD': 20}[args.currency] < args.amount",
    ] {
        assert_eq!(lint_error(rule, &[&refund_schema()]), None, "{rule}");
    }
    let (any, other) = (Schema::new(json!({})).unwrap(), Schema::new(json!({"properties": {"path": {}}})).unwrap());
    assert_eq!(lint_error("args.amout > 20", &[&any]), None);
    assert_eq!(lint_error("has(args.path)", &[&refund_schema(), &other]), None);
}

#[test]
fn of_two_gates_the_stricter_asks_whenever_either_would() {
    let when = |text: &str| Gate::When(Expression::parse(text).unwrap());
    assert!(matches!(when("false").stricter(Gate::Always), Gate::Always));
    assert_eq!(Gate::Never.stricter(when("false")).to_string(), "asks only if flagged");
    let either = when("args.n > 100").stricter(when("args.n < 1"));
    let asks = |n: i32| holds(either.rule().unwrap(), &json!({"n": n})).unwrap();
    assert_eq!([0, 50, 101].map(asks), [true, false, true]);
}
