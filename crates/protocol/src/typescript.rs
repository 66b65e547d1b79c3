//! Writes the window's client: a function for each method, and each type that the methods use.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

const HEADING: &str = "// Generated from the tables of methods. Write it again with: scripts/generate-client\n";

pub struct Client {
    config: Config,
    /// The declaration of each type, by its name.
    types: BTreeMap<String, String>,
    methods: String,
}

impl Default for Client {
    fn default() -> Self {
        Self { config: Config::new().with_large_int("number"), types: BTreeMap::new(), methods: String::new() }
    }
}

impl TypeVisitor for Client {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        if T::output_path().is_some() && !self.types.contains_key(&T::ident(&self.config)) {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.types.insert(T::ident(&self.config), declaration);
            T::visit_dependencies(self);
        }
    }
}

impl Client {
    /// Declares `T` and the types within it, and returns its name in TypeScript.
    pub fn type_name<T: TS + 'static + ?Sized>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    /// `params` has the name and the TypeScript type of each parameter.
    pub fn add_method(&mut self, name: &str, doc: &[&str], params: &[(&str, String)], output: &str) {
        if !doc.is_empty() {
            self.methods += &format!("  /**{} */\n", doc.concat());
        }
        let declared: Vec<_> = params.iter().map(|(param, kind)| format!("{param}: {kind}")).collect();
        let passed: Vec<_> = params.iter().map(|(param, _)| *param).collect();
        self.methods += &format!(
            "  {}: ({}) => request<{}>({name:?}, {{ {} }}),\n",
            camel_case(name),
            declared.join(", "),
            if output == "null" { "void" } else { output },
            passed.join(", "),
        );
    }

    /// Returns the text of `types.ts`.
    pub fn types_file(&self) -> String {
        format!("{HEADING}\n{}", self.types.values().cloned().collect::<Vec<_>>().join("\n"))
    }

    /// Returns the text of `methods.ts`.
    pub fn methods_file(&self) -> String {
        let is_used = |name: &&str| self.methods.split(|it: char| !it.is_alphanumeric()).any(|word| word == *name);
        let used: Vec<_> = self.types.keys().map(String::as_str).filter(is_used).collect();
        format!(
            "{HEADING}\nimport {{ request }} from \"./transport\";\nimport type {{ {} }} from \"./types\";\n\n\
             export const backend = {{\n{}}};\n",
            used.join(", "),
            self.methods,
        )
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |joined, word| joined + &word[..1].to_uppercase() + &word[1..])
}
