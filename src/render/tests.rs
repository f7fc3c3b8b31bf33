//! Holds the phrases in the source and the texts beside it to each other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{LazyLock, Mutex};

use fluent_syntax::ast::{Entry, Pattern};
use regex::Regex;
use strum::VariantArray;

use super::language::Language;
use super::redact::Redactor;
use super::words::{Words, plainly};
use crate::model::{Cause, NameKind};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::formats;
use crate::read::Catalogue;

/// A command that changes a cluster or a host.
static WRITES: LazyLock<Regex> = LazyLock::new(|| {
    let mqadmin = "mqadmin (update|delete|wipe|add|reset|clean|set|create|elect|skip|clone|remapping)";
    let kafka =
        "--(alter|create|delete|add|remove|execute|reset-offsets)|kafka-(leader-election|delete-records|reassign)";
    let system = r"kafka-storage\S* format|`(rm|mv|chown|chmod|kill|fsck|sysctl -w)\b";
    Regex::new(&[mqadmin, kafka, system].join("|")).unwrap()
});

#[test]
fn no_command_that_writes_is_without_its_risk() {
    let entries = Catalogue::new(&formats(), Vec::new()).entries.iter();
    let writing =
        entries.filter(|entry| [&entry.check, &entry.harmless].into_iter().flatten().any(|text| WRITES.is_match(text)));
    let (with_risk, without): (Vec<_>, Vec<_>) = writing.partition(|entry| entry.risk.is_some());
    assert_eq!(Vec::from_iter(without.iter().map(|entry| &entry.id)), [""; 0]);
    assert!(!with_risk.is_empty());

    // These are the `command` or the `undo` of an action, whose cost tests/cli/advice.rs checks.
    let parts = [
        "rocketmq-set",
        "rocketmq-wipe",
        "kafka-set-default",
        "kafka-set-retention",
        "kafka-set-retention-back",
        "undo-sysctl",
    ];
    let texts = texts();
    for (id, _) in texts.iter().filter(|(id, text)| WRITES.is_match(text) && !parts.contains(&id.as_str())) {
        let cost = texts.get(&format!("{}.cost", id.trim_end_matches(".cost")));
        assert!(cost.is_some_and(|cost| !cost.contains(r#""none""#)), "{id}");
    }
}

/// The source of each text, by `message` and `message.attribute`.
fn texts() -> BTreeMap<String, String> {
    texts_in(Language::English)
}

fn texts_in(language: Language) -> BTreeMap<String, String> {
    let mut texts = BTreeMap::new();
    for entry in fluent_syntax::parser::parse(language.texts()).unwrap().body {
        let Entry::Message(message) = entry else { continue };
        let (id, source) = (message.id.name, |pattern: &Pattern<&str>| format!("{pattern:?}"));
        assert!(texts.insert(id.to_owned(), source(&message.value.unwrap())).is_none(), "{id} is there twice");
        for attribute in &message.attributes {
            texts.insert(format!("{id}.{}", attribute.id.name), source(&attribute.value));
        }
    }
    texts
}

fn captured(pattern: &'static str, text: &str) -> BTreeSet<String> {
    static COMPILED: Mutex<BTreeMap<&str, Regex>> = Mutex::new(BTreeMap::new());
    let mut compiled = COMPILED.lock().unwrap();
    let regex = compiled.entry(pattern).or_insert_with(|| Regex::new(pattern).unwrap());
    regex.captures_iter(text).map(|found| found[1].to_owned()).collect()
}

fn variables(text: &str) -> BTreeSet<String> {
    captured(r#"VariableReference \{ id: Identifier \{ name: "(\w+)""#, text)
}

/// All of the program but its tests and comments.
fn source() -> String {
    let files =
        walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).into_iter().map(Result::unwrap);
    let is_code = |path: &Path| path.extension().is_some_and(|ending| ending == "rs") && !path.ends_with("tests.rs");
    let texts = files.filter(|file| is_code(file.path())).map(|file| std::fs::read_to_string(file.path()).unwrap());
    let all: String = texts.collect();
    all.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The names of the arguments in `, a, b = f(c, d))`.
fn argument_names(call: &str) -> BTreeSet<String> {
    let (mut depth, mut outermost) = (0, String::new());
    for character in call.chars() {
        match character {
            ')' if depth == 0 => break,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 => outermost.push(character),
            _ => {}
        }
    }
    captured(r",\s*(\w+)", &outermost)
}

#[test]
fn every_phrase_has_a_text_with_the_same_arguments() {
    let (texts, source) = (texts(), source());
    let calls = Regex::new(
        r#"(?<action>\.(?:now|prevent|find_out)\(|Action::\w+\()?(?:[^;"]*?\|\| )?phrase!\(\s*"(?<id>[\w-]+)""#,
    )
    .unwrap();
    let mut checked = 0;
    for call in calls.captures_iter(&source) {
        let id = &call["id"];
        let text = texts.get(id).unwrap_or_else(|| panic!("{id} has no text"));
        let cost = texts.get(&format!("{id}.cost"));
        let used = variables(&format!("{text}{}", cost.map_or("", String::as_str)));
        assert_eq!(argument_names(&source[call.get_match().end()..]), used, "{id}");
        assert!(call.name("action").is_none() || cost.is_some(), "{id} has no cost");
        checked += 1;
    }
    assert_eq!(
        checked,
        source.matches("phrase!(\"").count() + Regex::new("phrase!\\(\\s+\"").unwrap().find_iter(&source).count()
    );
}

#[test]
fn every_text_is_used() {
    let texts = texts();
    let mut used = captured(r#""([\w-]+)""#, &source());
    used.extend(Cause::VARIANTS.iter().map(|cause| cause.name().to_owned()));
    used.extend(
        texts.values().flat_map(|text| captured(r#"MessageReference \{ id: Identifier \{ name: "([\w-]+)""#, text)),
    );
    let unused: Vec<&String> = texts.keys().filter(|id| !id.contains('.') && !used.contains(*id)).collect();
    assert_eq!(unused, [""; 0]);
}

/// Chinese has no plurals, so it may leave out an argument that only picks one.
#[test]
fn every_text_is_in_chinese_with_the_same_arguments() {
    let (english, chinese) = (texts(), texts_in(Language::Chinese));
    assert_eq!(english.keys().collect::<Vec<_>>(), chinese.keys().collect::<Vec<_>>());
    for (id, text) in &english {
        let mut printed = captured(r#"Inline\(VariableReference \{ id: Identifier \{ name: "(\w+)""#, text);
        printed.extend(captured(r#"name: "(?:COUNT|TIMES)" \}[^"]*name: "(\w+)""#, text));
        let translated = variables(&chinese[id]);
        assert!(printed.is_subset(&translated) && translated.is_subset(&variables(text)), "{id}");
    }
}

#[test]
fn every_text_renders_in_each_of_its_forms() {
    for (id, text) in texts() {
        let counted = captured(r#"name: "(?:COUNT|NOUN|TIMES)" \}[^"]*name: "(\w+)""#, &text);
        let optional = captured(r#"name: "KNOWN" \}[^"]*name: "(\w+)""#, &text);
        for (count, word, knows) in [(1, "yes", true), (1234, "no", false)] {
            let sample = |name: String| {
                let value = if counted.contains(&name) {
                    Arg::Count(count)
                } else if optional.contains(&name) && !knows {
                    Arg::Unknown
                } else {
                    Arg::term(word)
                };
                (name.into(), value)
            };
            let phrase = Phrase { id: id.clone().into(), args: variables(&text).into_iter().map(sample).collect() };
            for language in [Language::English, Language::Chinese] {
                let said = Words::new(language).phrase(&phrase);
                assert!(!said.is_empty() && said != id || !id.contains('-'), "{id}");
                assert!(!said.contains(['{', '}', '\n']) && !said.trim().contains("  "), "{id}: {said}");
            }
        }
    }
}

#[test]
fn every_cause_is_explained() {
    for cause in Cause::VARIANTS {
        assert!(plainly(cause.claim("mq-1")).starts_with("mq-1"));
        for attribute in ["meaning", "detected-by", "remedy"] {
            assert!(plainly(cause.label().attribute(attribute)).ends_with('.'), "{cause:?}");
        }
    }
}

#[test]
fn counts_and_lists_read_naturally() {
    let flushes = |flushes: usize| plainly(phrase!("slow-disk-flushes", flushes, lengths = 3912_i64));
    assert_eq!([flushes(1), flushes(1073)], ["1 flush took 3.9 s.", "1,073 flushes took 3.9 s."]);
    assert_eq!(plainly(Arg::list(["a", "b", "c"])), "a, b and c");
    assert_eq!(plainly(Arg::list(["a", "b", "c", "d", "e", "f"])), "a, b, c, d and 2 more");
}

#[test]
fn redaction_replaces_a_name_and_not_the_same_word_in_the_sentence() {
    let words = Words::default().redacted_by(Redactor::new(None, &[("messages", NameKind::Topic)]).unwrap());
    let advice = words.phrase(&phrase!("large-messages-compress", topic = "messages"));
    assert!(advice.starts_with("Ask the producer of topic topic1 to compress its messages"), "{advice}");
}

#[test]
fn redaction_finds_a_name_that_touches_a_chinese_character() {
    let mut redactor = Redactor::new(None, &[("orders", NameKind::Topic)]).unwrap();
    assert_eq!(redactor.redacted("向orders发送失败，reorders正常"), "向topic1发送失败，reorders正常");
    assert_eq!(redactor.redacted("连接192.0.2.7失败"), "连接other-address1失败");
}
