//! Secrets stay in the logs, text stays text, and nothing of the user's is overwritten.

use std::fs;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::support::*;

fn every_output(logs: &Logs, flags: &[&str]) -> Vec<String> {
    let path = logs.path();
    let commands: [&[&str]; 8] = [
        &["diagnose", &path],
        &["diagnose", &path, "--format", "json"],
        &["report", &path],
        &["report", &path, "--format", "html"],
        &["timeline", &path],
        &["events", &path],
        &["events", &path, "--format", "csv"],
        &["query", "select * from events", &path, "--format", "jsonl"],
    ];
    commands.iter().map(|command| text(&[command, flags].concat())).collect()
}

#[test]
fn secrets_and_message_bodies_reach_no_output() {
    let mut files = only(&files_of("rmq-slow-disk-4.5.2"), |name| name.starts_with("mq-"));
    let secrets = "2026-12-25 19:30:30 INFO main - objectStoreSecretKey=hunter2\n\
                   2026-12-25 19:30:30 INFO AdminBrokerThread_1 - Replace, key: objectStoreSecretKey, value: hunter1 -> hunter2\n";
    let body = "2026-12-25 19:30:30.000 ERROR shop - sent hunter3: [REJECTREQUEST]system busy, start flow control for a while, card hunter4\n";
    files.get_mut("mq-2/rocketmqlogs/broker.log").unwrap().extend(secrets.bytes());
    files.insert("app-1/app.log".into(), body.into());
    let logs = Logs::of(&files);
    let diff = text(&["diff", &logs.join("mq-1"), &logs.join("mq-2")]);
    assert!(diff.contains("objectStoreSecretKey"));
    every_output(&logs, &[]).iter().chain([&diff]).for_each(|output| assert!(!output.contains("hunter"), "{output}"));
}

#[test]
fn redaction_leaves_no_name_and_is_the_same_in_every_command() {
    for (name, private, lead) in [
        (
            "rmq-overload-4.5.2",
            ["mq-1", "app-2", "broker-a", "192.0.2.", "exports", "/tmp"],
            "host3 (broker1) was overloaded",
        ),
        (
            "kafka-lost-records-2.8.2",
            ["kafka-2", "zk-1", "orders", "192.0.2.", "/srv/", "/tmp"],
            "host3 (broker 2) crashed",
        ),
    ] {
        let outputs = every_output(&Logs::of(&files_of(name)), &["--redact"]);
        outputs[..4].iter().for_each(|output| assert!(output.contains(lead), "{output}"));
        for (output, word) in outputs.iter().flat_map(|output| private.map(|word| (output, word))) {
            assert!(!output.contains(word), "{word} in {}", output.lines().find(|line| line.contains(word)).unwrap());
        }
    }
}

#[test]
fn redaction_leaves_the_reports_own_words_alone() {
    let files = files_of("rmq-slow-disk-4.5.2");
    let logs = Logs::of(&map_lines(&files, |_, line| line.replace("orders", "errors")));
    for format in ["text", "json"] {
        let output = text(&[&logs.path(), "--redact", "--format", format]);
        assert!(output.contains("1,073 send errors") && output.contains("bursts of errors"), "{output}");
    }
}

#[test]
fn a_hostile_host_name_stays_text() {
    let hostile = "=mq|2<img src=x>[a](b)`c*d*\x1b[2J";
    let files = only(&files_of("rmq-slow-disk-4.5.2"), |name| name.starts_with("mq-"));
    let outputs = every_output(
        &Logs::of(&files.into_iter().map(|(name, bytes)| (name.replace("mq-2", hostile), bytes)).collect()),
        &[],
    );
    assert!(outputs.iter().all(|output| !output.contains('\x1b')));
    assert!(outputs[3].contains("&lt;img src=x&gt;") && !outputs[3].contains("<img"));
    assert!(outputs[6].contains(",'=mq|2"));

    let markdown: Vec<Event<'_>> = Parser::new_ext(&outputs[2], Options::ENABLE_TABLES).collect();
    let is_markup =
        |event: &&Event<'_>| matches!(event, Event::InlineHtml(_) | Event::Start(Tag::Link { .. } | Tag::Emphasis));
    assert_eq!(markdown.iter().find(is_markup), None);
    let first_table = markdown.iter().skip_while(|event| !matches!(event, Event::Start(Tag::TableRow)));
    let cells = first_table.take_while(|event| !matches!(event, Event::End(pulldown_cmark::TagEnd::TableCell)));
    let name: String =
        cells.filter_map(|event| if let Event::Text(text) = event { Some(text.as_ref()) } else { None }).collect();
    assert_eq!(name, hostile.replace('\x1b', "\u{fffd}"));
}

#[test]
fn an_output_never_replaces_an_input_and_is_not_read_back_as_a_log() {
    let logs = Logs::of(&only(&files_of("rmq-slow-disk-4.5.2"), |name| name.starts_with("mq-")));
    let (store, before) = (logs.join("mq-2/rocketmqlogs/store.log"), json(&[&logs.path()]));
    fs::hard_link(&store, logs.beside("link.md")).unwrap();
    assert!(refusal(&["report", &logs.path(), "-o", &logs.beside("link.md")]).contains("one of the inputs"));
    assert!(fs::read_to_string(store).unwrap().starts_with("2026-12-25"));

    text(&["report", &logs.path(), "-o", &logs.join("incident.md")]);
    assert_eq!(json(&[&logs.path()])["hosts"], before["hosts"]);
}

#[test]
fn sql_reads_no_files() {
    assert!(refusal(&["query", "select * from read_csv('Cargo.toml')", SLOW_DISK]).contains("only the tables"));
}

#[test]
fn a_rules_file_is_not_overwritten() {
    let rules = std::fs::read_to_string(root().join("fixtures/rules/format-1.toml")).unwrap();
    let folder = Logs::of(&files([("rules.toml", &rules)]));
    let path = folder.join("rules.toml");
    for command in [["diagnose", SLOW_DISK], ["explain", "slow-disk"]] {
        assert_has(&refusal(&[command[0], command[1], "--rules", &path, "-o", &path]), &["is one of the inputs"]);
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), rules);
}
