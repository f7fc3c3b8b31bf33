//! Every warning and error is accounted for, and what was not understood is not called healthy.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::*;

const RULES: &str = "fixtures/rules/format-1.toml";
const CORRUPT: &str = "ERROR [ReplicaManager broker=1] Error processing fetch on partition orders-1 (kafka.server.ReplicaManager)
org.apache.kafka.common.errors.CorruptRecordException: Found record size 0 smaller than minimum record overhead (14) in file 0.log.";
const UNKNOWN: &str = "ERROR Cannot move billing-7 to the archive of acme, password hunter2 (com.acme.Tiering)";

/// A healthy recording in which kafka-1 logs each of these records, a tenth of a second apart.
fn healthy_with(records: impl IntoIterator<Item = impl AsRef<str>>) -> Files {
    let mut files = files_of("kafka-healthy-2.8.2");
    let log = files.get_mut("kafka-1/server.log").unwrap();
    for (index, record) in records.into_iter().enumerate() {
        writeln!(log, "[2026-12-25 11:46:{:02},{}00] {}", index / 10 % 60, index % 10, record.as_ref()).unwrap();
    }
    files
}

fn weightiest(diagnosis: &Value) -> &Value {
    &diagnosis["notices"][0]
}

#[test]
fn a_serious_message_makes_a_warning_and_leads_the_answer() {
    let logs = Logs::of(&healthy_with([CORRUPT; 50]));
    let diagnosis = json(&[&logs.path()]);
    assert_eq!(verdicts(&diagnosis), ["kafka-1 warning -"]);
    let told = ["id", "level", "count", "first", "last"].map(|key| weightiest(&diagnosis)[key].to_string());
    assert_eq!(
        told.join(" ").replace('"', ""),
        "kafka/corrupt-record ERROR 50 2026-12-25T11:46:00.000+00:00 2026-12-25T11:46:04.900+00:00"
    );
    assert!(prose(&[&logs.path()]).starts_with("kafka-1 logged a serious message 50 times."));
    assert!(text(&["report", &logs.path()]).contains("# No cause found, but health is not confirmed"));
}

#[test]
fn unknown_errors_make_a_host_unknown_only_if_they_recur() {
    assert_eq!(verdicts(&diagnose(&healthy_with([UNKNOWN; 3]))), ["kafka-1 unknown -"]);
    assert_eq!(verdicts(&diagnose(&healthy_with([UNKNOWN; 2]))), [""; 0]);
    assert_eq!(verdicts(&diagnose(&healthy_with([UNKNOWN.replace("ERROR", "WARN")].iter().cycle().take(9)))), [""; 0]);
}

#[test]
fn of_an_unknown_line_the_opening_is_shown_and_under_redaction_only_its_logger_is_left() {
    let logs = Logs::of(&healthy_with([UNKNOWN; 3]));
    assert_eq!(weightiest(&json(&[&logs.path()]))["wording"], "Cannot move…");
    let commands: [&[&str]; 4] =
        [&["diagnose"], &["report"], &["diagnose", "--format", "json"], &["query", "select * from notices"]];
    for command in commands {
        let redacted = prose(&[command, &[&logs.path(), "--redact"]].concat());
        assert!(redacted.contains("com.acme.Tiering") && !redacted.contains("archive"), "{redacted}");
    }
}

#[test]
fn wordings_beyond_the_cap_are_still_counted() {
    let word =
        |number: usize| number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect::<String>();
    let diagnosis = diagnose(&healthy_with((0..560).map(|number| format!("WARN Lost it again (a.B{})", word(number)))));
    let unknown: Vec<u64> = list(&diagnosis["notices"])
        .iter()
        .filter(|notice| notice["id"].is_null())
        .map(|notice| number(&notice["count"]))
        .collect();
    assert_eq!((unknown.len(), unknown[0], unknown.iter().sum()), (501, 60, 560));
}

#[test]
fn a_copy_of_the_log_counts_once_and_a_period_counts_only_its_own() {
    let mut files = healthy_with([CORRUPT; 50]);
    files.insert("kafka-1/kafkaServer.out".into(), files["kafka-1/server.log"].clone());
    let logs = Logs::of(&files);
    assert_eq!(weightiest(&json(&[&logs.path()]))["count"], 50);
    assert_eq!(verdicts(&json(&[&logs.path(), "--until", "2026-12-25 11:46"])), [""; 0]);
}

#[test]
fn an_applications_own_errors_are_none_of_ours() {
    let mut files = files_of("kafka-healthy-2.8.2");
    let own = "2026-12-25 12:46:00.000 ERROR 409 --- [main] c.example.Orders : No database\njava.net.ConnectException: Connection refused\n";
    files.get_mut("app-1/app.log").unwrap().extend(own.repeat(5).bytes());
    assert_eq!(diagnose(&files)["notices"].to_string().matches("refused").count(), 0);
    assert_eq!(verdicts(&diagnose(&files)), [""; 0]);
}

#[test]
fn a_few_lines_are_never_a_healthy_host() {
    let line =
        "[2026-03-12 14:05:09,417] INFO [ProducerStateManager partition=orders-1] Wrote snapshot (kafka.log.Log)\n";
    assert_eq!(verdicts(&diagnose(&files([("kafka-1/server.log", line)]))), ["kafka-1 unknown -"]);
    let unheard_of = diagnose(&files([("paste.txt", "2026-03-12 14:05:09 WARN main - the moon is out of phase\n")]));
    assert_eq!(weightiest(&unheard_of)["wording"], "the…");
}

#[test]
fn a_script_beside_the_logs_is_no_log() {
    let mut files = files_of("kafka-healthy-2.8.2");
    files.insert("bin/start.sh".into(), "echo \"Please set the ROCKETMQ_HOME variable in your environment\"\n".into());
    assert_eq!(verdicts(&diagnose(&files)), [""; 0]);
}

#[test]
fn a_broker_whose_logs_stop_long_before_its_peers_is_not_cleared() {
    let files = files_of("rmq-healthy-hour-4.9.7");
    let first_third = |(name, bytes): (&String, &Vec<u8>)| {
        let kept = if name.starts_with("mq-2") { bytes.len() / 3 } else { bytes.len() };
        (name.clone(), bytes[..kept].to_vec())
    };
    let diagnosis = diagnose(&files.iter().map(first_third).collect());
    assert_eq!(verdicts(&diagnosis), ["mq-2 unknown -"]);
    assert!(diagnosis["missing"].to_string().contains("The logs of mq-2 stop at"));
}

#[test]
fn an_incident_shows_the_wordings_that_began_with_it() {
    let printed = prose(&[&recording("kafka-disk-full-3.9.1")]);
    assert!(printed.contains("Serious kafka-0, 4 times, in the incident. After a file error"), "{printed}");
}

#[test]
fn rules_add_messages_calm_others_and_raise_symptoms() {
    let with_rules = |files: &Files| verdicts(&json(&[&Logs::of(files).path(), "--rules", RULES]));
    assert_eq!(with_rules(&healthy_with([UNKNOWN; 3])), [""; 0]);
    assert_eq!(
        with_rules(&healthy_with(["INFO VolumeWatch: /srv is detached (a.B)"])),
        ["kafka-1 faulty storage-failure"]
    );
    assert_eq!(with_rules(&healthy_with(["INFO VolumeWatch: /srv is well (a.B)"])), [""; 0]);
    let mut files = files_of("kafka-healthy-2.8.2");
    let own =
        "2026-12-25 12:46:00.000 ERROR 409 --- [relay-1] c.example.Outbox : Outbox relay gave up after 5 attempts\n";
    files.get_mut("app-1/app.log").unwrap().extend(own.bytes());
    assert_eq!(with_rules(&files), ["app-1 warning -"]);
    assert!(prose(&["explain", own, "--rules", RULES]).starts_with("shop/outbox-stuck: serious"));
}

#[test]
fn a_rules_file_may_be_saved_by_a_windows_editor() {
    let text = std::fs::read_to_string(root().join(RULES)).unwrap().replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = Logs::of(&[("a.toml".into(), format!("\u{feff}{text}").into_bytes()), ("b.toml".into(), utf16)].into());
    for name in ["a.toml", "b.toml"] {
        assert!(prose(&["explain", "shop/volume-gone", "--rules", &saved.join(name)]).contains("taken away"));
    }
}

#[test]
fn a_bad_rules_file_gets_its_line_and_the_reason() {
    let entry = "[[message]]\nid = \"a\"\nmeaning = \"b\"\n";
    for (rest, wanted) in [
        ("pattern = [\"long enough\"]\nrating = \"bad\"", "line 5: unknown variant `bad`"),
        ("pattern = [\"long enough\"]", "line 1: missing field `rating`"),
        ("patern = [\"long enough\"]", "line 4: unknown field `patern`"),
        ("pattern = [\"a*\"]\nrating = \"routine\"", "line 1: the pattern \"a*\" would match too much"),
        (
            "pattern = [\"gave.+up\"]\nrating = \"routine\"\nexample = \"gave it up\"",
            "line 1: no pattern of a is in its example",
        ),
    ] {
        let saved = Logs::of(&files([("rules.toml", &format!("{entry}{rest}"))]));
        let said = refusal(&[SLOW_DISK, "--rules", &saved.join("rules.toml")]);
        assert!(said.contains(&format!("rules.toml: {wanted}")), "{said}");
    }
    let newer = Logs::of(&files([("rules.toml", "format = 2\n[[rule]]\n")]));
    assert!(refusal(&[SLOW_DISK, "--rules", &newer.join("rules.toml")]).contains("it is in format 2"));
}

#[test]
fn the_manuals_rules_file_is_a_good_one() {
    let page = std::fs::read_to_string(root().join("docs/notices.md")).unwrap();
    let saved =
        Logs::of(&files([("rules.toml", page.split("```").find_map(|block| block.strip_prefix("toml")).unwrap())]));
    assert!(
        prose(&["explain", "Outbox relay gave up after 5 attempts", "--rules", &saved.join("rules.toml")])
            .contains("serious")
    );
}

#[test]
fn notices_can_be_queried() {
    let logs = Logs::of(&healthy_with([CORRUPT; 50]));
    let rows = json(&["query", "select host, count, first from notices where rating = 'serious'", &logs.path()]);
    assert_eq!(rows, json!([{"host": "kafka-1", "count": 50, "first": "2026-12-25 11:46:00"}]));
}

#[test]
fn explain_takes_lines_exceptions_and_ids() {
    for (asked, wanted) in [
        ("No space left on device", "jvm/disk-full: serious"),
        ("kafka/corrupt-record", "kafka/corrupt-record: serious"),
        ("org.apache.kafka.common.errors.CorruptRecordException", "kafka/corrupt-record"),
        ("Flush data to disk costs 2962 ms", "rocketmq/slow-flush"),
        ("HAService receive new connection, /192.0.2.22:46674", "replica-connected"),
    ] {
        assert!(prose(&["explain", asked]).contains(wanted), "{asked}");
    }
    assert!(refusal(&["explain", "slow-dsik"]).contains("Did you mean slow-disk?"));
    assert!(!refusal(&["explain", "pineapple juice"]).contains("Did you mean"));
}

#[test]
fn explain_reads_standard_input() {
    let mut child = command(&["explain", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    write!(child.stdin.take().unwrap(), "{CORRUPT}\n{CORRUPT}\nWARN Too many open files\n").unwrap();
    let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let headings: Vec<&str> = printed.lines().filter(|line| line.ends_with(": serious")).collect();
    assert_eq!(headings, ["kafka/corrupt-record: serious", "jvm/too-many-open-files: serious"]);
}

#[test]
fn exceptions_that_differ_only_in_a_digit_are_counted_apart() {
    let record = |version| {
        format!(
            "[2026-03-12 14:05:09,417] WARN Upload failed (kafka.log.Log)\ncom.example.Http{version}Exception: reset\n"
        )
    };
    let log: String = (0..900).map(|line| record(1 + line % 3 / 2)).collect();
    let diagnosis = diagnose(&files([("kafka-1/server.log", &log)]));
    let count = |class: &str| {
        list(&diagnosis["notices"])
            .iter()
            .find(|notice| notice["wording"].to_string().contains(class))
            .map(|notice| number(&notice["count"]))
    };
    assert_eq!([count("Http1Exception"), count("Http2Exception")], [Some(600), Some(300)]);
}
