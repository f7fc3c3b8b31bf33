//! Names and secrets that are planted in the fixtures reach no output.

use std::io::Read;
use std::path::Path;

use rayon::prelude::*;

use crate::support::*;

const FOLDERS: &str = "advice blame groups loss outages pastes recordings rejections reports written";
/// The names of the fixtures' topics, groups, brokers and hosts begin with these.
const NAMES: [&str; 13] = [
    "orders", "billing", "broker-a", "broker-b", "mq-1", "mq-2", "mq-3", "kafka-0", "kafka-1", "kafka-2", "kafka-3",
    "zk-1", "app-1",
];
/// A name must be gone before an expression can change its look.
const QUERIES: [&str; 4] = [
    "select *, concat('x', host) as glued from events",
    "select concat('x', host) as glued from minutes",
    "select concat('x', topic) as glued, concat('x', \"group\") as other from topics",
    "select *, concat('x', file) as glued from notices",
];

fn files_in(directory: &Path) -> Files {
    let entries = walkdir::WalkDir::new(directory).into_iter().map(Result::unwrap);
    let logs = entries.filter(|entry| entry.file_type().is_file() && entry.file_name() != "expected.json");
    let name = |path: &Path| path.strip_prefix(directory).unwrap().display().to_string();
    let archive = directory.join("logs.tar.xz");
    let files = if archive.exists() {
        unpacked(&archive)
    } else {
        logs.map(|log| (name(log.path()), std::fs::read(log.path()).unwrap())).collect()
    };
    files.into_iter().map(decompressed).collect()
}

fn decompressed((name, bytes): (String, Vec<u8>)) -> (String, Vec<u8>) {
    let Some(plain) = name.strip_suffix(".gz") else { return (name, bytes) };
    let mut text = Vec::new();
    flate2::read::GzDecoder::new(bytes.as_slice()).read_to_end(&mut text).unwrap();
    (plain.into(), text)
}

/// Puts `name` into the names of hosts, files, brokers, topics and groups, and ends each complaint in `secret`.
fn planted(files: &Files, name: &str, secret: &str) -> Files {
    let finder = aho_corasick::AhoCorasick::new(NAMES).unwrap();
    let renamed = |text: &str| finder.replace_all(text, &NAMES.map(|own| format!("{name}{own}")));
    let endings = [
        format!(" msg={{\"card\":\"{secret}\"}}"),
        format!(" password={secret} token=***"),
        format!(" accessKey={secret}"),
        format!(" https://svc:{secret}@idp.example.com/"),
    ];
    let complaints = aho_corasick::AhoCorasick::new(["WARN", "ERROR", "Exception: "]).unwrap();
    let file = |(path, bytes): (&String, &Vec<u8>)| {
        let mut text = String::new();
        // Stack frames are most of the bytes.
        for line in String::from_utf8_lossy(bytes).lines().filter(|line| !line.starts_with("\tat ")) {
            text.extend([
                line,
                if complaints.is_match(line) { &endings[line.len() % endings.len()] } else { "" },
                "\n",
            ]);
        }
        (renamed(path).replace("app.log", &format!("{name}.log")), renamed(&text).into_bytes())
    };
    files.iter().map(file).collect()
}

/// Each fixture takes the next format of each command, so that every pair is met many times over.
fn commands(logs: &Logs, files: &Files, turn: usize) -> Vec<Vec<String>> {
    let (path, one_of) = (logs.path(), |choices: &[&'static str]| choices[turn / 2 % choices.len()]);
    let document = one_of(&["text", "markdown", "html", "json"]);
    let mut commands = vec![
        vec!["diagnose", &path, "--format", "json"],
        vec![one_of(&["report", "timeline", "report", "diagnose", "report"]), &path, "--format", document],
        vec!["events", &path, "--format", one_of(&["jsonl", "csv", "json"])],
        vec!["query", one_of(&QUERIES), &path, "--format", one_of(&["csv", "jsonl", "json", "text", "markdown"])],
    ];
    let brokers = files.keys().filter(|name| name.ends_with("/broker.log") || name.ends_with("/server.log"));
    let brokers = Vec::from_iter(brokers.filter_map(|name| Some(logs.join(name.split_once('/')?.0))));
    if let [first, second, ..] = brokers.as_slice() {
        commands.push(vec!["diff", first, second, "--format", document]);
    }
    commands.into_iter().map(|command| command.into_iter().map(str::to_owned).collect()).collect()
}

/// Every other run is redacted. A secret must be in no output, and a name in no redacted one.
fn leaks(fixture: &Path, turn: usize, name: &str, secret: &str) -> Vec<String> {
    let files = planted(&files_in(fixture), name, secret);
    let (logs, mut leaks) = (Logs::of(&files), Vec::new());
    for (place, command) in commands(&logs, &files, turn).iter().enumerate() {
        let is_redacted = (turn + place).is_multiple_of(2);
        let arguments = command.iter().map(String::as_str).chain(is_redacted.then_some("--redact"));
        let output = run(&Vec::from_iter(arguments));
        // Not every pair of directories is two brokers.
        assert!(output.status.success() || command[0] == "diff", "{}: {command:?}", fixture.display());
        assert!(!String::from_utf8_lossy(&output.stderr).contains(secret), "{}", fixture.display());
        let output = String::from_utf8(output.stdout).unwrap();
        // Otherwise nothing was planted where the output could have taken it from.
        let names_its_hosts = files.keys().any(|path| path.starts_with(name)) && place == 0;
        assert!(is_redacted || !names_its_hosts || output.contains(name), "{}", fixture.display());
        for at in [secret].into_iter().chain(is_redacted.then_some(name)).filter_map(|word| output.find(word)) {
            let around = output.floor_char_boundary(at.saturating_sub(90))..output.ceil_char_boundary(at + 30);
            leaks.push(format!("{}, {}: {:?}", fixture.display(), command[0], &output[around]));
        }
    }
    leaks
}

#[test]
fn nothing_that_is_planted_is_shown() {
    let (name, secret) = ("znqwkvxj", "zspfhtmb");
    let fixtures = Vec::from_iter(FOLDERS.split(' ').flat_map(|folder| children(&format!("fixtures/{folder}"))));
    let each = fixtures.par_iter().enumerate().flat_map_iter(|(turn, fixture)| leaks(fixture, turn, name, secret));
    let leaks: Vec<String> = each.collect();
    assert!(leaks.is_empty(), "{}", leaks.join("\n"));
}

#[test]
fn a_host_named_like_a_word_of_the_contract_leaves_that_word_alone() {
    let events = text(&["events", "--redact", "server=fixtures/advice/back-after-an-hour/kafka-1"]);
    assert_has(&events, &[r#""scope":"server""#]);
}

/// All that the commands print of some logs, in every format and on standard error.
fn everything_printed(files: &Files) -> String {
    let logs = Logs::of(files);
    let printed = |arguments: &[&str]| {
        let output = run(&[arguments, &[&logs.path()]].concat());
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
    };
    let commands: [&[&str]; 6] = [
        &["diagnose"],
        &["diagnose", "--format", "json"],
        &["report", "--format", "html"],
        &["report", "--redact"],
        &["events"],
        &["query", "select * from notices"],
    ];
    commands.map(printed).concat()
}

#[test]
fn a_failed_start_gives_its_exception_and_no_value() {
    for (exception, shown) in [
        (
            "java.lang.IllegalArgumentException: Value not specified for key 'tulip' in JAAS config",
            "IllegalArgumentException: Value…",
        ),
        (
            "java.io.IOException: Server returned 401 for URL: https://svc:tulip@idp.example.com/",
            "IOException: Server returned…",
        ),
        ("java.nio.file.NoSuchFileException: s3://svc:tulip@bucket/", "NoSuchFileException: s3…"),
        (
            "org.apache.kafka.common.config.ConfigException: Invalid value tulip for configuration x",
            "ConfigException: Invalid value…",
        ),
    ] {
        let log = format!(
            "[2026-03-09 10:00:02,100] ERROR [KafkaServer id=1] Fatal error during KafkaServer startup. Prepare to shutdown \
             (kafka.server.KafkaServer)\n{exception}\n\tat kafka.server.KafkaServer.startup(KafkaServer.scala:344)\n"
        );
        let printed = everything_printed(&files([("kafka-1/server.log", &log)]));
        assert!(printed.contains(shown) && !printed.contains("tulip"), "{printed}");
    }
}

#[test]
fn plain_words_in_an_unknown_warning_or_after_an_error_are_not_shown() {
    let warning =
        "[2026-03-09 10:00:02,100] ERROR Failed to forward message send the tulip to the old server (kafka.a.B)\n";
    let failure = "2026-03-09 10:00:03.100 ERROR com.shop.Orders - send failed\n\
        org.apache.kafka.common.errors.TimeoutException: Expiring 1 record(s) for payroll-0:30 ms has passed tulip for you\n";
    let printed = everything_printed(&files([("kafka-1/server.log", &warning.repeat(3)), ("app-1/app.log", failure)]));
    assert_has(&printed, &["Failed to forward message…", "payroll-0:30 ms has passed…"]);
    assert!(!printed.contains("tulip") && !printed.contains("old server"), "{printed}");
}

#[test]
fn a_file_that_cannot_be_read_is_not_quoted() {
    let mut archive = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(0);
    archive.append_data(&mut header, "mq-1/empty.log", &[][..]).unwrap();
    // The log's text stands where the next member's header should.
    let damaged = [&archive.get_ref()[..], "tulip ".repeat(200).as_bytes()].concat();
    let unreadable = "12/03/26 14:05 tulip 4111\n".repeat(9).into_bytes();
    let printed =
        everything_printed(&Files::from([("mq-1.tar".into(), damaged), ("mq-2/store.log".into(), unreadable)]));
    assert_has(&printed, &["mq-1.tar", "damaged", "99/99/99 99:99"]);
    assert!(!printed.contains("tulip"), "{printed}");
}
