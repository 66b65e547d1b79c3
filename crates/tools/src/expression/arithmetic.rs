//! Arithmetic as it is done on paper: whole and decimal numbers mix, and `0.1 + 0.2` is `0.3`.

use std::sync::Arc;

use cel::common::ast::operators;
use cel::{ExecutionError, ResolveResult, Value as Cel};
use rust_decimal::Decimal;

use crate::money::decimal;

type Operation = fn(Decimal, Decimal) -> Option<Decimal>;

/// CEL's own arithmetic refuses to mix whole and decimal numbers, so each operator is rewritten to a function of ours.
pub const OPERATORS: [(&str, &str); 5] = [
    (operators::ADD, "add"),
    (operators::SUBSTRACT, "subtract"),
    (operators::MULTIPLY, "multiply"),
    (operators::DIVIDE, "divide"),
    (operators::MODULO, "remainder"),
];

/// CEL orders text by the alphabet, so that `"45.00"` would be less than `"9.00"`. Many services write prices as text.
pub const ORDERINGS: [(&str, &str); 4] = [
    (operators::LESS, "is_less"),
    (operators::LESS_EQUALS, "is_at_most"),
    (operators::GREATER, "is_greater"),
    (operators::GREATER_EQUALS, "is_at_least"),
];

pub fn compare(operator: &'static str, left: Cel, right: Cel) -> ResolveResult {
    let has_decimals = |number: Decimal| number.scale() > 0;
    let ordering = match (written_number(&left), written_number(&right)) {
        (Some(a), Some(b)) => Some(a.cmp(&b)),
        // The other text is then a price that cannot be read, such as "1,049.90".
        (Some(price), None) | (None, Some(price)) if has_decimals(price) => None,
        _ if matches!(left, Cel::Null) => None,
        _ => left.partial_cmp(&right),
    };
    let ordering = ordering.ok_or(ExecutionError::ValuesNotComparable(left, right))?;
    Ok(Cel::Bool(match operator {
        operators::LESS => ordering.is_lt(),
        operators::LESS_EQUALS => ordering.is_le(),
        operators::GREATER => ordering.is_gt(),
        _ => ordering.is_ge(),
    }))
}

fn written_number(value: &Cel) -> Option<Decimal> {
    if let Cel::String(text) = value { decimal(&text.as_str().into()) } else { None }
}

pub fn calculate(operator: &'static str, left: Cel, right: Cel) -> ResolveResult {
    // Two texts would be joined, and "10.00" + "5.00" would give neither their sum nor an error.
    if let (Some(a), Some(b)) = (written_number(&left), written_number(&right))
        && a.scale().max(b.scale()) > 0
    {
        return Err(ExecutionError::UnsupportedBinaryOperator(operator, left, right));
    }
    let (Some(a), Some(b)) = (as_float(&left), as_float(&right)) else {
        return match operator {
            operators::ADD => left + right,
            operators::SUBSTRACT => left - right,
            _ => Err(ExecutionError::UnsupportedBinaryOperator(operator, left, right)),
        };
    };
    let are_whole = matches!((&left, &right), (Cel::Int(_), Cel::Int(_)));
    let (rounded, exactly): (f64, Operation) = match operator {
        operators::ADD if are_whole => return left + right,
        operators::SUBSTRACT if are_whole => return left - right,
        operators::MULTIPLY if are_whole => return left * right,
        operators::MODULO if are_whole => return left % right,
        operators::ADD => (a + b, Decimal::checked_add),
        operators::SUBSTRACT => (a - b, Decimal::checked_sub),
        operators::MULTIPLY => (a * b, Decimal::checked_mul),
        operators::MODULO => (a % b, Decimal::checked_rem),
        _ => (a / b, Decimal::checked_div),
    };
    // A number that is too large or too small for a decimal is left to floating point.
    let exactly_as = |number: f64| Decimal::from_str_exact(&number.to_string()).ok();
    let exact = exactly_as(a).zip(exactly_as(b)).and_then(|(a, b)| exactly(a, b)?.to_string().parse().ok());
    let result = exact.unwrap_or(rounded);
    // Every comparison with NaN is false, which would let a call through. So a result that is not finite is an error.
    if result.is_finite() { Ok(Cel::Float(result)) } else { Err(ExecutionError::Overflow(operator, left, right)) }
}

pub fn sum(numbers: Arc<Vec<Cel>>) -> ResolveResult {
    numbers.iter().try_fold(Cel::Int(0), |total, number| calculate(operators::ADD, total, number.clone()))
}

fn as_float(value: &Cel) -> Option<f64> {
    match *value {
        Cel::Int(it) => Some(it as f64),
        Cel::UInt(it) => Some(it as f64),
        Cel::Float(it) => Some(it),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use crate::{Evaluator, Expression, Inputs};

    /// Generates an expression with its expected value, which is `None` if it divides by zero.
    fn sums() -> impl Strategy<Value = (String, Option<f64>)> {
        let leaves = [
            ("args.whole", 7.0_f64),
            ("args.decimal", 2.5),
            ("args.round", -4.0),
            ("0", 0.0),
            ("3", 3.0),
            ("2u", 2.0),
            ("0.5", 0.5),
        ];
        let leaves = prop::sample::select(leaves.map(|(text, value)| (text.to_owned(), Some(value))).to_vec());
        leaves.prop_recursive(3, 8, 2, |inner| {
            (inner.clone(), "[-+*/%]", inner).prop_map(|((left, a), operator, (right, b))| {
                let value = a.zip(b).map(|(a, b)| match &*operator {
                    "+" => a + b,
                    "-" => a - b,
                    "*" => a * b,
                    "/" => a / b,
                    _ => a % b,
                });
                (format!("({left} {operator} {right})"), value.filter(|it| it.is_finite()))
            })
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn arithmetic_gives_what_it_does_on_paper_whatever_the_kinds_of_number((text, value) in sums(), bound in -20..20) {
            let rule = Expression::parse(&format!("{text} > {bound}")).unwrap();
            let arguments = serde_json::json!({"whole": 7, "decimal": 2.5, "round": -4.0});
            let inputs = Inputs { arguments, ..Inputs::default() };
            let verdict = Evaluator::run(|it| it.scope(&inputs).holds(&rule)).unwrap();
            prop_assert_eq!(verdict.ok(), value.map(|it| it > f64::from(bound)), "{}", text);
        }
    }
}
