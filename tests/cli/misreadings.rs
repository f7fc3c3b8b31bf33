//! Lines of real brokers that are easy to take for something else.

use serde_json::json;

use crate::support::*;

#[test]
fn dledger_votes_are_no_failed_sends_and_its_ports_no_hosts() {
    let output = run(&[&recording("rmq-dledger-crash-5.2.0"), "--format", "json"]);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "a follower's stats.log is in order");
    let diagnosis: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(verdicts(&diagnosis), ["mq-1 faulty crash"]);
    // The driver's own count.
    assert_eq!(diagnosis["client_errors"]["by_host"], json!({"mq-1": 2331}));
    assert_eq!(diagnosis["data_loss"]["status"], "none-seen");
}

#[test]
fn a_broker_that_registers_as_the_first_controller_lists_the_others_was_never_gone() {
    let diagnosis = recorded("kafka-healthy-uneven-3.6.2");
    assert_eq!(host(&diagnosis, "kafka-1")["figures"]["fencings"], 0);
}

#[test]
fn a_frozen_client_explains_its_own_errors_and_eviction() {
    let diagnosis = recorded("kafka-client-freeze-3.3.2");
    let found: Vec<_> = findings(&diagnosis).map(|finding| [&finding["cause"], &finding["confidence"]]).collect();
    assert_eq!(found, [["freeze", "medium"]]);
    assert_eq!(diagnosis["client_errors"]["by_host"], json!({"app-1": 1}));
}

#[test]
fn a_port_that_is_logged_as_changed_and_changed_back_did_not_change() {
    let events = json(&["events", &recording("rmq-file-deletion-5.2.0"), "--kind", "setting-changed"]);
    assert_eq!(list(&events).iter().map(|event| &event["key"]).collect::<Vec<_>>(), ["fileReservedTime"]);
}

#[test]
fn a_controller_that_logs_no_settings_is_no_broker() {
    let diagnosis = recorded("kafka-freeze-weak-4.0.0");
    let role = |name| &host(&diagnosis, name)["processes"][0]["role"];
    assert_eq!([role("controller-1"), role("kafka-0")], ["controller", "broker"]);
}

#[test]
fn a_short_store_log_is_not_called_absent() {
    let log = "2026-03-01 00:00:00 INFO main - last shutdown normally\n\
        2026-03-01 00:00:50 INFO FlushRealTimeService - Flush data to disk costs 3084 ms\n";
    let missing = diagnose(&files([("mq-1/store.log", log)]))["missing"].to_string();
    assert!(missing.contains("store.log of mq-1 has none of its") && !missing.contains("No store.log"), "{missing}");
}

#[test]
fn a_brokers_own_requests_are_no_failed_sends() {
    // The drivers' own counts.
    for (name, culprit, attempts) in
        [("rmq-dledger-freeze-4.9.7", "mq-2", 2100), ("rmq-network-partition-4.9.7", "mq-2", 1945)]
    {
        assert_eq!(recorded(name)["client_errors"]["by_host"], json!({culprit: attempts}));
    }
}

#[test]
fn waiting_for_the_name_server_is_no_freeze() {
    let diagnosis = recorded("rmq-network-partition-4.9.7");
    let broker = host(&diagnosis, "mq-2");
    assert_eq!(broker["figures"]["longest_freeze_ms"], 0);
    // The link was cut from 16:51:38 to 16:52:24 UTC.
    let [start, end] = ["start", "end"].map(|key| &broker["findings"][0][key].as_str().unwrap()[11..19]);
    assert_eq!([start, end], ["00:51:38", "00:52:28"]);
}

#[test]
fn a_hosts_zone_is_told_once() {
    let clocks = &recorded("rmq-network-partition-4.9.7")["clocks"];
    assert_eq!(clocks, &json!(["The log times of app-1 are in UTC+03:00 (from its timestamps)."]));
}

#[test]
fn a_combined_node_stays_a_broker_when_its_start_is_after_until() {
    let log = "[2024-03-05 10:00:00,000] INFO [ReplicaFetcher replicaId=1, leaderId=2, fetcherId=0] Shutting down (kafka.server.ReplicaFetcherThread)\n\
        [2024-03-05 11:00:00,000] INFO [ControllerServer id=1] Starting controller (kafka.server.ControllerServer)\n";
    let logs = Logs::of(&files([("kafka-1/server.log", log)]));
    let diagnosis = json(&[&logs.path(), "--until", "2024-03-05 10:30"]);
    assert_eq!(host(&diagnosis, "kafka-1")["processes"][0]["role"], "broker");
}

#[test]
fn a_fencing_that_a_deposed_controller_could_not_write_did_not_happen() {
    assert_eq!(host(&recorded("kafka-healthy-4.0.0"), "kafka-1")["figures"]["fencings"], 0);
}

#[test]
fn a_5x_broker_that_keeps_asking_for_the_name_server_has_not_frozen() {
    let diagnosis = recorded("rmq-network-partition-5.3.3");
    assert_eq!(findings(&diagnosis).map(|finding| &finding["cause"]).collect::<Vec<_>>(), ["network-partition"]);
}

#[test]
fn a_client_that_falls_quiet_has_recovered() {
    let diagnosis = recorded("kafka-slow-consumer-2.6.3");
    assert_eq!(host(&diagnosis, "app-2")["findings"][0]["ongoing"], false);
}

#[test]
fn waits_for_a_safepoint_alone_may_be_a_slow_disk() {
    let gc_log = only(&files_of("rmq-slow-disk-4.5.2"), |name| name.starts_with("mq-2/") && name.contains("_gc_"));
    let diagnosis = diagnose(&gc_log);
    let finding = &host(&diagnosis, "mq-2")["findings"][0];
    assert_eq!(finding["confidence"], "low");
    assert_has(&finding.to_string(), &["slow disk does the same", "store.log would tell"]);
}

#[test]
fn a_failed_commit_is_explained_as_one() {
    let line = "org.apache.kafka.clients.consumer.CommitFailedException: Commit cannot be completed";
    assert_has(&prose(&["explain", line]), &["could not save its position"]);
}

#[test]
fn one_part_that_fails_to_initialize_is_no_failed_start() {
    let line = "2026-03-12 14:05:09 ERROR main - Failed to initialize separate RocksDB in read-only mode\n";
    assert_eq!(findings(&diagnose(&files([("mq-1/broker.log", line)]))).count(), 0);
}

#[test]
fn a_name_server_waited_as_long_as_its_line_says() {
    let line = "2026-03-12 14:10:14 WARN NSScheduledThread1 - The broker channel expired, 192.0.2.11:10911 10000ms\n";
    let diagnosis = diagnose(&files([("ns-1/namesrv.log", line)]));
    assert_eq!(findings(&diagnosis).next().unwrap()["start"], "2026-03-12T14:10:04.000+08:00");
}

#[test]
fn words_that_spell_an_errors_name_are_not_that_error() {
    let output = run(&["explain", "The pending queue is full, so do flow control on the delayed messages"]);
    assert!(!String::from_utf8_lossy(&output.stdout).contains("FLOW_CONTROL"));
    assert_has(&text(&["explain", "NotLeaderOrFollowerException"]), &["NOT_LEADER_OR_FOLLOWER"]);
}

#[test]
fn an_archive_that_fails_its_checksum_is_named() {
    let (log, mut archive) = (
        b"2026-03-12 14:05:09 INFO FlushRealTimeService - Flush data to disk costs 900 ms\n",
        tar::Builder::new(Vec::new()),
    );
    let mut header = tar::Header::new_gnu();
    header.set_size(log.len() as u64);
    archive.append_data(&mut header, "store.log", &log[..]).unwrap();
    let mut packed = gzip(&archive.into_inner().unwrap());
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    assert_has(&diagnose(&Files::from([("mq-1.tgz".into(), packed)]))["missing"].to_string(), &["mq-1.tgz", "damaged"]);
}

#[test]
fn records_that_are_written_twice_count_once() {
    let logs = only(&files_of("kafka-restart-4.1.0"), |name| name.ends_with("/server.log"));
    let doubled = map_lines(&logs, |_, line| {
        if line.starts_with("[20") && line.ends_with(')') { format!("{line}\n{line}") } else { line.into() }
    });
    let gist = |files: &Files| {
        let diagnosis = diagnose(files);
        (
            verdicts(&diagnosis),
            diagnosis["summary"].clone(),
            list(&diagnosis["notices"]).iter().map(|notice| number(&notice["count"])).max(),
        )
    };
    assert_eq!(gist(&doubled), gist(&logs));
}

#[test]
fn collections_on_standard_output_hide_nothing_of_the_broker() {
    let logs = only(&files_of("kafka-crash-4.1.0"), |name| name.starts_with("kafka-2/"));
    let (gc, server) = (&logs["kafka-2/kafkaServer-gc.log"], &logs["kafka-2/server.log"]);
    for times in [1, 1 + 70_000 / gc.len()] {
        let diagnosis =
            diagnose(&Files::from([("kafka-2/pod.log".into(), [gc.repeat(times), server.clone()].concat())]));
        assert_eq!(verdicts(&diagnosis)[0], "kafka-2 faulty crash");
        assert!(number(&diagnosis["hosts"][0]["processes"][0]["gc"]["pauses"]) > 0);
    }
}

#[test]
fn collections_that_begin_late_on_standard_output_are_read() {
    let logs = only(&files_of("kafka-crash-4.1.0"), |name| name.starts_with("kafka-2/"));
    let (gc, server) = (&logs["kafka-2/kafkaServer-gc.log"], &logs["kafka-2/server.log"]);
    let pauses = |log: Vec<u8>| {
        diagnose(&Files::from([("kafka-2/pod.log".into(), log)]))["hosts"][0]["processes"][0]["gc"]["pauses"].take()
    };
    assert!(server.len() > 64 << 10);
    assert_eq!(number(&pauses([&server[..], gc].concat())), number(&pauses([&gc[..], server].concat())));
}

#[test]
fn a_container_that_is_made_again_is_one_broker() {
    let boot = |time: &str, name: &str, ip: u8| {
        let quiet =
            format!("2026-03-12 {time} INFO BrokerControllerScheduledThread1 - dispatch behind commit log 0 bytes\n");
        format!(
            "2026-03-12 {time} INFO main - The broker[{name}, 192.0.2.{ip}:10911] boot success.\n{}",
            quiet.repeat(150)
        )
    };
    let diagnosis =
        diagnose(&files([("mq-1/broker.log", &(boot("14:00:00", "4f2a9c", 11) + &boot("14:02:00", "b81e07", 12)))]));
    assert_eq!(host(&diagnosis, "mq-1")["processes"][0]["name"], "b81e07");
}

#[test]
fn a_broker_that_logged_timeouts_before_it_was_dropped_did_not_freeze() {
    let logs = only(&files_of("kafka-shift-partition-and-password-2.8.2"), |name| name.starts_with("kafka-2/"));
    assert_eq!(verdicts(&diagnose(&logs))[0], "kafka-2 faulty undetermined");
}

#[test]
fn a_slave_that_cannot_reach_its_master_says_so() {
    let logs = only(&files_of("rmq-shift-master-down-5.3.3"), |name| name.starts_with("mq-4/"));
    assert_has(&diagnose(&logs)["notices"].to_string(), &["rocketmq/master-unreachable"]);
}

#[test]
fn a_quiet_broker_with_only_a_gc_log_is_known_by_how_the_hosts_are_named() {
    let diagnosis = recorded("kafka-night-stalled-disk-3.9.1");
    assert_eq!(verdicts(&diagnosis)[0], "kafka-2 warning undetermined");
    assert!(list(&diagnosis["hosts"]).iter().all(|host| host["has_logs"] == true));
    assert_has(&diagnosis.to_string(), &["assumed to be broker 2", "The main log of kafka-2 is not here"]);
    // Its files are short, but they are no paste, which would end anywhere.
    assert_has(diagnosis["summary"].as_str().unwrap(), &["may not be over"]);
}

#[test]
fn saramas_two_lines_about_a_retry_are_one_attempt() {
    let log = "[Sarama] 2026/03/12 14:05:09 producer/broker/1 state change to [retrying] on orders/3 because kafka server: \
               Request exceeded the user-specified time limit in the request\n\
               [Sarama] 2026/03/12 14:05:09 producer/leader/orders/3 state change to [retrying-1]\n";
    assert_eq!(diagnose(&files([("app-1/app.log", log)]))["client_errors"]["attempts"], 1);
}

#[test]
fn a_quorum_that_is_out_of_reach_is_no_zookeeper() {
    let brokers = only(&files_of("kafka-controller-loss-4.1.0"), |name| name.starts_with("kafka-"));
    assert_eq!(host(&diagnose(&brokers), "coordinator")["processes"][0]["role"], "controller");
}

#[test]
fn a_server_in_a_pattern_of_its_own_keeps_its_unknown_warnings_however_late_it_shows_itself() {
    let line = |text: &str| format!("2026-03-01 00:00:50.120 | {text}\n");
    let start = line("WARN | Failed to store the index") + &line("INFO | all is well").repeat(2000);
    let notices =
        |last: &str| diagnose(&files([("mq-1/service.log", &(start.clone() + &line(last)))]))["notices"].clone();
    assert_eq!(notices("INFO | Flush data to disk costs 3084 ms")[0]["wording"], "Failed to store the index");
    let failure = "ERROR | MQBrokerException: CODE: 2  DESC: [TIMEOUT_CLEAN_QUEUE]broker busy, start flow control";
    assert!(!notices(failure).to_string().contains("the index"), "an application's own warnings are left out");
}
