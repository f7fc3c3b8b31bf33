//! One recording, exported as each log store does it, gives the answer of its plain files.

use serde_json::{Value, json};

use crate::support::*;

/// A line of a pod, with the time of its record in milliseconds.
struct Record {
    pod: String,
    millis: i64,
    line: String,
}

impl Record {
    fn time(&self, pattern: &str) -> String {
        chrono::DateTime::from_timestamp_millis(self.millis).unwrap().format(pattern).to_string()
    }

    fn iso(&self) -> String {
        self.time("%FT%T%.3fZ")
    }
}

fn pods() -> Files {
    only(&files_of("kafka-lost-records-2.8.2"), |name| name.contains("kafka-") && name.ends_with("/server.log"))
}

/// In order of time.
fn records() -> Vec<Record> {
    let mut records = Vec::new();
    for (name, bytes) in pods() {
        let (pod, mut millis) = (name.split('/').rev().nth(1).unwrap(), 0);
        for line in String::from_utf8(bytes).unwrap().lines() {
            let stamp = chrono::NaiveDateTime::parse_and_remainder(line, "[%F %T,%3f]");
            millis = stamp.map_or(millis, |(at, _)| millis.max(at.and_utc().timestamp_millis()));
            records.push(Record { pod: pod.into(), millis, line: line.into() });
        }
    }
    records.sort_by_key(|record| record.millis);
    records
}

fn lines<'a>(records: impl Iterator<Item = &'a Record>, line: impl Fn(&Record) -> String) -> String {
    records.map(|record| line(record) + "\n").collect()
}

fn table<'a>(titles: [&str; 3], records: impl Iterator<Item = &'a Record>, pattern: &str) -> String {
    delimited(b',', titles, records, pattern)
}

fn delimited<'a>(by: u8, titles: [&str; 3], records: impl Iterator<Item = &'a Record>, pattern: &str) -> String {
    let mut table = csv::WriterBuilder::new().delimiter(by).from_writer(Vec::new());
    table.write_record(titles).unwrap();
    records.for_each(|record| table.write_record([&record.time(pattern), &record.pod, &record.line]).unwrap());
    String::from_utf8(table.into_inner().unwrap()).unwrap()
}

fn exports() -> Vec<(&'static str, String)> {
    let all = records();
    let (oldest, newest) = (|| all.iter(), || all.iter().rev());
    let ecs = |r: &Record| json!({"@timestamp": r.iso(), "message": r.line, "kubernetes": {"pod": {"name": r.pod}}});
    let journal = |r: &Record| {
        let time = (r.millis * 1000).to_string();
        json!({"__REALTIME_TIMESTAMP": time, "_HOSTNAME": r.pod, "SYSLOG_IDENTIFIER": "kafka", "MESSAGE": r.line})
    };
    let fluent = |r: &Record| json!({"date": r.millis as f64 / 1e3, "log": r.line, "kubernetes": {"pod_name": r.pod}});
    let of_pod = |pod: &str| {
        let values = newest().filter(|r| r.pod == pod).map(|r| json!([(r.millis * 1_000_000).to_string(), r.line]));
        json!({"stream": {"pod": pod}, "values": values.collect::<Value>()})
    };
    let loki = json!({"status": "success", "data": {"result": (["kafka-1", "kafka-2", "kafka-3"].map(of_pod))}});
    let hits: Value = newest().map(|r| json!({"_source": ecs(r)})).collect();
    let events: Value =
        oldest().map(|r| json!({"logStreamName": r.pod, "timestamp": r.millis, "message": r.line})).collect();
    let moments_newest_first = all.chunk_by(|a, b| a.millis == b.millis).rev().flatten();
    vec![
        ("ecs.ndjson", lines(newest(), |r| ecs(r).to_string())),
        ("ties-kept.ndjson", lines(moments_newest_first, |r| ecs(r).to_string())),
        ("search.json", format!("{:#}", json!({"took": 1, "hits": {"hits": hits}}))),
        ("kibana.csv", table(["@timestamp", "kubernetes.pod.name", "message"], newest(), "%b %-d, %Y @ %T%.3f")),
        ("insights.csv", table(["@timestamp", "@logStream", "@message"], newest(), "%F %T%.3f")),
        (
            "excel.csv",
            format!(
                "My export\nsep=;\n{}",
                delimited(b';', ["Time", "Pod", "Message"], oldest(), "%F %T").replace("INFO", "\x1b[32mINFO\x1b[m")
            ),
        ),
        ("renamed.csv", table(["when", "Pod Name", "日志内容"], oldest(), "%FT%T%.3fZ")),
        ("sls.tsv", delimited(b'\t', ["__time__", "__tag__:__hostname__", "content"], oldest(), "%s")),
        ("pages.ndjson", lines(all[all.len() / 2..].iter().chain(&all[..all.len() / 2]), |r| ecs(r).to_string())),
        ("events.json", format!("{:#}", json!({"events": events}))),
        ("tail.txt", lines(oldest(), |r| format!("{} {} {}", r.time("%FT%T%.6f+00:00"), r.pod, r.line))),
        ("loki.json", loki.to_string()),
        ("logcli.txt", lines(newest(), |r| format!("{} {{pod=\"{}\"}} {}", r.time("%FT%TZ"), r.pod, r.line.trim()))),
        ("fluent.json", lines(oldest(), |r| fluent(r).to_string())),
        ("stern.txt", lines(oldest(), |r| format!("{} kafka {}", r.pod, r.line))),
        ("journal.json", lines(oldest(), |r| journal(r).to_string())),
        (
            "syslog",
            lines(oldest(), |r| format!("{} {} kafka[7]: {}", r.time("%b %e %T"), r.pod, r.line.replace('\t', "#011"))),
        ),
    ]
}

fn answer(files: &Files) -> Value {
    json(&[&Logs::of(files).path(), "--tz", "UTC"])
}

#[test]
fn every_export_gives_the_answer_of_the_plain_files_and_cites_its_own_lines() {
    let plain = answer(&pods());
    assert_eq!(verdicts(&plain), ["kafka-2 faulty crash"]);
    for (name, export) in exports() {
        let diagnosis = answer(&files([(name, &export)]));
        assert_eq!((verdicts(&diagnosis), &diagnosis["summary"]), (verdicts(&plain), &plain["summary"]), "{name}");
        for evidence in findings(&diagnosis).flat_map(|finding| list(&finding["evidence"])) {
            let line = export.lines().nth(number(&evidence["line"]) as usize - 1).unwrap();
            assert!(line.contains(evidence["text"].as_str().unwrap().trim_end_matches('…')), "{name}: {evidence}");
        }
    }
}

#[test]
fn a_record_that_is_cut_short_is_not_given_to_the_pod_before_it() {
    let record = |pod: &str, millis: u32| {
        let line = format!("2026-03-12 14:05:09 INFO FlushRealTimeService - Flush data to disk costs {millis} ms");
        format!(r#"{{"log":"{line}","pod":"{pod}"}}"#)
    };
    let cut = record("mq-2", 9000).replace("mq-2\"}", "m");
    let diagnosis = diagnose(&files([("export.jsonl", &[record("mq-2", 700), record("mq-1", 600), cut].join("\n"))]));
    assert_eq!(host(&diagnosis, "mq-1")["figures"]["longest_flush_ms"], 600);
    assert_has(&diagnosis["missing"].to_string(), &["1 line with no pod or host"]);
}

#[test]
fn a_citation_of_any_pod_opens_to_its_line_in_an_export() {
    let export = table(["@timestamp", "pod", "message"], records().iter(), "%FT%T%.3fZ");
    let logs = Logs::of(&files([("export.csv", &export)]));
    for evidence in findings(&json(&[&logs.path()])).flat_map(|finding| list(&finding["evidence"])) {
        let citation = format!("{}:{}", evidence["file"].as_str().unwrap(), evidence["line"]);
        let shown = json(&["show", &citation, &logs.path(), "-C", "0"]);
        assert_has(shown[0]["text"].as_str().unwrap(), &[evidence["text"].as_str().unwrap().trim_end_matches('…')]);
    }
}

#[test]
fn brokers_that_share_a_file_each_get_the_lines_that_name_them() {
    let diagnosis = answer(&files([("kafka/server.log", &lines(records().iter(), |record| record.line.clone()))]));
    let names = list(&diagnosis["hosts"][0]["processes"]).iter().map(|process| &process["name"]);
    assert_eq!(Vec::from_iter(names), ["1", "2", "3"]);
    assert_has(diagnosis["summary"].as_str().unwrap(), &["(broker 2)"]);
    assert_eq!(diagnosis["hosts"][0]["figures"]["downtime"], "unknown", "the figures are of the broker at fault");
    assert_has(&diagnosis["missing"].to_string(), &["name none of them"]);
}

#[test]
fn a_previous_log_is_an_earlier_run_of_the_same_pod() {
    let mut flat = Files::new();
    for (name, bytes) in pods() {
        let (pod, text) = (name.split('/').rev().nth(1).unwrap(), String::from_utf8(bytes).unwrap());
        let last_start = text[..text.rfind("INFO Registered kafka:type").unwrap()].rfind('[').unwrap();
        flat.extend((last_start > 0).then(|| (format!("{pod}-previous.log"), text[..last_start].into())));
        flat.insert(format!("{pod}.log"), text[last_start..].into());
    }
    assert_eq!((flat.len(), verdicts(&answer(&flat))), (4, vec!["kafka-2 faulty crash".into()]));
}

#[test]
fn two_clusters_with_the_same_ids_are_kept_apart() {
    let crash = files_of("kafka-lost-records-2.8.2");
    let mut both = Files::new();
    for (name, bytes) in only(&crash, |name| name.contains("kafka-")) {
        both.extend(
            (!name.starts_with("kafka-2") && name.ends_with("/server.log"))
                .then(|| (format!("a-{name}"), bytes.clone())),
        );
        both.insert(format!("b-{name}"), bytes);
    }
    let diagnosis = answer(&both);
    assert!(verdicts(&diagnosis).contains(&"b-kafka-2 faulty crash".into()));
    assert!(diagnosis["missing"].to_string().contains("a-kafka-1 and b-kafka-1 ran as broker 1 at the same time"));
}

#[test]
fn bare_carriage_returns_and_skippable_frames_change_nothing() {
    let (plain, mut returns, mut framed) = (pods(), pods(), pods());
    returns.values_mut().flatten().filter(|byte| **byte == b'\n').for_each(|byte| *byte = b'\r');
    for bytes in framed.values_mut() {
        *bytes =
            [b"\x50\x2a\x4d\x18\x04\0\0\0\0\0\0\0".to_vec(), zstd::encode_all(bytes.as_slice(), 1).unwrap()].concat();
    }
    let cited = |files: &Files| {
        findings(&answer(files)).map(|finding| finding["evidence"][0]["line"].clone()).collect::<Value>()
    };
    assert_eq!([cited(&returns), cited(&framed)], [cited(&plain), cited(&plain)]);
}

#[test]
fn a_log_that_could_not_be_read_is_named_under_the_answer() {
    let mut files = pods();
    files.insert("kafka-1/old.log.7z".into(), b"7z\xbc\xaf\x27\x1c\x01\x02\x03\x04".into());
    assert!(answer(&files)["missing"].to_string().contains("old.log.7z"));
}

#[test]
fn our_own_text_is_not_read_back() {
    for language in ["en", "zh"] {
        for command in ["diagnose", "report"] {
            let mut files = pods();
            files
                .insert("saved.txt".into(), text(&[command, SLOW_DISK, "--format", "text", "--lang", language]).into());
            assert_eq!(verdicts(&answer(&files)), ["kafka-2 faulty crash"], "{command} {language}");
        }
    }
}

#[test]
fn a_record_is_a_clients_or_a_servers_by_who_wrote_it() {
    let errors = |name: &str, text: &str| {
        list(&json(&["events", &Logs::of(&files([(name, text)])).path(), "--kind", "client-error"])).len()
    };
    let refused = "org.apache.kafka.common.errors.NotLeaderOrFollowerException: not the leader\n";
    let quiet =
        "[2026-03-05 10:15:00,000] INFO Worker is running (org.apache.kafka.connect.runtime.Worker)\n".repeat(1000);
    let failed =
        "[2026-03-05 10:15:40,000] ERROR failed to send record (org.apache.kafka.connect.runtime.WorkerSourceTask)";
    assert_eq!(errors("connect.log", &format!("{quiet}{failed}\n{refused}")), 1);
    let fetcher =
        "2026-03-05 10:15:40 ERROR [Thread-0] ReplicaFetcherThread:76 - [ReplicaFetcher replicaId=1, leaderId=2] Error";
    let started =
        "2026-03-05 10:15:00 INFO  [main] KafkaRaftServer:66 - [KafkaRaftServer nodeId=1] Kafka Server started";
    assert_eq!(errors("kafka-1.log", &format!("{started}\n{fetcher}\n{refused}")), 0);

    let busy =
        "org.apache.rocketmq.client.exception.MQBrokerException: CODE: 2  DESC: [TIMEOUT_CLEAN_QUEUE]broker busy";
    for writer in ["com.example.Orders", "http-nio-8080-exec-1"] {
        let quiet = format!("2026-03-02 14:00:00 INFO {writer} - accepted an order for delivery\n").repeat(2000);
        assert_eq!(errors("app.log", &format!("{quiet}2026-03-02 14:10:00 ERROR {writer} - send failed\n{busy}\n")), 1);
    }
}

#[test]
fn a_directory_that_was_given_names_its_host() {
    let moved = |(name, bytes): (String, Vec<u8>)| {
        (name.replace("kafka-1", "data/x/kafka-1").replace("kafka-2", "home/y/kafka-2"), bytes)
    };
    let logs = Logs::of(&pods().into_iter().map(moved).collect());
    let diagnosis = json(&[&logs.join("data/x/kafka-1"), &logs.join("home/y/kafka-2")]);
    assert_eq!(host(&diagnosis, "kafka-2")["verdict"], "faulty");
}

#[test]
fn whole_records_in_any_order_give_the_same_counts() {
    let mut records = Vec::new();
    for (name, bytes) in
        only(&files_of("rmq-slow-disk-4.5.2"), |name| name.contains("rocketmqlogs") && name.starts_with("mq"))
    {
        for line in String::from_utf8(bytes).unwrap().lines().filter(|line| line.starts_with("20")) {
            let (pod, time) = (&name[..4], line[..19].replace(' ', "T") + "+08:00");
            records.push(json!({"time": time, "pod": pod, "filename": name, "log": line}).to_string() + "\n");
        }
    }
    let figures =
        |export: Vec<u8>| host(&diagnose(&Files::from([("all.jsonl".into(), export)])), "mq-2")["figures"].clone();
    let in_order = figures(records.concat().into());
    assert_eq!(in_order["slow_flushes"], 16);
    fastrand::Rng::with_seed(1).shuffle(&mut records);
    assert_eq!(
        [figures(records.concat().into()), figures(gzip(records.concat().as_bytes()))],
        [in_order.clone(), in_order]
    );
}

#[test]
fn records_that_name_no_pod_make_no_host() {
    let line = |labels: &str| {
        format!(
            "2026-03-12T06:05:09Z {{{labels}}} 2026-03-12 14:05:09 INFO FlushRealTimeService - Flush data to disk costs 900 ms\n"
        )
    };
    let diagnosis = answer(&files([("loki.txt", &["pod=\"mq-1\"", "", "pod=\"mq-2\""].map(line).concat())]));
    assert_eq!(Vec::from_iter(list(&diagnosis["hosts"]).iter().map(|host| &host["name"])), ["mq-1", "mq-2"]);
    assert_has(&diagnosis["missing"].to_string(), &["--include-label pod"]);
}

#[test]
fn a_folder_of_previous_logs_is_no_host() {
    let mut logs: Files = pods().into_iter().map(|(name, log)| (name.replace("/server.log", ".log"), log)).collect();
    let log = String::from_utf8(logs.remove("kafka-2.log").unwrap()).unwrap();
    let (before, after) = log.split_at(log[..log.rfind("Registered kafka:type").unwrap()].rfind('\n').unwrap() + 1);
    logs.extend(files([("previous/kafka-2.log", before), ("kafka-2.log", after)]));
    assert_eq!(verdicts(&answer(&logs)), ["kafka-2 faulty crash"]);
}

#[test]
fn two_clusters_that_began_at_one_moment_are_no_copies() {
    let east = map_lines(&pods(), |_, line| line.replace("192.0.2.", "198.51.100.").replace("://kafka-", "://east-"));
    let under =
        |folder: &'static str, logs: Files| logs.into_iter().map(move |(name, log)| (format!("{folder}/{name}"), log));
    let diagnosis = answer(&under("east", east).chain(under("west", pods())).collect());
    assert_eq!(list(&diagnosis["hosts"]).len(), 6);
}
