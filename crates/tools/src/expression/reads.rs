//! Finds which arguments and which fields of facts an expression reads, without evaluating it.

use std::fmt;

use cel::common::ast::{EntryExpr, Expr, IdedExpr, LiteralValue, operators};

use crate::pointer_below;
use crate::values::words_of;

/// A way from `args`, `facts` or `now` to a value. A step of `None` stands for each item of a list or a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Path(Vec<Option<String>>);

impl Path {
    pub fn root(&self) -> &str {
        self.0[0].as_deref().unwrap_or_default()
    }

    pub fn fact_name(&self) -> Option<&str> {
        self.0.get(1)?.as_deref().filter(|_| self.root() == "facts")
    }

    /// The JSON pointer of the argument that the path leads to, if it leads to just one.
    pub fn argument(&self) -> Option<String> {
        self.pointer(1).filter(|it| self.root() == "args" && !it.is_empty())
    }

    /// The name of the field that the path ends in.
    pub fn last_key(&self) -> &str {
        self.0.iter().flatten().next_back().map_or("", String::as_str)
    }

    /// Whether a change at `pointer`, which begins with the root, can change what the path reads.
    pub fn is_changed_by(&self, pointer: &str) -> bool {
        let is_same = |(step, key): (&Option<String>, &str)| {
            step.as_ref().is_none_or(|step| pointer_below("", step)[1..] == *key)
        };
        self.0.iter().zip(pointer.split('/')).all(is_same)
    }

    /// The path without its first `skipped` steps, as a JSON pointer.
    pub(super) fn pointer(&self, skipped: usize) -> Option<String> {
        self.0
            .iter()
            .skip(skipped)
            .try_fold(String::new(), |pointer, step| Some(pointer_below(&pointer, step.as_ref()?)))
    }

    pub(super) fn has_key(&self, key: &str) -> bool {
        self.0.iter().skip(1).flatten().any(|it| it == key)
    }

    fn below(mut self, step: Option<String>) -> Self {
        self.0.push(step);
        self
    }
}

/// Writes the path as a person would name the value: "the card" for an argument, and "the order's card" for a fact's.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let in_words =
            |step: &String| Some(words_of(step).join(" ")).filter(|it| !it.is_empty()).unwrap_or(step.clone());
        let mut steps: Vec<_> = self.0.iter().skip(1).flatten().map(in_words).collect();
        if steps.len() > 1 && self.last_key() == "id" {
            steps.pop();
        }
        match &steps[..] {
            [fact, fields @ ..] if self.root() == "facts" && !fields.is_empty() => {
                let fields = fields.join(" ");
                write!(f, "the {fact}'s {}", fields.strip_prefix(&format!("{fact} ")).unwrap_or(&fields))
            }
            all => write!(f, "the {}", all.join(" ")),
        }
    }
}

#[derive(Debug, Default)]
pub struct Reads {
    pub paths: Vec<Path>,
    pub uses_said: bool,
    pub is_only_a_path: bool,
}

/// The variables of the loops around an expression, each with the path of the items that it stands for.
type Variables<'a> = [(&'a str, Option<Path>)];

impl Reads {
    pub fn of(tree: &IdedExpr) -> Self {
        let mut reads = Self::default();
        let path = reads.path_of(tree, &[]);
        reads.is_only_a_path = path.is_some() && reads.paths.is_empty();
        reads.add(path);
        reads
    }

    fn add(&mut self, path: Option<Path>) {
        let new = path.filter(|it| !self.paths.contains(it));
        self.paths.extend(new);
    }

    fn visit(&mut self, node: &IdedExpr, variables: &Variables) {
        let path = self.path_of(node, variables);
        self.add(path);
    }

    /// Returns the path that `node` is, so that the caller can extend it. What any other node reads is added at once.
    fn path_of(&mut self, node: &IdedExpr, variables: &Variables) -> Option<Path> {
        match &node.expr {
            Expr::Ident(name) => {
                return match variables.iter().rfind(|(known, _)| known == name) {
                    Some((_, items)) => items.clone(),
                    None => ["args", "facts", "now"].contains(&name.as_str()).then(|| Path(vec![Some(name.clone())])),
                };
            }
            Expr::Select(select) => {
                let field = self.path_of(&select.operand, variables)?.below(Some(select.field.clone()));
                if !select.test {
                    return Some(field);
                }
                self.add(Some(field));
            }
            Expr::Call(call) if call.func_name == operators::INDEX && call.args.len() == 2 => {
                let container = self.path_of(&call.args[0], variables);
                self.visit(&call.args[1], variables);
                return Some(container?.below(match &call.args[1].expr {
                    Expr::Literal(LiteralValue::String(key)) => Some(key.inner().into()),
                    Expr::Literal(LiteralValue::Int(index)) => Some(index.inner().to_string()),
                    _ => None,
                }));
            }
            Expr::Call(call) => {
                self.uses_said |= call.func_name == "said";
                call.target.as_deref().into_iter().chain(&call.args).for_each(|it| self.visit(it, variables));
            }
            Expr::Comprehension(each) => {
                let items = self.path_of(&each.iter_range, variables).map(|it| it.below(None));
                let mut inner = variables.to_vec();
                inner.extend([(each.iter_var.as_str(), items.clone()), (each.accu_var.as_str(), None)]);
                self.visit(&each.loop_step, &inner);
                // A loop that ignores its items still depends on how many there are.
                self.add(items.filter(|items| !self.paths.iter().any(|it| it.0.starts_with(&items.0))));
            }
            Expr::List(list) => list.elements.iter().for_each(|it| self.visit(it, variables)),
            Expr::Map(map) => {
                for entry in &map.entries {
                    if let EntryExpr::MapEntry(entry) = &entry.expr {
                        self.visit(&entry.key, variables);
                        self.visit(&entry.value, variables);
                    }
                }
            }
            _ => {}
        }
        None
    }
}
