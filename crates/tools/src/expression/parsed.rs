//! An expression as it is written in the config, with what it reads and whether it can work.

use std::sync::Arc;

use cel::common::ast::{CallExpr, Expr, IdedExpr, operators};

use super::library::{ENVIRONMENT, with_deep_stack};
use super::lint;
use super::reads::{Path, Reads};
use super::rewrite::rewrite;
use crate::Schema;

const MAX_BYTES: usize = 4000;
const MAX_DEPTH: u16 = 100;

#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    pub(super) tree: Arc<IdedExpr>,
    reads: Arc<Reads>,
    /// If the expression can never work on its tool, this says why.
    lint_error: Option<String>,
}

impl Expression {
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("a rule may be up to {MAX_BYTES} bytes long"));
        }
        with_deep_stack(|| {
            let parser = ENVIRONMENT.parser().max_recursion_depth(MAX_DEPTH);
            let mut tree = parser.parse(text).map_err(|errors| {
                let place = errors.errors.first().map_or(0, |first| first.pos.1);
                format!("it is not a CEL expression such as args.amount > 20, nested up to {MAX_DEPTH} deep: see its character {place}")
            })?;
            rewrite(&mut tree);
            Ok(Self::new(text.into(), tree))
        })?
    }

    fn new(text: String, tree: IdedExpr) -> Self {
        Self { text, reads: Reads::of(&tree).into(), tree: tree.into(), lint_error: None }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The arguments and the parts of facts that the expression reads, in the order in which it names them.
    pub fn reads(&self) -> &[Path] {
        &self.reads.paths
    }

    /// The one value that the expression consists of, if it is only a path such as `args.order`.
    pub(crate) fn as_path(&self) -> Option<&Path> {
        self.reads().first().filter(|_| self.reads.is_only_a_path)
    }

    pub fn uses_said(&self) -> bool {
        self.reads.uses_said
    }

    /// Whether equal arguments always give the same result.
    pub fn reads_only_arguments(&self) -> bool {
        !self.uses_said() && self.reads().iter().all(|path| path.root() == "args")
    }

    pub(crate) fn fact_names(&self) -> impl Iterator<Item = &str> {
        self.reads().iter().filter_map(Path::fact_name)
    }

    /// Checks a condition against the schemas of the tools that it applies to. If it can work on none of them,
    /// evaluating it will always give an error.
    pub fn as_condition_for(self, schemas: &[&Schema]) -> Self {
        let results = schemas.iter().map(|schema| lint::check(&self.tree, schema, Some("boolean")));
        let result = results.reduce(|any, it| any.or_else(|first| it.map_err(|_| first)));
        Self { lint_error: result.and_then(Result::err), ..self }
    }

    /// Checks the expression against its tool's schema and facts. `gives` is the JSON type that it must have, if any.
    pub(crate) fn lint(&mut self, schema: &Schema, facts: &[String], gives: Option<&'static str>) {
        self.lint_error = lint::check(&self.tree, schema, gives).err();
        self.lint_fact_names(facts);
    }

    pub(crate) fn lint_fact_names(&mut self, facts: &[String]) {
        let unknown = self.fact_names().find(|name| !facts.iter().any(|it| it == name));
        let error = unknown.map(|name| format!("the tool has no fact {name:?}"));
        self.lint_error = self.lint_error.take().or(error);
    }

    pub fn lint_error(&self) -> Option<&str> {
        self.lint_error.as_deref()
    }

    pub(crate) fn or(self, other: &Self) -> Self {
        let args = [&self, other].map(|it| IdedExpr::clone(&it.tree)).into();
        let either = Expr::Call(CallExpr { func_name: operators::LOGICAL_OR.into(), target: None, args });
        let text = format!("({}) || ({})", self.text, other.text);
        let lint_error = self.lint_error.or(other.lint_error.clone());
        Self { lint_error, ..Self::new(text, IdedExpr { id: 0, expr: either }) }
    }
}
