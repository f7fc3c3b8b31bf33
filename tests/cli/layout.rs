//! The rules of docs/architecture.md about which code may use which.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use regex::Regex;

use crate::support::root;

/// The code of each file under `src/` by its path without the ending, less its tests and comments.
fn sources() -> BTreeMap<String, String> {
    let (top, mut sources) = (root().join("src"), BTreeMap::new());
    for entry in walkdir::WalkDir::new(&top) {
        let path = entry.unwrap().into_path();
        let Some(name) = path.strip_prefix(&top).unwrap().to_str().unwrap().strip_suffix(".rs") else { continue };
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        if !name.ends_with("tests") && !name.ends_with("examples") {
            sources.insert(
                name.into(),
                code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
            );
        }
    }
    sources
}

fn stage_of(file: &str) -> &str {
    file.split('/').next().unwrap()
}

fn assert_none_has(pattern: &str, applies: impl Fn(&str) -> bool) {
    let (pattern, sources) = (Regex::new(pattern).unwrap(), sources());
    assert!(sources.values().any(|code| pattern.is_match(code)), "{pattern} matches nowhere, so it guards nothing");
    for (file, code) in sources.iter().filter(|(file, _)| applies(file)) {
        assert_eq!(pattern.find(code).map(|found| found.as_str()), None, "in {file}.rs");
    }
}

#[test]
fn no_folder_imports_a_later_one() {
    let sources = sources();
    let stages: Vec<&str> = sources["lib"]
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    for (file, code) in sources.iter().filter(|(file, _)| !["lib", "main"].contains(&file.as_str())) {
        let own = stages.iter().position(|stage| *stage == stage_of(file)).unwrap();
        for later in &stages[own + 1..] {
            assert!(!code.contains(&format!("crate::{later}")), "{file}.rs uses {later}");
        }
    }
}

#[test]
fn only_the_products_tell_events_apart() {
    assert_none_has(r"\bKind::", |file| !["model", "products"].contains(&stage_of(file)));
}

#[test]
fn after_signals_no_code_reads_events() {
    let later = ["episode", "causes", "diagnose", "compare", "report", "fanout", "render", "cli"];
    assert_none_has(r"\bEvent\b|\.events\b|\.event\(\)", |file| later.contains(&stage_of(file)));
}

#[test]
fn the_judging_stages_name_no_product() {
    let neutral = ["read", "cluster", "episode", "causes", "diagnose", "compare", "report", "render"];
    assert_none_has(r"\b(Role|Writer|System)::(Rocket|Kafka|NameServer|ZooKeeper)", |file| {
        neutral.contains(&stage_of(file))
    });
}

/// A sentence is told by its small words. Needles, reasons for `expect` and the schema's descriptions have them too.
#[test]
fn before_render_no_code_holds_a_sentence() {
    let literal = Regex::new(r#"(expect\(|reason = |"description": |message\()?"((?:[^"\\\n]|\\.)*)""#).unwrap();
    let prose = Regex::new(r"(?i)(^| )(a|the|is|was|it|its|of|and|no|not) ").unwrap();
    let reads_logs = |file: &str| ["/messages/", "/gc/", "products/host/"].iter().any(|part| file.contains(part));
    for (file, code) in
        sources().iter().filter(|(file, _)| !["render", "cli"].contains(&stage_of(file)) && !reads_logs(file))
    {
        for found in literal.captures_iter(code).filter(|found| found.get(1).is_none()) {
            assert!(!prose.is_match(&found[2]), "{file}.rs: {}", &found[0]);
        }
    }
}

/// Each file with the files whose items it imports. A name that a `mod.rs` only passes on is followed to its file.
fn imports(sources: &BTreeMap<String, String>) -> BTreeMap<&str, BTreeSet<&str>> {
    let definition = Regex::new(r"(?m)^(?:pub\S* )?(?:const fn|struct|enum|fn|const|static|trait|type) (\w+)").unwrap();
    let (import, word) = (Regex::new(r"(?m)^use ([^;]+);").unwrap(), Regex::new(r"\w+").unwrap());
    let mut defined_in: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (file, code) in sources {
        for found in definition.captures_iter(code) {
            defined_in.entry(found.get(1).unwrap().as_str()).or_default().push(file);
        }
    }

    let mut imports: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (file, code) in sources {
        let folder = file.rsplit_once('/').map_or("", |(folder, _)| folder);
        let is_a_neighbour = |other: &&str| *other != file && stage_of(other) == stage_of(file);
        for line in import.captures_iter(code).map(|found| found.get(1).unwrap().as_str()) {
            let (path, names) = line.split_once("::{").or(line.rsplit_once("::")).unwrap_or(("", line));
            let place = match path.strip_prefix("crate::") {
                Some(from_the_top) => from_the_top.replace("::", "/"),
                None => {
                    format!("{folder}/{}", path.trim_start_matches("super").trim_start_matches("::").replace("::", "/"))
                }
            };
            let definers = word.find_iter(names).filter_map(|name| defined_in.get(name.as_str())).flatten();
            imports
                .entry(file)
                .or_default()
                .extend(definers.copied().filter(|other| other.starts_with(&place)).filter(is_a_neighbour));
        }
        // `summary::summary(…)` needs no import of its item.
        let siblings = sources.keys().filter_map(|other| Some((other, other.strip_prefix(folder)?.strip_prefix('/')?)));
        let body = code.lines().filter(|line| !line.contains("use ")).collect::<String>();
        let called = siblings.filter(|(_, name)| Regex::new(&format!(r"\b{name}::")).unwrap().is_match(&body));
        imports.entry(file).or_default().extend(called.map(|(other, _)| other.as_str()).filter(is_a_neighbour));
    }
    imports
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let sources = sources();
    let imports = imports(&sources);
    assert!(imports["diagnose/mod"].contains("diagnose/hosts") && imports["cluster/whole"].contains("cluster/process"));
    // What is left once every file that imports none of the rest, or that none imports, is taken away lies on a circle.
    let mut left: BTreeSet<&str> = imports.keys().copied().collect();
    let is_between = |file: &str, left: &BTreeSet<&str>| {
        !imports[file].is_disjoint(left) && left.iter().any(|other| imports[other].contains(file))
    };
    while let Some(end) = left.iter().copied().find(|file| !is_between(file, &left)) {
        left.remove(end);
    }
    let circles = Vec::from_iter(left.iter().map(|file| (file, Vec::from_iter(imports[file].intersection(&left)))));
    assert_eq!(circles, []);
}
