//! The same logs as people hand them over give the same answer.

use std::io::Write;
use std::sync::LazyLock;

use serde_json::Value;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::Config;

use crate::seeded::seeded;
use crate::support::*;

/// Without the stack frames and message bodies, which are most of the bytes.
static CLEAN: LazyLock<Files> = LazyLock::new(|| {
    let keep = |bytes: &Vec<u8>| {
        bytes
            .split_inclusive(|byte| *byte == b'\n')
            .filter(|line| !line.starts_with(b"\tat ") && line.len() < 600)
            .flatten()
            .copied()
            .collect()
    };
    files_of("rmq-slow-disk-4.5.2").iter().map(|(name, bytes)| (name.clone(), keep(bytes))).collect()
});

fn answer(files: &Files) -> (Vec<String>, Value, Value, Value) {
    let diagnosis = diagnose(files);
    let mq2 = host(&diagnosis, "mq-2");
    (
        verdicts(&diagnosis),
        diagnosis["client_errors"].clone(),
        mq2["figures"].clone(),
        mq2["findings"][0]["summary"].clone(),
    )
}

fn assert_same(form: &str, files: &Files) {
    static WANTED: LazyLock<(Vec<String>, Value, Value, Value)> = LazyLock::new(|| answer(&CLEAN));
    assert_eq!(WANTED.0, ["mq-2 faulty slow-disk"]);
    assert_eq!(answer(files), *WANTED, "{form}");
}

fn each(change: impl Fn(&[u8]) -> Vec<u8>) -> Files {
    CLEAN.iter().map(|(name, bytes)| (name.clone(), change(bytes))).collect()
}

fn renamed(rename: impl Fn(usize, &str, &str) -> String) -> Files {
    let file = |(index, (name, bytes)): (usize, (&String, &Vec<u8>))| {
        let (host, rest) = name.split_once('/').unwrap();
        (rename(index, host, rest), bytes.clone())
    };
    CLEAN.iter().enumerate().map(file).collect()
}

#[test]
fn packing() {
    let bzip2 = |bytes: &[u8]| {
        let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    assert_same("zstd", &each(|bytes| zstd::encode_all(bytes, 1).unwrap()));
    assert_same("bzip2", &each(|bytes| if bytes.len() < 50_000 { bzip2(bytes) } else { bytes.into() }));
    assert_same("a zip in a zip", &[("all.zip".into(), zip(&[("logs.zip".into(), zip(&each(gzip)))].into()))].into());
}

#[test]
fn names_and_places() {
    assert_same("renamed", &renamed(|index, host, _| format!("{host}/{index}.TXT")));
    assert_same("one folder", &renamed(|_, host, rest| format!("{host}_{}", rest.rsplit('/').next().unwrap())));
    assert_same(
        "deep",
        &renamed(|_, host, rest| {
            format!("故障/{host}/{}/{rest}", if rest.contains("_gc_") { "dev/shm" } else { "home/mq/logs" })
        }),
    );
    assert_same("a folder named like one host's", &renamed(|_, host, rest| format!("rocketmqlogs-1225/{host}/{rest}")));
    let name_of = |path: &str| path.rsplit('/').next().unwrap().to_owned();
    assert_same("hosts after the ending", &renamed(|_, host, rest| format!("{}.{host}", name_of(rest))));
    assert_same(
        "hosts before it",
        &renamed(|_, host, rest| name_of(rest).replacen(".log", &format!("-{host}.log"), 1)),
    );
    let role = |path: &str| if path.contains("_gc_") { "gc" } else { "hosts" };
    assert_same("GC logs apart", &renamed(|_, host, rest| format!("{}/{host}/{rest}", role(rest))));
    let headed = |(name, text): (&String, &Vec<u8>)| [format!("\n==> {name} <==\n").as_bytes(), text].concat();
    assert_same("all under headings", &[("all.txt".into(), CLEAN.iter().flat_map(headed).collect())].into());
    let uid = "cb751124-ce01-3dfb-a297-420fc15e8538";
    assert_same("the kubelet's", &renamed(|_, host, rest| format!("pods/prod_{host}_{uid}/{rest}")));
}

#[test]
fn copies() {
    let beside = |more: Files| CLEAN.clone().into_iter().chain(more).collect();
    assert_same("an archive beside its contents", &beside([("incident.zip".into(), zip(&CLEAN))].into()));
    assert_same("copied folders", &beside(renamed(|_, host, rest| format!("{host} (1)/{rest}"))));
    let begun =
        |text: &[u8]| text[..text[..text.len() / 2].iter().rposition(|byte| *byte == b'\n').unwrap_or(0)].to_vec();
    let earlier = only(&each(begun), |name| name.starts_with("mq-")).into_iter();
    assert_same("an earlier copy", &beside(earlier.map(|(name, text)| (format!("first/{name}"), text)).collect()));
    let (name, log) = CLEAN.iter().find(|(name, _)| name.ends_with("rocketmq_client.log")).unwrap();
    let lines = Vec::from_iter(str::from_utf8(log).unwrap().split_inclusive('\n'));
    let warnings: String = lines.iter().copied().filter(|line| line.contains(" WARN ")).collect();
    assert_same("an extract", &beside(files([("app-1/a.txt", &warnings)])));
    let doubled: String = lines.iter().flat_map(|line| [*line; 2]).collect();
    assert_same("each line twice", &beside(files([(name, &doubled)])));
}

#[test]
fn two_downloads_that_overlap_for_a_second_count_once() {
    let mut logs = files_of("rmq-slow-disk-5.3.3");
    let (wanted, name) = (diagnose(&logs)["client_errors"].take(), "app-1/rocketmqlogs/rocketmq_client.log");
    let log = String::from_utf8(logs[name].clone()).unwrap();
    let line_at = |time: &str| log.find(&format!("\n2026-12-25 {time}")).unwrap() + 1;
    logs.extend(files([(&format!("{name}.1"), &log[..line_at("19:47:14.4")]), (name, &log[line_at("19:47:14.0")..])]));
    assert_eq!(diagnose(&logs)["client_errors"], wanted);
}

#[test]
fn bytes() {
    let utf16 = |bytes: &[u8]| {
        "\u{feff}"
            .encode_utf16()
            .chain(String::from_utf8_lossy(bytes).encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    assert_same("UTF-16", &each(utf16));
    assert_same("a GBK title", &each(|bytes| [b"\xd2\xd4\xcf\xc2:\r\n\xff\n", bytes].concat()));
    assert_same("a hole", &each(|bytes| [&[0; 70_000], bytes].concat()));
    assert_same("colours", &map_lines(&CLEAN, |_, line| line.replace(" WARN ", " \x1b[33mWARN\x1b[0m ") + "\r"));
}

#[test]
fn wrappers() {
    assert_same("compose", &map_lines(&CLEAN, |name, line| format!("{}  | {line}", name.split('/').next().unwrap())));
    assert_same("journal", &map_lines(&CLEAN, |_, line| format!("Dec 25 11:30:00 box java[812]: {line}")));
    let by_grep = map_lines(&only(&CLEAN, |name| !name.contains("_gc_")), |name, line| format!("{name}:1:{line}"));
    let mut pasted = only(&CLEAN, |name| name.contains("_gc_"));
    pasted.insert("grep.txt".into(), by_grep.into_values().flatten().collect());
    assert_same("grep over all hosts", &pasted);
}

#[test]
fn splitting_compressing_reordering_and_duplicating_never_change_the_answer() {
    // Where each file is cut, where a copy of it begins, and for each of the three parts its place and packing.
    let part = (any::<u16>(), any::<bool>());
    let plan = (any::<Index>(), any::<Option<Index>>(), [part, part, part]);
    proptest!(Config { max_shrink_iters: 20, ..seeded(6) }, |(plans in vec(plan, CLEAN.len()))| {
        let mut files = Files::new();
        for ((name, bytes), (cut, copy_from, parts)) in CLEAN.iter().zip(plans) {
            let record_after = |place: Index| {
                let from = place.index(bytes.len());
                let next = bytes[from..].windows(12).position(|start| start == b"\n2026-12-25 ");
                next.map_or(bytes.len(), |at| from + at + 1)
            };
            let (first, second) = bytes.split_at(record_after(cut));
            let copy = &bytes[copy_from.map_or(bytes.len(), record_after)..];
            for (number, (text, (place, is_packed))) in [first, second, copy].into_iter().zip(parts).enumerate() {
                files.insert(format!("{name}.{place}{number}"), if is_packed { gzip(text) } else { text.into() });
            }
        }
        assert_same("cut, packed, shuffled and copied", &files);
    });
}

#[test]
fn standard_input_is_read() {
    let store = std::fs::File::open(root().join("fixtures/slow-disk/mq-2/rocketmqlogs/store.log")).unwrap();
    let output = command(&["mq-9=-"]).stdin(store).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().starts_with("mq-9 has a slow disk"));
}

#[test]
fn other_clients_errors_are_counted_once() {
    let busy =
        "[TIMEOUT_CLEAN_QUEUE]broker busy, start flow control for a while, period in queue: 203ms, size of queue: 4";
    let spring = format!(
        "2024-03-12 14:05:08.113 ERROR 1 --- [t] o.a.r.s.c.RocketMQTemplate : syncSend failed. destination:orders:a, message:x, detail exception info: \n\
         org.apache.rocketmq.client.exception.MQBrokerException: CODE: 2  DESC: {busy}\n\tat a.B.c(B.java:1)\n\
         2024-03-12 14:05:08.120 ERROR 1 --- [t] shop.Orders : lost an order\n\
         org.springframework.messaging.MessagingException: CODE: 2  DESC: {busy}\n\tat a.B.c(B.java:1)\nCaused by: x: {busy}\n"
    );
    let structured = serde_json::json!({"@timestamp": "2024-03-12T06:05:08.113Z", "message": "send failed", "stack_trace": format!("x: {busy}\n\tat a.B\nCaused by: {busy}")});
    let grpc = format!(
        "2024-03-12 14:05:08.113 WARN  [1] [t] [o.a.r.c.j.i.p.ProducerImpl#?:?] - Failed to send message due to too many requests, would attempt to resend after PT0.01S\n\
         TooManyRequestsException: [request-id=1, response-code=42900] {busy}\n"
    );
    for log in [spring, structured.to_string(), grpc] {
        assert_eq!(
            diagnose(&files([("app.log", &log)]))["client_errors"]["by_error"],
            serde_json::json!({"TIMEOUT_CLEAN_QUEUE": 1}),
            "{log}"
        );
    }
}

#[test]
fn other_kafka_layouts_and_clients_are_read() {
    let shrink = "[Partition orders-3 broker=1] Shrinking ISR from 1,2,3 to 1,3.";
    for (line, kind) in [
        (format!("2024-03-05 10:15:02,417 INFO {shrink} (kafka.cluster.Partition) [kafka-scheduler-1]"), "isr-shrink"),
        (format!("2024-03-05 10:15:02 INFO  [kafka-scheduler-1] Partition:66 - {shrink}"), "isr-shrink"),
        (
            "%3|1709633702.417|FAIL|rdkafka#producer-1| [thrd:kafka-2:9092/2]: kafka-2:9092/2: Disconnected".into(),
            "unreachable",
        ),
        ("2024/03/05 10:15:02 producer/leader/orders/3 state change to [retrying-1]".into(), "client-error"),
    ] {
        let events = json(&["events", &Logs::of(&files([("pod.log", &line)])).path()]);
        assert_eq!((list(&events).len(), &events[0]["kind"]), (1, &kind.into()), "{line}");
    }
}

#[test]
fn short_gc_lines_are_not_taken_for_wrapped_ones() {
    assert_eq!(list(&json(&["events", "fixtures/gc/jdk17-serial-timemillis.log"])).len(), 26);
}

#[test]
fn a_byte_order_mark_does_not_hide_the_first_lines_wrapper() {
    let line = "| 2026-03-01 00:00:00 INFO FlushRealTimeService - Flush data to disk costs 900 ms\n";
    let logs = Logs::of(&files([("compose.log", &format!("\u{feff}mq-1  {line}mq-2  {line}mq-2  {line}"))]));
    let events = json(&["events", &logs.path()]);
    assert_eq!(Vec::from_iter(list(&events).iter().map(|event| &event["host"])), ["mq-1", "mq-2", "mq-2"]);
}

#[test]
fn files_named_by_address_are_a_host_each() {
    let log =
        |id: u8| format!("[2026-03-12 14:05:09,417] INFO [KafkaServer id={id}] started (kafka.server.KafkaServer)\n");
    let diagnosis = diagnose(&files([("192.0.2.11.log", &log(1)), ("192.0.2.12.log", &log(2))]));
    assert_eq!(
        Vec::from_iter(list(&diagnosis["hosts"]).iter().map(|host| &host["name"])),
        ["192.0.2.11", "192.0.2.12"]
    );
}

#[test]
fn the_logs_of_two_brokers_sorted_into_one_file_are_refused() {
    let read =
        |host| std::fs::read_to_string(root().join(SLOW_DISK).join(host).join("rocketmqlogs/broker.log")).unwrap();
    let both = read("mq-1") + &read("mq-2");
    let mut lines: Vec<&str> = both.split_inclusive('\n').collect();
    lines.sort_by_key(|line| line.get(.."2026-12-25 19:26:38".len()));
    assert_has(&refusal(&[&Logs::of(&files([("broker.log", &lines.concat())])).path()]), &["broker-a", "broker-b"]);
}

#[test]
fn one_log_of_each_broker_under_its_hosts_name_is_a_host_each() {
    let watermarks = only(&files_of("rmq-freeze-4.7.1"), |name| name.ends_with("/watermark.log"));
    let flat = watermarks.iter().map(|(name, text)| (format!("{}.log", &name[..4]), text.clone())).collect();
    assert_eq!(verdicts(&diagnose(&flat)), verdicts(&diagnose(&watermarks)));
}

#[test]
fn the_time_at_which_a_terminal_saved_a_log_is_no_sign_of_life() {
    let mut logs = files_of("rmq-oom-kill-5.3.3");
    let heading = "=~=~=~=~=~=~=~=~=~=~=~= PuTTY log 2026.12.26 17:20:00 =~=~=~=~=~=~=~=~=~=~=~=\n";
    logs.get_mut("mq-1/rocketmqlogs/broker.log").unwrap().splice(..0, heading.bytes());
    assert_eq!(verdicts(&diagnose(&logs)), ["mq-1 faulty crash"]);
}

#[test]
fn gc_logs_that_are_named_for_their_hosts_go_to_those() {
    let moved = |(name, bytes): (String, Vec<u8>)| match name.split_once('/') {
        Some((host, file)) if file.contains("_gc_") => (format!("gclogs/{host}.log"), bytes),
        _ => (name, bytes),
    };
    let files = only(&files_of("rmq-gc-pause-4.9.4"), |file| !file.starts_with("namesrv"));
    assert_eq!(verdicts(&diagnose(&files.into_iter().map(moved).collect())), ["mq-1 faulty gc-pause"]);
}

#[test]
fn the_only_host_in_a_folder_for_its_kind_keeps_its_name() {
    let files = only(&files_of("rmq-gc-pause-4.9.4"), |file| file.starts_with("mq-1") || file.starts_with("app-1"));
    let sorted = |(name, bytes): (String, _)| {
        (format!("{}/{name}", if name.starts_with("mq") { "brokers" } else { "apps" }), bytes)
    };
    let diagnosis = diagnose(&files.into_iter().map(sorted).collect());
    assert_eq!([&host(&diagnosis, "mq-1")["verdict"], &host(&diagnosis, "app-1")["verdict"]], ["faulty", "healthy"]);
}
