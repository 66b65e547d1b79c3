//! Evaluates `when` and `deny` rules. They are CEL expressions over `args`, in which whole and decimal numbers mix
//! freely.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread;

use cel::common::ast::{CallExpr, EntryExpr, Expr, IdedExpr, operators};
use cel::{Context, Env, ExecutionError, ResolveResult, Value as Cel};
use serde::Deserialize;
use serde_json::Value;

use super::rule_lint;
use crate::Schema;

const MAX_BYTES: usize = 4000;
const MAX_DEPTH: u16 = 100;

/// CEL's own arithmetic refuses to mix whole and decimal numbers, so each operator is rewritten to a function of ours.
const ARITHMETIC: [(&str, &str); 5] = [
    (operators::ADD, "add"),
    (operators::SUBSTRACT, "subtract"),
    (operators::MULTIPLY, "multiply"),
    (operators::DIVIDE, "divide"),
    (operators::MODULO, "remainder"),
];

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Rule {
    text: String,
    expression: Arc<IdedExpr>,
    /// If the rule can never work on its tool, this says why.
    lint_error: Option<String>,
}

impl TryFrom<String> for Rule {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("a rule may be up to {MAX_BYTES} bytes long"));
        }
        with_deep_stack(|| Self::parse(text))
    }
}

impl Rule {
    fn parse(text: String) -> Result<Self, String> {
        let mut expression = Env::stdlib().parser().max_recursion_depth(MAX_DEPTH).parse(&text).map_err(|errors| {
            let place = errors.errors.first().map_or(0, |first| first.pos.1);
            format!("it is not a CEL expression such as args.amount > 20, nested up to {MAX_DEPTH} deep: see its character {place}")
        })?;
        mix_numbers(&mut expression);
        Ok(Self { text, expression: expression.into(), lint_error: None })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Checks the rule against the schemas of the tools that it applies to. If it can work on none of them, evaluating
    /// it will always give an error.
    pub fn for_schemas(self, schemas: &[&Schema]) -> Self {
        let results = schemas.iter().map(|schema| rule_lint::check(&self.expression, schema));
        Self {
            lint_error: results.reduce(|any, it| any.or_else(|first| it.map_err(|_| first))).and_then(Result::err),
            ..self
        }
    }

    pub fn lint_error(&self) -> Option<&str> {
        self.lint_error.as_deref()
    }

    pub(super) fn or(self, other: &Self) -> Self {
        let args = [&self, other].map(|it| IdedExpr::clone(&it.expression)).into();
        let either = Expr::Call(CallExpr { func_name: operators::LOGICAL_OR.into(), target: None, args });
        Self {
            text: format!("({}) || ({})", self.text, other.text),
            expression: IdedExpr { id: 0, expr: either }.into(),
            lint_error: self.lint_error.or(other.lint_error.clone()),
        }
    }

    /// Evaluates the rule. The error says why it is neither true nor false.
    pub fn evaluate_isolated(&self, arguments: &Value) -> Result<bool, String> {
        self.lint_error.clone().map_or_else(|| with_deep_stack(|| self.evaluate(arguments)), Err)
    }

    fn evaluate(&self, arguments: &Value) -> Result<bool, String> {
        let mut context = Context::default();
        context.add_variable_from_value("args", to_cel(arguments));
        for (operator, name) in ARITHMETIC {
            let function = move |left: Cel, right: Cel| calculate(operator, left, right);
            context.add_function(name, function).map_err(|error| error.to_string())?;
        }
        match context.resolve(&self.expression) {
            Ok(Cel::Bool(holds)) => Ok(holds),
            Ok(other) => Err(format!("it gives a value of type {}, not true or false", other.type_of())),
            Err(ExecutionError::NoSuchKey(key)) => Err(format!("the call has no argument {key:?}")),
            Err(error) => Err(countersign_types::shorten(&error.to_string(), 300).into()),
        }
    }
}

/// Runs `work` on a thread with a large stack. The CEL library recurses with large frames, so even a rule within our
/// limits can overflow an ordinary stack.
fn with_deep_stack<T: Send>(work: impl FnOnce() -> Result<T, String> + Send) -> Result<T, String> {
    thread::scope(|scope| {
        let worker =
            thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, work).map_err(|it| it.to_string())?;
        worker.join().unwrap_or_else(|_| Err("the CEL library gave up on it".into()))
    })
}

fn mix_numbers(node: &mut IdedExpr) {
    let children: Vec<&mut IdedExpr> = match &mut node.expr {
        Expr::Call(call) => {
            // `map` and `filter` expand to additions of lists, which we leave to CEL's own operator.
            let is_of_lists = call.args.iter().any(|it| matches!(it.expr, Expr::List(_)));
            if let Some((_, name)) = ARITHMETIC.iter().find(|(operator, _)| *operator == call.func_name && !is_of_lists)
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
    children.into_iter().for_each(mix_numbers);
}

fn calculate(operator: &'static str, left: Cel, right: Cel) -> ResolveResult {
    let decimal = |value: &Cel| match *value {
        Cel::Int(it) => Some(it as f64),
        Cel::UInt(it) => Some(it as f64),
        Cel::Float(it) => Some(it),
        _ => None,
    };
    let (Some(a), Some(b)) = (decimal(&left), decimal(&right)) else {
        return if operator == operators::ADD {
            left + right
        } else {
            Err(ExecutionError::UnsupportedBinaryOperator(operator, left, right))
        };
    };
    let are_whole = matches!((&left, &right), (Cel::Int(_), Cel::Int(_)));
    let result = match operator {
        operators::ADD if are_whole => return left + right,
        operators::SUBSTRACT if are_whole => return left - right,
        operators::MULTIPLY if are_whole => return left * right,
        operators::MODULO if are_whole => return left % right,
        operators::ADD => a + b,
        operators::SUBSTRACT => a - b,
        operators::MULTIPLY => a * b,
        operators::MODULO => a % b,
        _ => a / b,
    };
    // Every comparison with NaN is false, which would let a call through. So a result that is not finite is an error.
    if result.is_finite() { Ok(Cel::Float(result)) } else { Err(ExecutionError::Overflow(operator, left, right)) }
}

fn to_cel(value: &Value) -> Cel {
    match value {
        Value::Null => Cel::Null,
        Value::Bool(it) => Cel::Bool(*it),
        Value::String(it) => it.as_str().into(),
        Value::Number(it) => it
            .as_i64()
            .map(Cel::Int)
            .or(it.as_u64().map(Cel::UInt))
            .or(it.as_f64().map(Cel::Float))
            .unwrap_or(Cel::Null),
        Value::Array(items) => items.iter().map(to_cel).collect::<Vec<_>>().into(),
        Value::Object(object) => {
            object.iter().map(|(key, it)| (key.clone(), to_cel(it))).collect::<HashMap<_, _>>().into()
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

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
            let rule = Rule::try_from(format!("{text} > {bound}")).unwrap();
            let verdict = rule.evaluate_isolated(&serde_json::json!({"whole": 7, "decimal": 2.5, "round": -4.0}));
            prop_assert_eq!(verdict.ok(), value.map(|it| it > f64::from(bound)), "{}", text);
        }
    }
}
