//! Finds errors that keep a rule from ever working on a tool, such as an unknown argument, or a number that is compared
//! with a string.
//!
//! CEL itself evaluates most of these to false, which would let every call through.

use cel::common::ast::{CallExpr, EntryExpr, Expr, IdedExpr, LiteralValue, operators};

use super::arithmetic::{OPERATORS, ORDERINGS};
use super::library::ENVIRONMENT;
use super::times::READERS;
use crate::schema::{Schema, SchemaInfo};

const EQUALITIES: [&str; 2] = [operators::EQUALS, operators::NOT_EQUALS];
const TEXT_FUNCTIONS: [&str; 3] = ["startsWith", "endsWith", "matches"];
const TYPE_NAMES: [&str; 11] =
    ["int", "uint", "double", "bool", "string", "bytes", "list", "map", "null_type", "type", "google"];

/// This is what the schema tells us about an expression's value, before there is any call.
#[derive(Clone)]
enum StaticType<'a> {
    /// The value is an argument or a part of one. The string is its name as the rule writes it.
    Argument(String, SchemaInfo<'a>),
    Text(String),
    /// The value has this JSON type.
    Typed(&'static str),
    List(Vec<StaticType<'a>>),
    Nothing,
}

type Scope<'a> = Vec<(String, StaticType<'a>)>;

/// Checks an expression against a tool's schema. `gives` is the JSON type that its result must have, if any.
///
/// The error completes the sentence "The rule can never work: …".
pub fn check(tree: &IdedExpr, schema: &Schema, gives: Option<&'static str>) -> Result<(), String> {
    let arguments = ("args".into(), StaticType::Argument("args".into(), schema.outline()));
    let result =
        read(tree, &vec![arguments, ("facts".into(), StaticType::Nothing), ("now".into(), StaticType::Nothing)])?;
    match (gives, result.types()) {
        (Some(wanted), types) if !types.is_empty() && !types.contains(&wanted) => {
            let wanted = StaticType::Typed(wanted).describe();
            Err(format!("it gives {}, and not {wanted}", result.describe().trim_end_matches(',')))
        }
        _ => Ok(()),
    }
}

fn read<'a>(node: &IdedExpr, scope: &Scope<'a>) -> Result<StaticType<'a>, String> {
    Ok(match &node.expr {
        Expr::Ident(name) => match scope.iter().rfind(|(known, _)| known == name) {
            Some((_, known)) => known.clone(),
            None if TYPE_NAMES.contains(&name.as_str()) => StaticType::Nothing,
            None => return Err(format!("it reads {name}, and an argument is written as args.NAME")),
        },
        Expr::Literal(LiteralValue::String(text)) => StaticType::Text(text.inner().into()),
        Expr::Literal(LiteralValue::Boolean(_)) => StaticType::Typed("boolean"),
        Expr::Literal(LiteralValue::Int(_) | LiteralValue::UInt(_) | LiteralValue::Double(_)) => {
            StaticType::Typed("number")
        }
        Expr::Select(select) => {
            let field = read(&select.operand, scope)?.field(&select.field)?;
            if select.test { StaticType::Typed("boolean") } else { field }
        }
        Expr::List(list) => StaticType::List(list.elements.iter().map(|it| read(it, scope)).collect::<Result<_, _>>()?),
        Expr::Call(call) => read_call(call, scope)?,
        Expr::Comprehension(each) => {
            let item = read(&each.iter_range, scope)?.item();
            let mut inner = scope.clone();
            inner.push((each.iter_var.clone(), if each.iter_var2.is_some() { StaticType::Nothing } else { item }));
            inner.extend(each.iter_var2.iter().chain([&each.accu_var]).map(|name| (name.clone(), StaticType::Nothing)));
            read(&each.loop_step, &inner).map(|_| StaticType::Nothing)?
        }
        Expr::Map(map) => {
            for entry in &map.entries {
                if let EntryExpr::MapEntry(entry) = &entry.expr {
                    read(&entry.value, scope)?;
                }
            }
            StaticType::Nothing
        }
        _ => StaticType::Nothing,
    })
}

fn read_call<'a>(call: &CallExpr, scope: &Scope<'a>) -> Result<StaticType<'a>, String> {
    let operands = call.target.as_deref().into_iter().chain(&call.args).map(|it| read(it, scope));
    let operands = operands.collect::<Result<Vec<_>, _>>()?;
    match (call.func_name.as_str(), &operands[..]) {
        (operators::INDEX, [object, StaticType::Text(name)]) => return object.field(name),
        (operators::INDEX, [list, _]) => return Ok(list.item()),
        ("size" | "int" | "double" | "subtract" | "multiply" | "divide" | operators::NEGATE, _) => {
            let is_of_numbers = call.func_name == "size" || operands.iter().all(|it| it.types() == ["number"]);
            return Ok(if is_of_numbers { StaticType::Typed("number") } else { StaticType::Nothing });
        }
        (operators::IN, [value, StaticType::List(items)]) => {
            // One item that is not in the argument's `enum` does no harm, as long as another item can match.
            let can_match = items.iter().any(|it| compare(value, it, true).is_ok());
            items.iter().try_for_each(|it| compare(value, it, !can_match))?
        }
        (operators::IN, [StaticType::Text(name), object]) if object.is_object() => drop(object.field(name)?),
        (operators::IN, [value, list]) => compare(value, &list.item(), true)?,
        (name, [left, right]) if EQUALITIES.contains(&name) => compare(left, right, true)?,
        (name, [left, right]) if ORDERINGS.iter().any(|it| it.1 == name) => compare(left, right, false)?,
        (name, [text, _]) if TEXT_FUNCTIONS.contains(&name) => compare(text, &StaticType::Typed("string"), false)?,
        (name, _) if !is_a_function(name) => return Err(format!("there is no function {name}")),
        _ => return Ok(StaticType::Nothing),
    }
    Ok(StaticType::Typed("boolean"))
}

fn is_a_function(name: &str) -> bool {
    let ours = OPERATORS.iter().chain(&ORDERINGS).map(|it| it.1).chain(READERS.iter().map(|it| it.1));
    let is_operator = !name.starts_with(char::is_alphabetic);
    is_operator || ours.chain(["said", "sum"]).any(|it| it == name) || ENVIRONMENT.function(name).is_some()
}

fn compare(left: &StaticType, right: &StaticType, is_equality: bool) -> Result<(), String> {
    let (ours, theirs) = (left.types(), right.types());
    if !ours.is_empty() && !theirs.is_empty() && !ours.iter().any(|it| theirs.contains(it)) {
        return Err(format!("it compares {} with {}", left.describe(), right.describe().trim_end_matches(',')));
    }
    match (left, right) {
        (StaticType::Argument(name, outline), StaticType::Text(text))
        | (StaticType::Text(text), StaticType::Argument(name, outline))
            if is_equality && !outline.may_be(text) =>
        {
            Err(format!("{name} is never {text:?}"))
        }
        _ => Ok(()),
    }
}

impl StaticType<'_> {
    fn field(&self, field: &str) -> Result<Self, String> {
        let Self::Argument(name, outline) = self else { return Ok(Self::Nothing) };
        let name = format!("{name}.{field}");
        let Some(inner) = outline.field(field) else {
            let known = outline.names().collect::<Vec<_>>().join(", ");
            let choice = if known.is_empty() { known } else { format!(" (it has {known})") };
            return Err(format!("the tool has no argument {:?}{choice}", name.trim_start_matches("args.")));
        };
        Ok(Self::Argument(name, inner))
    }

    fn item(&self) -> Self {
        match self {
            Self::Argument(name, outline) if outline.types() == ["array"] => {
                Self::Argument(format!("{name}[]"), outline.item())
            }
            _ => Self::Nothing,
        }
    }

    fn is_object(&self) -> bool {
        matches!(self, Self::Argument(_, outline) if outline.names().next().is_some())
    }

    /// Returns the JSON types that the value may have. The list is empty if it may have any type.
    fn types(&self) -> Vec<&'static str> {
        match self {
            Self::Argument(_, outline) => outline.types(),
            Self::Text(_) => vec!["string"],
            Self::Typed(name) => vec![name],
            Self::List(_) => vec!["array"],
            Self::Nothing => vec![],
        }
    }

    fn describe(&self) -> String {
        let words = self.types().into_iter().map(|name| match name {
            "string" => "text",
            "number" => "a number",
            "boolean" => "true or false",
            "array" => "a list",
            _ => "an object",
        });
        let words = words.collect::<Vec<_>>().join(" or ");
        if let Self::Argument(name, _) = self { format!("{name}, which is {words},") } else { words }
    }
}
