//! A tool's facts, checks, limits, amount, title and reviewer, as the config sets them.

use std::collections::BTreeMap;

use countersign_types::{AmountEntry, Fact, FactEntry, Otherwise, ToolEntry};

use super::limit::Limit;
use super::title::Title;
use crate::Schema;
use crate::expression::Expression;

const MAX_FACTS: usize = 16;
const MAX_CHECKS: usize = 64;
const MAX_LIMITS: usize = 16;
const MAX_SENTENCE_BYTES: usize = 500;

#[derive(Clone, Default)]
pub struct Rules {
    /// The arguments of each fact read only facts that come before it.
    pub facts: Vec<FactRule>,
    pub checks: Vec<CheckRule>,
    pub limits: Vec<Limit>,
    pub amount: Option<AmountRule>,
    pub title: Option<Title>,
    /// The name of an agent.
    pub reviewer: Option<String>,
}

#[derive(Clone)]
pub struct FactRule {
    pub name: String,
    pub tool: String,
    pub arguments: Vec<(String, Expression)>,
}

#[derive(Clone)]
pub struct CheckRule {
    pub says: String,
    pub holds: Expression,
    pub otherwise: Otherwise,
}

#[derive(Clone)]
pub struct AmountRule {
    pub value: Expression,
    pub currency: Option<Expression>,
    pub in_minor_units: bool,
}

impl FactRule {
    /// The names of the facts that this one's arguments read.
    pub(crate) fn needs(&self) -> impl Iterator<Item = &str> {
        self.arguments.iter().flat_map(|(_, it)| it.fact_names())
    }
}

impl Rules {
    /// Reads the rules of an entry. The error has the key that is wrong, and says why.
    pub fn from_entry(entry: &ToolEntry) -> Result<Self, (&'static str, String)> {
        let at = |key| move |why| (key, why);
        let check = |it: &countersign_types::CheckEntry| {
            let otherwise = it.otherwise.unwrap_or_default();
            Ok(CheckRule { says: it.says.clone(), holds: Expression::parse(&it.holds)?, otherwise })
        };
        let rules = Self {
            facts: ordered_facts(&entry.facts).map_err(at("facts"))?,
            checks: each(&entry.checks, MAX_CHECKS, |it| &it.says, check).map_err(at("checks"))?,
            limits: each(&entry.limits, MAX_LIMITS, |it| &it.says, Limit::from_entry).map_err(at("limits"))?,
            amount: entry.amount.as_ref().map(amount).transpose().map_err(at("amount"))?,
            title: entry.title.as_deref().map(Title::parse).transpose().map_err(at("title"))?,
            reviewer: entry.reviewer.clone(),
        };
        if rules.amount.is_none() && rules.title.as_ref().is_some_and(Title::shows_amount) {
            return Err(("title", "it has {amount}, and the tool has no amount".into()));
        }
        Ok(rules)
    }

    pub fn fact_names(&self) -> Vec<String> {
        self.facts.iter().map(|it| it.name.clone()).collect()
    }

    /// Gives a past call's facts the names that they have now, so that renaming a fact does not empty a limit.
    pub fn with_present_names(&self, stored: &[Fact]) -> Vec<Fact> {
        let mut facts = stored.to_vec();
        for fact in facts.iter_mut().filter(|fact| self.facts.iter().all(|it| it.name != fact.name)) {
            let is_its_rule = |rule: &&FactRule| rule.tool == fact.tool && stored.iter().all(|it| it.name != rule.name);
            if let [rule] = self.facts.iter().filter(is_its_rule).collect::<Vec<_>>()[..] {
                fact.name.clone_from(&rule.name);
            }
        }
        facts
    }

    /// Marks each expression that can never work on a tool with this schema.
    pub fn for_schema(mut self, schema: &Schema) -> Self {
        let facts = self.fact_names();
        let lint = |expression: &mut Expression| expression.lint(schema, &facts, None);
        self.facts.iter_mut().flat_map(|it| &mut it.arguments).for_each(|(_, it)| lint(it));
        self.checks.iter_mut().for_each(|it| it.holds.lint(schema, &facts, Some("boolean")));
        self.limits.iter_mut().flat_map(|it| it.sum.iter_mut().chain(&mut it.per)).for_each(lint);
        self.amount.iter_mut().flat_map(|it| it.currency.iter_mut().chain([&mut it.value])).for_each(lint);
        self.title.iter_mut().flat_map(Title::expressions_mut).for_each(lint);
        self
    }

    /// Lists each expression, with the key of the config that holds it.
    pub fn expressions(&self) -> impl Iterator<Item = (&'static str, &Expression)> {
        let facts = self.facts.iter().flat_map(|it| &it.arguments).map(|(_, it)| ("facts", it));
        let checks = self.checks.iter().map(|it| ("checks", &it.holds));
        let limits = self.limits.iter().flat_map(|it| it.sum.iter().chain(&it.per)).map(|it| ("limits", it));
        let amount = self.amount.iter().flat_map(|it| it.currency.iter().chain([&it.value])).map(|it| ("amount", it));
        let title = self.title.iter().flat_map(Title::expressions).map(|it| ("title", it));
        facts.chain(checks).chain(limits).chain(amount).chain(title)
    }

    /// Whether the rules can keep a call from running. A title or an amount only describes it.
    pub fn can_stop_a_call(&self) -> bool {
        !self.facts.is_empty() || !self.checks.is_empty() || !self.limits.is_empty() || self.reviewer.is_some()
    }

    /// Describes each rule, for the audit log.
    pub fn in_words(&self) -> Vec<String> {
        let ending = |otherwise| if otherwise == Otherwise::Deny { "else denies" } else { "else asks" };
        let mut all = vec![];
        for FactRule { name, tool, arguments } in &self.facts {
            let arguments: Vec<_> = arguments.iter().map(|(name, it)| format!("{name} = {}", it.text())).collect();
            all.push(format!("fact {name} from {tool}({})", arguments.join(", ")));
        }
        all.extend(
            self.checks.iter().map(|it| format!("check “{}” {}, {}", it.says, it.holds.text(), ending(it.otherwise))),
        );
        all.extend(
            self.limits.iter().map(|it| format!("limit “{}” {}, {}", it.says, it.in_words(), ending(it.otherwise))),
        );
        if let Some(AmountRule { value, currency, in_minor_units }) = &self.amount {
            let currency = currency.as_ref().map(|it| format!(" in {}", it.text())).unwrap_or_default();
            all.push(format!("amount {}{}{currency}", value.text(), if *in_minor_units { " minor units" } else { "" }));
        }
        all.extend(self.title.as_ref().map(|it| format!("title “{}”", it.text)));
        all.extend(self.reviewer.as_ref().map(|it| format!("reviewer {it}")));
        all
    }
}

/// Reads a list of checks or limits. An error names its entry by that entry's sentence.
fn each<E, T>(
    entries: &[E],
    max: usize,
    says: impl Fn(&E) -> &str,
    read: impl Fn(&E) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    if entries.len() > max {
        return Err(format!("a tool may have up to {max} of them"));
    }
    let read = |entry| match says(entry) {
        sentence if sentence.trim().is_empty() || sentence.len() > MAX_SENTENCE_BYTES => {
            Err(format!("says must be a sentence of up to {MAX_SENTENCE_BYTES} bytes"))
        }
        sentence => read(entry).map_err(|why| format!("for “{sentence}”, {why}")),
    };
    entries.iter().map(read).collect()
}

fn amount(entry: &AmountEntry) -> Result<AmountRule, String> {
    let currency = |text: &str| match text.trim() {
        code if code.len() == 3 && code.bytes().all(|it| it.is_ascii_alphabetic()) => {
            Expression::parse(&format!("'{code}'"))
        }
        other => Expression::parse(other).map_err(|_| format!("{other:?} is no code such as USD, and no expression")),
    };
    Ok(AmountRule {
        in_minor_units: entry.in_minor_units == Some(true),
        value: Expression::parse(&entry.value).map_err(|why| format!("in value, {why}"))?,
        currency: entry.currency.as_deref().map(currency).transpose().map_err(|why| format!("in currency, {why}"))?,
    })
}

fn ordered_facts(entries: &BTreeMap<String, FactEntry>) -> Result<Vec<FactRule>, String> {
    if entries.len() > MAX_FACTS {
        return Err(format!("a tool may have up to {MAX_FACTS} facts"));
    }
    let mut waiting = vec![];
    for (name, entry) in entries {
        if name.is_empty()
            || name.starts_with(char::is_numeric)
            || !name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
        {
            return Err(format!(
                "a fact's name has only letters, digits and _, and starts with no digit, unlike {name:?}"
            ));
        }
        let argument = |(key, text): (&String, &String)| match Expression::parse(text) {
            Ok(expression) => Ok((key.clone(), expression)),
            Err(why) => Err(format!("in the argument {key} of {name}, {why}")),
        };
        let arguments = entry.args.iter().map(argument).collect::<Result<_, _>>()?;
        waiting.push(FactRule { name: name.clone(), tool: entry.tool.clone(), arguments });
    }
    let mut ordered = vec![];
    while !waiting.is_empty() {
        let is_ready = |fact: &FactRule| fact.needs().all(|needed| waiting.iter().all(|it| it.name != needed));
        let Some(next) = waiting.iter().position(is_ready) else {
            let names: Vec<_> = waiting.iter().map(|it| it.name.as_str()).collect();
            return Err(format!(
                "these facts cannot be looked up, since one needs itself or another in a circle: {}",
                names.join(", ")
            ));
        };
        ordered.push(waiting.remove(next));
    }
    Ok(ordered)
}
