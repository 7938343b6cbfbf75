//! The source, held to the module table and the invariants of `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Ways to a file, a clock, a thread or an unseeded number.
const IMPURE: [&str; 16] = [
    "std::fs",
    " fs::",
    "File::",
    "env::",
    "net::",
    "process::",
    "thread::",
    "stdin(",
    "stdout(",
    "println!",
    "SystemTime",
    "::now(",
    "rayon",
    "tokio",
    "Rng::new(",
    "getrandom",
];

/// A source file without its comments and its tests.
struct Source {
    /// Below `src`, with forward slashes.
    path: String,
    code: String,
}

impl Source {
    fn all() -> Vec<Self> {
        let src = Path::new(ROOT).join("src");
        let read = |entry: walkdir::DirEntry| {
            let path = entry.path().strip_prefix(&src).ok()?.to_str()?.replace('\\', "/");
            let is_code = entry.path().extension()? == "rs" && !path.contains("tests");
            is_code.then(|| Self::new(path, &fs::read_to_string(entry.path()).unwrap()))
        };
        WalkDir::new(&src).min_depth(2).into_iter().map(Result::unwrap).filter_map(read).collect()
    }

    fn new(path: String, text: &str) -> Self {
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        Self { path, code: code.join("\n") }
    }

    fn module(&self) -> &str {
        self.path.split('/').next().unwrap()
    }

    /// The other modules that it names.
    fn uses(&self) -> BTreeSet<&str> {
        let depth = self.path.trim_end_matches("/mod.rs").split('/').count();
        let (up, mut names) = ("super::".repeat(depth), BTreeSet::new());
        for path in self.code.split("crate::").skip(1).chain(self.code.split(&up).skip(1)) {
            let list = path.strip_prefix('{').and_then(|list| list.split_once('}'));
            let items = list.map_or(vec![path], |(list, _)| list.split(',').collect());
            let first = |item| str::trim(item).split(|c: char| !c.is_alphanumeric()).next();
            names.extend(items.into_iter().filter_map(first));
        }
        names.retain(|name| !name.is_empty() && *name != self.module());
        names
    }
}

/// The table's modules in order, each with all that it may use.
fn modules() -> Vec<(String, BTreeSet<String>)> {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| module |")).skip(2);
    let mut modules: Vec<(String, BTreeSet<String>)> = Vec::new();
    for row in rows.take_while(|line| line.starts_with('|')) {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        let is_named = |name: &str| {
            matches!(cells[3], "the above" | "any") || cells[3].split(", ").any(|own| own == name)
        };
        let named = modules.iter().filter(|(name, _)| is_named(name));
        let allowed = named.flat_map(|(name, its)| its.iter().chain([name])).cloned().collect();
        modules.push((cells[1].to_owned(), allowed));
    }
    modules
}

/// The files that contain `words`.
fn files_with(words: &str) -> BTreeSet<String> {
    let sources = Source::all().into_iter().filter(|source| source.code.contains(words));
    sources.map(|source| source.path).collect()
}

#[test]
fn every_way_of_naming_a_module_is_seen() {
    let text = "use crate::{log, store::Home};\n// crate::cli\nuse super::super::table::Table;\n\
        use super::sibling;\nfn f() { crate::rules::g() }\nmod tests {\nuse crate::lab;";
    let source = Source::new("rules/state.rs".into(), text);
    assert_eq!(source.uses(), ["log", "store", "table"].into());
}

#[test]
fn a_module_uses_only_what_the_table_allows() {
    let (modules, sources) = (BTreeMap::from_iter(modules()), Source::all());
    let listed: BTreeSet<_> = modules.keys().map(String::as_str).collect();
    assert_eq!(listed, sources.iter().map(Source::module).collect());
    let breaches = sources.iter().flat_map(|source| {
        let is_barred = |used: &&str| !modules[source.module()].contains(*used);
        source.uses().into_iter().filter(is_barred).map(|used| (&source.path, used))
    });
    assert_eq!(breaches.collect::<Vec<_>>(), []);
}

#[test]
fn everything_up_to_the_pilot_is_pure() {
    let names = modules().into_iter().map(|(name, _)| name);
    let pure: Vec<_> = names.take_while(|name| name != "desktop").collect();
    assert!(pure.contains(&"pilot".into()));
    let sources = Source::all();
    let sources = sources.iter().filter(|source| pure.iter().any(|name| name == source.module()));
    let breaches = sources.flat_map(|source| {
        IMPURE.iter().filter(|word| source.code.contains(*word)).map(|word| (&source.path, word))
    });
    assert_eq!(breaches.collect::<Vec<_>>(), []);
}

#[test]
fn only_the_gates_make_permits_and_only_the_mouse_sends_input() {
    let gates = ["tracker/gate.rs".into(), "tracker/menu_gate.rs".into()];
    assert_eq!(files_with("Permit::under("), gates.into());
    assert_eq!(files_with("Enigo"), ["desktop/mouse.rs".into()].into());
}
