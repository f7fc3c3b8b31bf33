//! Every recording, cut down as people cut logs. With less to go on an answer may get weaker, but must not turn false.

use std::fs;

use rayon::prelude::*;
use serde_json::Value;

use crate::support::*;

/// A cut's name, and which lines of which files it keeps.
type Cut = (&'static str, fn(&str, &str) -> bool);

const CUTS: [Cut; 4] = [
    ("no start-up lines", |_, line| !is_of_a_start(line)),
    ("servers only", |file, line| !file.starts_with("app-") && !is_of_a_start(line)),
    ("clients only", |file, _| file.starts_with("app-")),
    ("main logs only", |file, line| {
        ["store.log", "server.log"].iter().any(|main| file.contains(main)) && !is_of_a_start(line)
    }),
];

fn is_of_a_start(line: &str) -> bool {
    let is_a_dumped_setting = line.starts_with('\t') && line.contains(" = ");
    is_a_dumped_setting
        || [" main - ", "KafkaConfig values", "Registered broker "].iter().any(|mark| line.contains(mark))
}

/// What is false in an answer: a cause or a `faulty` on a logged host that had no fault, or another cause than its own.
fn falsehoods(truth: &Value, diagnosis: &Value) -> Vec<String> {
    let judge = |host: &Value| {
        let cause = host["findings"][0]["cause"].as_str().filter(|cause| *cause != "undetermined");
        let fault = list(&truth["faults"]).iter().find(|fault| fault["host"] == host["name"]);
        let is_false = match fault {
            Some(fault) => cause.is_some_and(|cause| {
                fault["cause"] != cause && !optional_list(&fault["also_right"]).contains(&cause.into())
            }),
            None => host["has_logs"] == true && (cause.is_some() || host["verdict"] == "faulty"),
        };
        is_false.then(|| format!("{} {} {cause:?}", host["name"], host["verdict"]))
    };
    list(&diagnosis["hosts"]).iter().filter_map(judge).collect()
}

#[test]
fn no_cut_of_a_stall_turns_its_answer_false() {
    let is_a_stall =
        |name: &String| ["slow-disk", "gc-pause", "freeze", "slow-replica"].iter().any(|cause| name.contains(cause));
    let names = children("fixtures/recordings")
        .into_iter()
        .map(|folder| folder.file_name().unwrap().to_string_lossy().into_owned());
    let names = Vec::from_iter(names.filter(is_a_stall));
    assert!(names.len() >= 10);
    let false_answers = names.par_iter().flat_map_iter(|name| {
        let truth = fs::read(root().join("fixtures/recordings").join(name).join("truth.json")).unwrap();
        let (truth, whole): (Value, _) = (serde_json::from_slice(&truth).unwrap(), files_of(name));
        CUTS.into_iter().flat_map(move |(cut, keeps)| {
            let kept = |(file, bytes): (&String, &Vec<u8>)| {
                let text: String =
                    String::from_utf8_lossy(bytes).split_inclusive('\n').filter(|line| keeps(file, line)).collect();
                (!text.is_empty()).then(|| (file.clone(), text.into_bytes()))
            };
            let files: Files = whole.iter().filter_map(kept).collect();
            let found = if files.is_empty() { Vec::new() } else { falsehoods(&truth, &diagnose(&files)) };
            found.into_iter().map(move |what| format!("{name}, {cut}: {what}"))
        })
    });
    assert_eq!(false_answers.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn store_log_alone_clears_nobody() {
    let files = only(&files_of("rmq-healthy-5.3.3"), |name| name.ends_with("mq-1/rocketmqlogs/store.log"));
    assert_eq!(diagnose(&files)["hosts"][0]["verdict"], "unknown");
}

#[test]
fn a_held_lock_is_no_page_cache_stall_until_the_flush_mode_is_known() {
    let held = "2026-03-12 14:05:09 WARN SendMessageThread_1 - [NOTIFYME]putMessage in lock cost time(ms)=2960, bodyLength=96\n";
    let cause = |files: &Files| diagnose(files)["hosts"][0]["findings"][0]["cause"].clone();
    assert_eq!(cause(&files([("mq-1/store.log", held)])), "undetermined");
    assert_eq!(
        cause(&files([("mq-1/store.log", held), ("mq-1/broker.conf", "flushDiskType=ASYNC_FLUSH\n")])),
        "page-cache-stall"
    );
}

#[test]
fn the_vip_port_is_the_brokers_own() {
    let vip = map_lines(&files_of("rmq-gc-pause-4.9.4"), |file, line| {
        if file.starts_with("app-") { line.replace(":10911", ":10909") } else { line.into() }
    });
    let diagnosis = diagnose(&vip);
    assert_eq!(verdicts(&diagnosis), ["mq-1 faulty gc-pause"]);
    assert_eq!(diagnosis["client_errors"]["by_host"]["mq-1"], diagnosis["client_errors"]["attempts"]);
}

#[test]
fn logs_with_only_warnings_clear_nobody() {
    let warning = |second| {
        format!(
            "[2026-03-12 14:{:02}:09,417] WARN Attempting to send response via channel for which there is no open \
             connection, connection id 192.0.2.21:9092-192.0.2.101:{second}-1 (kafka.network.Processor)\n",
            second % 60
        )
    };
    let warnings: String = (0..30).map(warning).collect();
    let filtered = diagnose(&files([("kafka-1/server.log", &warnings)]));
    assert_eq!(host(&filtered, "kafka-1")["verdict"], "unknown");
    assert!(filtered["missing"].to_string().contains("only warnings and errors"));
    for figure in ["downtime_ms", "longest_freeze_ms"] {
        assert_eq!(host(&filtered, "kafka-1")["figures"].get(figure), Some(&serde_json::Value::Null));
    }

    let whole = warnings + "[2026-03-12 14:30:00,000] INFO Removed 0 expired offsets (kafka.coordinator.group.Group)\n";
    assert_eq!(host(&diagnose(&files([("kafka-1/server.log", &whole)])), "kafka-1")["verdict"], "healthy");
}

#[test]
fn a_broker_that_may_be_the_one_that_failed_is_not_cleared() {
    let mut logs =
        without_starts("rmq-healthy-5.3.3", |file| file.ends_with("/store.log") || file.ends_with("/watermark.log"));
    let error = "2026-12-25 19:28:49.000 ERROR shop - send failed: MQBrokerException: CODE: 2  DESC: \
                 [REJECTREQUEST]system busy, start flow control for a while BROKER: 198.51.100.7:10911\n";
    assert_eq!(host(&diagnose(&logs), "mq-1")["verdict"], "healthy");
    logs.insert("app-1/app.log".into(), error.into());
    assert_eq!(host(&diagnose(&logs), "mq-1")["verdict"], "unknown");
}

#[test]
fn a_node_is_a_controller_only_once_its_start_has_shown_no_broker() {
    let role =
        |log: &str| host(&diagnose(&files([("kafka-3/server.log", log)])), "kafka-3")["processes"][0]["role"].clone();
    let begun =
        "[2026-03-12 14:05:09,527] INFO [ControllerServer id=3] Starting controller (kafka.server.ControllerServer)\n";
    let started = "[2026-03-12 14:05:12,100] INFO [KafkaRaftServer nodeId=3] Kafka Server started (kafka.server.KafkaRaftServer)\n";
    assert_eq!([role(begun), role(&format!("{begun}{started}"))], ["broker", "controller"]);
}

fn without_starts(name: &str, keeps: fn(&str) -> bool) -> Files {
    map_lines(&only(&files_of(name), keeps), |_, line| if is_of_a_start(line) { String::new() } else { line.into() })
}

#[test]
fn a_connection_that_the_client_closed_itself_is_no_refusal() {
    let mut frozen = only(&files_of("rmq-dledger-freeze-4.9.7"), |file| file.contains("/rocketmqlogs/"));
    for bytes in frozen.values_mut() {
        let is_in_time = |line: &&str| !line.starts_with("2026") || **line < *"2026-12-26 00:46:45";
        *bytes = String::from_iter(String::from_utf8_lossy(bytes).split_inclusive('\n').take_while(is_in_time)).into();
    }
    assert_eq!(verdicts(&diagnose(&frozen)), ["mq-2 unknown undetermined"]);
    let clients = diagnose(&only(&files_of("rmq-network-partition-4.9.7"), |file| file.starts_with("app-")));
    assert_eq!(
        host(&clients, "broker-a")["verdict"],
        "warning",
        "it was healthy, and only a client's retries reached it"
    );
}

#[test]
fn brokers_that_are_all_dropped_at_once_are_not_each_faulty() {
    let diagnosis = diagnose(&only(&files_of("kafka-controller-loss-4.1.0"), |file| file.starts_with("controller-1/")));
    assert_eq!(
        verdicts(&diagnosis),
        ["broker-2", "broker-1", "broker-0"].map(|name| format!("{name} warning undetermined"))
    );
    assert_has(
        &diagnosis.to_string(),
        &["Every other broker was dropped then too", "is the same for broker-1 and broker-0"],
    );
}

#[test]
fn a_missing_topic_is_not_put_on_the_proxy_that_asked_for_it() {
    let servers = only(&files_of("rmq-messy-missing-topic-5.3.3"), |file| !file.starts_with("app-"));
    assert_eq!(verdicts(&diagnose(&servers)), [""; 0]);
}

#[test]
fn hosts_with_only_a_gc_log_stay_apart_from_those_beside_them() {
    let whole = files_of("rmq-gc-pause-4.9.4");
    for other in ["app-1/", "mq-2/"] {
        let kept = only(&whole, |file| file.starts_with(other) || file.starts_with("mq-1/rmq_srv_gc"));
        assert_eq!(diagnose(&kept)["problems"][0]["subject"], "mq-1", "beside {other}");
    }
}

fn warnings_of(name: &str) -> Files {
    let kept = |(file, bytes): (String, Vec<u8>)| {
        let mut is_a_warning = false;
        let keeps = |line: &&str| {
            if line.trim_start_matches('[').starts_with("202") {
                is_a_warning = line.contains(" WARN ") || line.contains(" ERROR ");
            }
            is_a_warning
        };
        let text = String::from_iter(String::from_utf8_lossy(&bytes).split_inclusive('\n').filter(keeps));
        (!text.is_empty()).then(|| (file, text.into_bytes()))
    };
    files_of(name).into_iter().filter_map(kept).collect()
}

#[test]
fn a_broker_without_a_name_is_the_one_whose_sends_failed_most_in_its_trouble() {
    let slow = diagnose(&warnings_of("rmq-slow-disk-sync-flush-4.9.4"));
    assert_eq!(host(&slow, "mq-2")["processes"][0]["name"], "broker-b");
    let full = diagnose(&warnings_of("rmq-disk-full-5.3.3"));
    let full_disks = list(&full["problems"]).iter().filter(|problem| problem["cause"] == "disk-full");
    assert_eq!(Vec::from_iter(full_disks.map(|problem| &problem["subject"])), ["mq-2"]);
}

#[test]
fn what_kafka_logs_at_info_is_not_counted_as_none_in_its_warnings() {
    let diagnosis = diagnose(&warnings_of("kafka-slow-disk-2.2.1"));
    let figures = &host(&diagnosis, "kafka-2")["figures"];
    assert_eq!([&figures["isr_shrinks"], &figures["fencings"]], [&Value::Null; 2]);
}

#[test]
fn a_kafka_broker_is_judged_by_its_side_logs_only_beside_an_empty_server_log() {
    let mut side_logs =
        only(&files_of("kafka-slow-disk-3.9.1"), |file| file.starts_with("kafka-1/") && !file.contains("server.log"));
    assert_eq!(verdicts(&diagnose(&side_logs)), ["kafka-1 unknown -"]);
    side_logs.insert("kafka-1/server.log".into(), Vec::new());
    let diagnosis = diagnose(&side_logs);
    assert_eq!(verdicts(&diagnosis), [""; 0]);
    assert_has(&diagnosis["missing"].to_string(), &["fetch their server.log too"]);
}

#[test]
fn a_host_that_is_named_by_its_address_is_not_taken_for_another_broker() {
    let mut logs = only(&files_of("rmq-disk-full-5.3.3"), |file| file.starts_with("app-1/"));
    let pulse = files_of("rmq-disk-full-5.3.3").remove("mq-1/rocketmqlogs/watermark.log").unwrap();
    logs.insert("192.0.2.11/watermark.log".into(), pulse);
    assert_eq!(diagnose(&logs)["problems"][0]["subject"], "broker-b");
}

#[test]
fn slow_flushes_are_not_called_none_without_the_log_that_has_them() {
    let store = only(&files_of("rmq-slow-disk-5.3.3"), |file| file.ends_with("/store.log"));
    assert_eq!(diagnose(&store)["hosts"][0]["figures"]["slow_flushes"], Value::Null);
}

#[test]
fn zookeepers_warnings_are_not_those_of_the_broker_that_went_down() {
    let diagnosis = diagnose(&warnings_of("kafka-shift-broker-down-2.8.2"));
    assert_eq!(diagnosis["problems"][0]["subject"], "kafka-1");
    assert_eq!(host(&diagnosis, "zk-1")["processes"][0]["role"], "zookeeper");
    assert_eq!(host(&diagnosis, "zk-1")["verdict"], "unknown");
}
