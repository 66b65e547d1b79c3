//! Arithmetic as it is done on paper: whole and decimal numbers mix, and `0.1 + 0.2` is `0.3`.

use std::sync::Arc;

use cel::common::ast::{EntryExpr, Expr, IdedExpr, operators};
use cel::{ExecutionError, ResolveResult, Value as Cel};
use rust_decimal::Decimal;

type Operation = fn(Decimal, Decimal) -> Option<Decimal>;

/// CEL's own arithmetic refuses to mix whole and decimal numbers, so each operator is rewritten to a function of ours.
pub const OPERATORS: [(&str, &str); 5] = [
    (operators::ADD, "add"),
    (operators::SUBSTRACT, "subtract"),
    (operators::MULTIPLY, "multiply"),
    (operators::DIVIDE, "divide"),
    (operators::MODULO, "remainder"),
];

pub fn rewrite_operators(node: &mut IdedExpr) {
    let children: Vec<&mut IdedExpr> = match &mut node.expr {
        Expr::Call(call) => {
            // `map` and `filter` expand to additions of lists, which we leave to CEL's own operator.
            let is_of_lists = call.args.iter().any(|it| matches!(it.expr, Expr::List(_)));
            if let Some((_, name)) = OPERATORS.iter().find(|(operator, _)| *operator == call.func_name && !is_of_lists)
            {
                call.func_name = (*name).into();
            }
            call.target.as_deref_mut().into_iter().chain(&mut call.args).collect()
        }
        Expr::Comprehension(it) => {
            vec![&mut it.iter_range, &mut it.accu_init, &mut it.loop_cond, &mut it.loop_step, &mut it.result]
        }
        Expr::List(list) => list.elements.iter_mut().collect(),
        Expr::Select(select) => vec![&mut select.operand],
        Expr::Map(map) => (map.entries.iter_mut())
            .flat_map(|entry| match &mut entry.expr {
                EntryExpr::MapEntry(it) => vec![&mut it.key, &mut it.value],
                EntryExpr::StructField(it) => vec![&mut it.value],
            })
            .collect(),
        _ => vec![],
    };
    children.into_iter().for_each(rewrite_operators);
}

pub fn calculate(operator: &'static str, left: Cel, right: Cel) -> ResolveResult {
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
    let decimal = |number: f64| Decimal::from_str_exact(&number.to_string()).ok();
    let exact = decimal(a).zip(decimal(b)).and_then(|(a, b)| exactly(a, b)?.to_string().parse().ok());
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
