//! Puts functions of ours in the place of those parts of CEL that would surprise someone who writes rules about money.

use cel::common::ast::{CallExpr, EntryExpr, Expr, IdedExpr};

use super::arithmetic::{OPERATORS, ORDERINGS};
use super::times::READERS;

pub fn rewrite(node: &mut IdedExpr) {
    let children: Vec<&mut IdedExpr> = match &mut node.expr {
        Expr::Call(call) => {
            // `map` and `filter` expand to additions of lists, which we leave to CEL's own operator.
            let is_of_lists = call.args.iter().any(|it| matches!(it.expr, Expr::List(_)));
            let mut operators = OPERATORS.iter().chain(&ORDERINGS);
            if let Some((_, name)) = operators.find(|(operator, _)| *operator == call.func_name && !is_of_lists) {
                call.func_name = (*name).into();
            }
            if let Some((_, name, _)) = READERS.iter().find(|(function, ..)| *function == call.func_name) {
                let reader = CallExpr { func_name: (*name).into(), target: None, args: std::mem::take(&mut call.args) };
                call.args = vec![IdedExpr { id: 0, expr: Expr::Call(reader) }];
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
    children.into_iter().for_each(rewrite);
}
