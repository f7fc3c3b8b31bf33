//! Weeks of logs, many hosts, and hosts that run more than one thing.

use crate::support::*;

const DAY: i64 = 86_400;

/// A store.log with a histogram every two minutes, and these lines at these seconds.
fn store_log(days: i64, lines: &[(i64, String)]) -> Vec<u8> {
    let quiet = (0..days * DAY).step_by(120).map(|at| (at, QUIET_MINUTE.to_owned()));
    let mut all: Vec<(i64, String)> = quiet.chain(lines.iter().cloned()).collect();
    all.sort();
    all.iter().flat_map(|(at, text)| moved(&format!("2026-03-01 00:00:00 {text}\n"), *at).into_bytes()).collect()
}

fn flush(at: i64, millis: u32) -> (i64, String) {
    (at, format!("INFO FlushRealTimeService - Flush data to disk costs {millis} ms"))
}

#[test]
fn a_daily_stall_is_grouped_and_a_stray_one_ignored() {
    let nightly: Vec<_> = (0..7).map(|day| flush(day * DAY + 4 * 3600 + day * 7, 900)).collect();
    let logs = Logs::of(
        &[
            ("mq-1/store.log".into(), store_log(7, &nightly)),
            ("mq-2/store.log".into(), store_log(7, &[flush(3 * DAY, 1200)])),
        ]
        .into(),
    );
    let diagnosis = json(&[&logs.path()]);
    assert_eq!(
        (verdicts(&diagnosis), list(&diagnosis["incidents"]).len()),
        (vec!["mq-1 warning slow-disk".into(), "mq-2 unknown -".into()], 7)
    );
    assert!(text(&[&logs.path()]).split_whitespace().collect::<Vec<_>>().join(" ").contains("every day near 04:00"));
    assert!(text(&["report", &logs.path()]).contains("## Overview"));
}

#[test]
fn each_incident_has_its_own_cause() {
    let crash = (2 * DAY + 600, "INFO main - last shutdown abnormally".into());
    let diagnosis =
        diagnose(&[("mq-1/store.log".into(), store_log(3, &[flush(DAY, 4000), flush(DAY + 60, 4000), crash]))].into());
    let found: Vec<_> = findings(&diagnosis)
        .map(|finding| (finding["cause"].as_str().unwrap(), finding["incident"].as_u64().unwrap()))
        .collect();
    assert_eq!(found, [("crash", 2), ("slow-disk", 1)]);
}

#[test]
fn fifty_brokers_fit_one_screen() {
    let stalls = [flush(600, 4000), flush(660, 4000)];
    let broker =
        |number: usize| (format!("mq-{number:02}/store.log"), store_log(1, if number == 37 { &stalls } else { &[] }));
    let printed = text(&[&Logs::of(&(0..50).map(broker).collect()).path()]);
    assert!(printed.starts_with("mq-37 has a slow disk") && printed.contains("47 more hosts unknown"), "{printed}");
    assert!(printed.lines().count() <= 40, "{printed}");
}

#[test]
fn a_broker_and_a_name_server_in_one_directory_keep_their_own_gc_logs() {
    let shared: Files = files_of("rmq-gc-pause-4.9.4")
        .into_iter()
        .map(|(name, bytes)| (name.replace("namesrv-1/", "mq-1/"), bytes))
        .collect();
    let diagnosis = diagnose(&shared);
    assert_eq!(verdicts(&diagnosis), ["mq-1 faulty gc-pause"]);
    let processes = list(&host(&diagnosis, "mq-1")["processes"]);
    let longest: Vec<_> = processes
        .iter()
        .map(|process| (process["role"].as_str().unwrap(), process["gc"]["max_ms"].as_f64().unwrap() > 1000.0))
        .collect();
    assert_eq!(longest, [("master", true), ("name-server", false)]);
}

#[test]
fn two_brokers_on_one_host_stay_apart() {
    let isolated = |name: String| {
        name.replace("mq-1/rocketmqlogs", "mq/rocketmqlogs/broker-a_0")
            .replace("mq-2/rocketmqlogs", "mq/rocketmqlogs/broker-b_0")
    };
    let files = only(&files_of("rmq-slow-disk-4.5.2"), |name| !name.contains("_gc_"));
    let diagnosis = diagnose(&files.into_iter().map(|(name, bytes)| (isolated(name), bytes)).collect());
    assert_eq!(verdicts(&diagnosis), ["mq faulty slow-disk"]);
    assert_eq!(
        list(&host(&diagnosis, "mq")["processes"]).iter().map(|process| &process["name"]).collect::<Vec<_>>(),
        ["broker-a", "broker-b"]
    );
}

#[test]
fn a_broker_whose_start_has_rotated_away_is_known_by_its_stalls() {
    let diagnosis = diagnose(&only(&files_of("rmq-slow-disk-4.5.2"), |name| {
        name.starts_with("app-") || name.ends_with("/store.log")
    }));
    assert_eq!(diagnosis["client_errors"]["by_host"], serde_json::json!({"mq-2": 1073}));
}

#[test]
fn a_client_that_times_out_everywhere_is_the_suspect() {
    let timeout = |second: u32, address: &str| {
        format!(
            "2026-12-25 19:27:{second},500 WARN RocketmqClient - sendKernelImpl exception, resend at once, InvokeID: {second}, RT: 3004ms\n\
             RemotingTimeoutException: wait response on the channel <{address}> timeout, 3000(ms)\n"
        )
    };
    let log: String = [20, 35, 50]
        .iter()
        .flat_map(|second| ["192.0.2.11:10911", "192.0.2.12:10921"].map(|address| timeout(*second, address)))
        .collect();
    let mut files = only(&files_of("rmq-slow-disk-4.5.2"), |name| name.starts_with("mq-"));
    files.insert("app-9/rocketmq_client.log".into(), log.into());
    assert_eq!(
        verdicts(&json(&[&Logs::of(&files).path(), "--until", "2026-12-25 19:28:30"])),
        ["app-9 faulty undetermined"]
    );
}

#[test]
fn a_broker_that_works_again_is_up_although_its_start_is_missing() {
    let log = "[2024-03-05 10:00:00,000] INFO Terminating process due to signal SIGTERM (org.apache.kafka.common.utils.LoggingSignalHandler)\n\
        [2024-03-05 10:30:00,000] INFO [Partition orders-3 broker=1] Shrinking ISR from 1,2 to 1 (kafka.cluster.Partition)\n\
        [2024-03-06 10:30:00,000] INFO [Partition orders-3 broker=1] Shrinking ISR from 1,2 to 1 (kafka.cluster.Partition)\n";
    let diagnosis = diagnose(&files([("kafka-1/server.log", log)]));
    let restart = &host(&diagnosis, "kafka-1")["findings"][0];
    assert_eq!(
        restart["summary"],
        "It was shut down cleanly. It was down for at most 30 min: it was last seen at 10:00:00, and was running again at 10:30:00."
    );
}

#[test]
fn scattered_stalls_are_one_line_and_hold_no_incident_open() {
    let scattered = |offset: i64| (1..14).map(move |step| flush(step * 5 * 3600 + offset, 600));
    let bad_day = |day: i64| (0..6).map(move |step| flush(day * DAY + 7200 + step * 20, 2500));
    let slow: Vec<_> = scattered(0).chain(bad_day(0)).chain(bad_day(2)).collect();
    let logs = [("mq-1/store.log", slow), ("mq-2/store.log", scattered(900).collect())];
    let diagnosis = diagnose(&logs.map(|(name, lines)| (name.into(), store_log(3, &lines))).into());
    assert_eq!(
        (verdicts(&diagnosis), list(&diagnosis["incidents"]).len()),
        (vec!["mq-1 warning slow-disk".into(), "mq-2 unknown -".into()], 2)
    );
    assert_eq!(diagnosis["background"]["store_stalls"], 25);
}

#[test]
fn every_nights_deletion_is_one_planned_incident() {
    let deleted =
        "INFO StoreScheduledThread1 - delete file[REF:0] /store/commitlog/00000000000000000000 OK, W:1 M:1, 300";
    let times = (0..5).flat_map(|day| (0..3).map(move |step| day * DAY + 4 * 3600 + step * 10));
    let lines: Vec<_> = times.flat_map(|at| [(at, deleted.into()), flush(at + 1, 700)]).collect();
    let diagnosis =
        diagnose(&["mq-1/store.log", "mq-2/store.log"].map(|name| (name.into(), store_log(5, &lines))).into());
    let [incident] = list(&diagnosis["incidents"]) else { panic!("{}", diagnosis["incidents"]) };
    assert_eq!((&incident["planned"], findings(&diagnosis).count()), (&"file-deletion".into(), 10));
}
