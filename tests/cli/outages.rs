//! Starts, stops and crashes are claimed only on proof, with true times and roles.

use serde_json::json;

use crate::support::*;

fn printed(name: &str) -> String {
    prose(&[&format!("fixtures/outages/{name}")])
}

#[track_caller]
fn assert_says(name: &str, sentences: &[&str]) {
    assert_has(&printed(name), sentences);
}

#[test]
fn a_crash_is_bounded_by_the_last_line_of_any_kind() {
    assert_says("crash-after-unknown-lines", &["between 2025-03-11 10:05:57 and 10:06:20", "down for at most 23 s"]);
}

#[test]
fn a_master_keeps_its_role_in_the_table_and_its_successor_is_told() {
    let diagnosis = diagnose_fixture("outages/controller-failover");
    assert_eq!(["mq-1", "mq-2"].map(|name| &host(&diagnosis, name)["processes"][0]["role"]), ["master", "slave"]);
    let in_full = prose(&["fixtures/outages/controller-failover", "--verbose"]);
    assert_has(&in_full, &["17:10:42 mq-2 took over as master within a second or two"]);
    assert!(
        prose(&[&recording("rmq-dledger-crash-5.2.0"), "--verbose"]).contains("mq-3 took over as master, 6.0 s later")
    );
}

#[test]
fn starts_that_end_in_the_shutdown_hook_failed_and_quote_their_error() {
    assert_eq!(verdicts(&diagnose_fixture("outages/port-in-use")), ["mq-2 faulty failed-start"]);
    assert_says("port-in-use", &["failed to start 3 times", "BindException: Address already in use", "not back"]);
}

#[test]
fn a_jvm_that_only_collects_is_not_down() {
    assert_eq!(verdicts(&diagnose_fixture("outages/only-collecting")), ["mq-2 faulty gc-pause"]);
    assert_says("only-collecting", &["272 full GCs", "was last seen at 17:21:39"]);
}

#[test]
fn an_hour_without_a_line_is_an_hour_and_no_crash() {
    assert_says("silent-hour", &["was paused (once, for up to 61 min)", "Candidates: GC, freeze."]);
}

#[test]
fn a_name_servers_start_is_its_own() {
    assert_says("name-server-start", &["mq-1's name server was restarted", "nothing shows how", "at most 8.0 s"]);
}

#[test]
fn of_two_name_servers_the_one_that_is_named_is_out_of_reach() {
    assert_eq!(
        verdicts(&diagnose_fixture("outages/one-name-server-down")),
        ["192.0.2.6:9876 faulty coordinator-loss", "mq-1 unknown -", "mq-2 unknown -", "ns-1 unknown -"]
    );
}

#[test]
fn a_broker_that_stopped_for_good_was_not_restarted_and_is_no_part_of_a_new_cluster() {
    let diagnosis = diagnose_fixture("outages/new-cluster");
    assert_eq!(verdicts(&diagnosis), ["broker-1 warning restart", "kafka-0 warning restart"]);
    let downtimes = ["broker-1", "kafka-0"].map(|name| &host(&diagnosis, name)["findings"][0]["downtime"]);
    assert_eq!(downtimes, ["not-back", "replaced"]);
    assert_says("new-cluster", &["broker-1 was stopped on 2025-03-11, 09:18:00"]);
}

#[test]
fn a_controller_is_no_broker() {
    let diagnosis = diagnose_fixture("outages/controller");
    assert_eq!(
        (&host(&diagnosis, "ctl-1")["processes"][0]["role"], &diagnosis["missing"]),
        (&json!("controller"), &json!([]))
    );
}

#[test]
fn a_proxy_is_no_broker() {
    let log = "2026-03-12 14:05:09 INFO main - grpc server start successfully.\n\
               2026-03-12 14:05:09 INFO main - Thu Mar 12 14:05:09 CST 2026 rocketmq-proxy startup successfully\n";
    let diagnosis = diagnose(&files([("px-1/proxy.log", log)]));
    assert_eq!(
        (&host(&diagnosis, "px-1")["processes"][0]["role"], &diagnosis["missing"]),
        (&json!("proxy"), &json!([]))
    );
}

#[test]
fn one_clients_refusals_are_no_crash() {
    assert!(findings(&diagnose_fixture("outages/wrong-listener")).all(|finding| finding["cause"] != "crash"));
}

#[test]
fn a_boot_line_in_nohup_out_is_no_second_start() {
    let mut logs = files_of("rmq-healthy-5.3.3");
    let boot = "The broker[broker-a, 192.0.2.11:10911] boot success. serializeType=JSON\n";
    logs.insert("mq-1/nohup.out".into(), boot.into());
    logs.insert(
        "mq-1/run.out".into(),
        format!("2026-12-25 19:20:00 INFO main - Using OpenSSL provider\n{boot}").into(),
    );
    assert_eq!(diagnose(&logs)["incidents"], json!([]));
}

#[test]
fn without_the_file_that_held_the_shutdown_the_controller_still_shows_it() {
    let mut logs = files_of("kafka-restart-4.1.0");
    logs.retain(|name, _| !name.starts_with("kafka-0") || name.ends_with("server.log") || name == "kafka-0.log");
    let (_, log) = logs.iter_mut().find(|(name, _)| name.starts_with("kafka-0")).unwrap();
    let text = String::from_utf8_lossy(log).into_owned();
    let second_start = text[..text.rfind("type=kafka.Log4jController").unwrap()].rfind('\n').unwrap();
    *log = text[second_start + 1..].into();
    assert_eq!(verdicts(&diagnose(&logs)), ["kafka-0 warning restart"]);
}

#[test]
fn a_move_that_was_expected_to_fail_is_no_storage_failure() {
    let record = |level: &str| {
        let log = format!(
            "[2026-12-26 08:46:10,425] {level} Failed atomic move of /data/a to /data/b (org.apache.kafka.common.utils.Utils)\n\
             java.nio.file.NoSuchFileException: /data/a\n\
             \tat org.apache.kafka.common.utils.Utils.atomicMoveWithFallback(Utils.java:980)\n"
        );
        findings(&diagnose(&files([("kafka-1/server.log", &log)]))).count()
    };
    assert_eq!([record("WARN"), record("ERROR")], [0, 1]);
}

#[test]
fn a_start_that_meets_the_crashed_runs_session_needs_no_fix_even_if_no_other_follows() {
    let run = |time: &str| format!("[2024-03-12 {time},000] INFO starting (kafka.server.KafkaServer)\n");
    let log = run("12:00:00")
        + "[2024-03-12 12:00:05,000] INFO [KafkaServer id=0] started (kafka.server.KafkaServer)\n\
           [2024-03-12 13:10:00,000] INFO [GroupMetadataManager brokerId=0] Removed 0 expired offsets in 0 milliseconds. (kafka.coordinator.group.GroupMetadataManager)\n"
        + &run("13:10:07")
        + "[2024-03-12 13:10:08,000] INFO Attempting recovery for all logs in /srv since no clean shutdown file was found (kafka.log.LogManager)\n\
           [2024-03-12 13:10:10,010] ERROR [KafkaServer id=0] Fatal error during KafkaServer startup. Prepare to shutdown (kafka.server.KafkaServer)\n\
           org.apache.zookeeper.KeeperException$NodeExistsException: KeeperErrorCode = NodeExists\n";
    let diagnosis = diagnose(&files([("kafka-1/server.log", &log)]));
    assert_eq!(verdicts(&diagnosis), ["kafka-1 faulty crash"]);
    assert_has(&diagnosis["hosts"].to_string(), &["That clears by itself"]);
}
