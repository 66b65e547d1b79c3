//! Checks the shape of the workspace's source that `docs/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Item, Token, UseTree, Visibility};

type Segments = Vec<String>;

/// What one source file names, outside its own tests.
#[derive(Default)]
struct Module {
    /// The path that each name stands for. It is empty for a name that the file itself defines.
    imports: BTreeMap<String, Segments>,
    /// The modules that are imported or re-exported whole.
    globs: Vec<String>,
    /// The paths that the file's own code uses. A re-export is not among them.
    paths: Vec<Segments>,
}

impl Module {
    fn add_use(&mut self, tree: &UseTree, mut path: Segments, is_reexport: bool) {
        let name = match tree {
            UseTree::Path(it) => {
                path.push(it.ident.to_string());
                return self.add_use(&it.tree, path, is_reexport);
            }
            UseTree::Group(it) => return it.items.iter().for_each(|it| self.add_use(it, path.clone(), is_reexport)),
            UseTree::Name(it) => it.ident.to_string(),
            UseTree::Rename(it) => it.ident.to_string(),
            UseTree::Glob(_) => return self.globs.extend(path.pop()),
        };
        path.push(name.clone());
        if !is_reexport {
            self.paths.push(path.clone());
        }
        self.imports.insert(name, path);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(_) => {}
            Item::Use(it) => self.add_use(&it.tree, vec![], !matches!(it.vis, Visibility::Inherited)),
            _ => {
                if let Some(name) = defined_name(item) {
                    self.imports.insert(name, vec![]);
                }
                visit::visit_item(self, item);
            }
        }
    }

    /// Most macros, such as `format!`, take expressions.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A single name is a local one, or is covered by its import.
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

fn defined_name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(it) => &it.ident,
        Item::Enum(it) => &it.ident,
        Item::Fn(it) => &it.sig.ident,
        Item::Struct(it) => &it.ident,
        Item::Trait(it) => &it.ident,
        Item::Type(it) => &it.ident,
        _ => return None,
    };
    Some(name.to_string())
}

/// The modules of one crate, by their paths from its root.
struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    fn read(folder: &Path) -> Self {
        let source = folder.join("src");
        let mut modules = BTreeMap::new();
        for file in ignore::Walk::new(&source).map(|it| it.unwrap().into_path()) {
            if file.extension().is_some_and(|it| it == "rs") && !file.ends_with("tests.rs") {
                let stem = file.strip_prefix(&source).unwrap().with_extension("");
                let names = stem.iter().map(|it| it.to_string_lossy().into_owned());
                let mut module = Module::default();
                module.visit_file(&syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap());
                modules.insert(names.filter(|it| !["mod", "lib", "main"].contains(&&**it)).collect(), module);
            }
        }
        Self(modules)
    }

    /// Follows `path` from the module `at`, through re-exports, to the module of this crate that defines it.
    fn resolve(&self, at: &[String], path: &[String]) -> Option<Segments> {
        let Some((first, rest)) = path.split_first() else { return Some(at.into()) };
        let child = [at, std::slice::from_ref(first)].concat();
        let imports = &self.0[at].imports;
        match first.as_str() {
            "crate" => self.resolve(&[], rest),
            "super" => self.resolve(&at[..at.len() - 1], rest),
            "self" => self.resolve(at, rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            _ => match imports.get(first) {
                Some(target) if target.is_empty() => Some(at.into()),
                Some(target) if target[0] != *first => self.resolve(at, &[target, rest].concat()),
                Some(_) => None,
                // The name may come from a child module, by `pub use child::*`.
                None => self.0[at].globs.iter().map(|name| [at, std::slice::from_ref(name)].concat()).find(|child| {
                    self.0.get(child).is_some_and(|module| module.imports.get(first).is_some_and(Vec::is_empty))
                }),
            },
        }
    }

    /// Lists each module with each other module that it uses, and with the names that it uses from there.
    fn dependencies(&self) -> BTreeMap<(String, String), BTreeSet<String>> {
        let mut edges = BTreeMap::<_, BTreeSet<_>>::new();
        for (name, module) in &self.0 {
            for path in &module.paths {
                if let Some(used) = self.resolve(name, path).filter(|used| used != name) {
                    edges.entry((name.join("::"), used.join("::"))).or_default().extend(path.last().cloned());
                }
            }
        }
        edges
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn no_modules_form_a_cycle() {
    let crates = fs::read_dir(root().join("crates")).unwrap().map(|it| it.unwrap().path());
    let mut cycles = vec![];
    for folder in crates.chain([root().join("src-tauri")]) {
        let dependencies = Crate::read(&folder).dependencies();
        let graph: DiGraphMap<&str, ()> = dependencies.keys().map(|(from, to)| (&**from, &**to)).collect();
        for group in tarjan_scc(&graph) {
            for ((from, to), names) in &dependencies {
                if group.contains(&&**from) && group.contains(&&**to) {
                    cycles.push(format!("{}: {from} uses {to} for {names:?}", folder.file_name().unwrap().display()));
                }
            }
        }
    }
    assert!(cycles.is_empty(), "These modules use each other:\n{}", cycles.join("\n"));
}

#[test]
fn calls_know_no_model() {
    let runtime = Crate::read(&root().join("crates/runtime"));
    let dependencies = runtime.dependencies();
    assert!(
        dependencies.contains_key(&("agent::replies".into(), "calls::results".into())),
        "the check finds no imports"
    );
    for (from, to) in dependencies.keys() {
        assert!(!(from.starts_with("calls") && to.starts_with("agent")), "{from} uses {to}");
    }
    for (name, module) in runtime.0.iter().filter(|(name, _)| name.first().is_some_and(|it| it == "calls")) {
        assert!(module.paths.iter().all(|path| path[0] != "countersign_providers"), "{name:?} uses a provider");
    }
}
