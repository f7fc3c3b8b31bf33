//! Who is blamed for what, among noise and across hosts.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn one_shed_attempt_is_a_warning_and_trips_no_monitor() {
    assert_eq!(verdicts(&diagnose_fixture("blame/one-shed-attempt")), ["mq-2 warning gc-pause"]);
    assert!(run(&["fixtures/blame/one-shed-attempt", "--fail-on", "faulty"]).status.success());
}

#[test]
fn a_brief_drop_from_the_isr_counts_once_however_many_partitions_it_touches() {
    assert_eq!(diagnose_fixture("blame/isr-blips")["incidents"], json!([]));
}

#[test]
fn refusals_stay_with_the_broker_that_they_name() {
    let diagnosis = diagnose_fixture("blame/refusals-beside-harmless-flushes");
    assert_eq!(diagnosis["client_errors"]["by_host"], json!({"192.0.2.13:10911": 30}));
    assert_eq!(host(&diagnosis, "mq-2")["verdict"], "warning");
}

#[test]
fn errors_that_are_moved_to_another_broker_come_with_the_mechanism() {
    let printed = prose(&[&recording("rmq-gc-pause-4.9.4")]);
    assert!(
        printed.contains("errors name mq-2, but the cause is not there: a client that waits for one broker"),
        "{printed}"
    );
}

#[test]
fn a_query_blames_the_same_host_as_the_diagnosis() {
    let sql = "select host, sum(errors) as errors from minutes where errors > 0 group by host";
    assert_eq!(json(&["query", sql, &recording("rmq-slow-replica-4.7.1")]), json!([{"host": "mq-3", "errors": 395}]));
}

#[test]
fn stalls_that_coincide_point_to_what_is_shared_and_stop_no_writes() {
    let diagnosis = diagnose_fixture("blame/shared-storage");
    let finding = &host(&diagnosis, "mq-1")["findings"][0];
    assert_eq!((&finding["cause"], &finding["coincides_with"]), (&json!("slow-disk"), &json!(["mq-2"])));
    let advice = finding["advice"].to_string();
    assert!(!advice.contains("probe") && !advice.contains("brokerPermission"), "{advice}");
    assert!(findings(&recorded("rmq-two-faults-4.9.4")).all(|finding| finding["coincides_with"] == json!([])));
}

#[test]
fn requests_lost_to_a_broker_that_runs_on_time_are_a_bad_link() {
    let diagnosis = diagnose_fixture("blame/lossy-link");
    assert_eq!(verdicts(&diagnosis), ["mq-1 faulty network-partition"]);
    // Only the client's id, which the broker logs too, shows that the client writes UTC.
    assert_eq!(diagnosis["incidents"][0]["start"].as_str().unwrap()[11..16], *"17:39");
    assert!(list(&diagnosis["files"]).iter().any(|file| file["clock_source"] == "connection"));
}

#[test]
fn a_kafka_broker_whose_pauses_get_no_cpu_is_starved() {
    assert_eq!(verdicts(&diagnose_fixture("blame/throttled-pauses")), ["kafka-1 warning freeze"]);
}

#[test]
fn a_step_of_the_wall_clock_is_no_freeze() {
    let broker = only(&files_of("rmq-slow-disk-4.5.2"), |name| name.starts_with("mq-1/"));
    let stepped = map_lines(&broker, |_, line| {
        let is_after = line.starts_with("2026-") && line.get(11..19).is_some_and(|time| time >= "19:29:30");
        if is_after { all_moved(line, 40) } else { line.into() }
    });
    let diagnosis = diagnose(&stepped);
    assert_eq!(verdicts(&diagnosis), [""; 0]);
    assert!(diagnosis["clocks"].to_string().contains("jumped about 40 s forward"), "{}", diagnosis["clocks"]);
    // Without the uptimes, nothing tells it from a standstill.
    assert_eq!(verdicts(&diagnose(&only(&stepped, |name| !name.contains("_gc_")))), ["mq-1 warning undetermined"]);
}

#[test]
fn a_rolling_restart_is_one_planned_incident() {
    for name in ["rmq-rolling-restart-5.3.3", "kafka-rolling-restart-2.8.2"] {
        let diagnosis = recorded(name);
        let planned: Vec<&Value> = list(&diagnosis["incidents"]).iter().map(|incident| &incident["planned"]).collect();
        assert_eq!(planned, ["rolling-restart"]);
        assert!(diagnosis["summary"].as_str().unwrap().contains("were restarted in turn"), "{}", diagnosis["summary"]);
    }
}

#[test]
fn a_broker_that_is_down_keeps_its_refusals_although_another_used_up_the_sends_time() {
    let diagnosis = recorded("rmq-messy-partition-and-failed-start-4.9.7");
    assert_eq!(diagnosis["client_errors"]["by_host"]["mq-3"], 433);
}

#[test]
fn an_absent_broker_is_one_although_its_clients_use_the_vip_port() {
    let by_vip =
        |name: &str, line: &str| if name.starts_with("app-") { line.replace(":10911", ":10909") } else { line.into() };
    let logs = files_of("rmq-2m2s-host-dies-5.3.3");
    assert_eq!(verdicts(&diagnose(&map_lines(&logs, by_vip))), verdicts(&diagnose(&logs)));
}

#[test]
fn a_slave_that_logs_while_it_waits_for_its_master_is_not_frozen() {
    let kept = |name: &str| name.contains("mq-2/") && !name.ends_with("/broker.log");
    assert_eq!(verdicts(&diagnose(&only(&files_of("rmq-2m2s-host-dies-5.3.3"), kept))), [""; 0]);
}

#[test]
fn a_topic_that_took_messages_is_not_missing() {
    let kept = |name: &str| !name.contains("namesrv") && !name.ends_with("/broker.log");
    let diagnosis = diagnose(&only(&files_of("rmq-drained-only-broker-4.9.7"), kept));
    assert_eq!(diagnosis["problems"][0]["cause"], "undetermined");
    assert_has(&diagnosis["hosts"].to_string(), &["mqadmin topicRoute"]);
}

#[test]
fn an_undated_lack_of_memory_belongs_to_the_crash_that_ended_its_run() {
    let diagnosis = diagnose(&only(&files_of("rmq-heap-oom-4.9.7"), |name| !name.contains("gc")));
    assert_eq!(verdicts(&diagnosis), ["mq-2 faulty out-of-memory"]);
    assert_eq!(list(&diagnosis["incidents"]).len(), 1);
}

#[test]
fn leaders_do_not_take_the_errors_of_a_peer_that_is_away_without_logs() {
    let diagnosis = diagnose(&only(&files_of("kafka-crash-under-min-isr-3.9.1"), |name| !name.contains("kafka-2/")));
    assert_eq!(verdicts(&diagnosis), ["kafka-2 faulty undetermined"]);
    assert_eq!(diagnosis["client_errors"]["by_host"]["kafka-2"], 986);
}

#[test]
fn no_send_counts_as_saved_after_the_applications_log_has_ended() {
    let files = only(&files_of("rmq-2m2s-host-dies-5.3.3"), |name| name.contains("app-1/"));
    let cut = |(name, bytes): (String, Vec<u8>)| {
        let text = String::from_utf8(bytes).unwrap();
        let end = text.find("\n2027-01-02T15:16:").filter(|_| name.ends_with("/app.log")).unwrap_or(text.len());
        (name, text[..end].into())
    };
    assert!(diagnose(&files)["client_errors"]["saved_by_retry"].is_u64());
    assert!(diagnose(&files.into_iter().map(cut).collect())["client_errors"]["saved_by_retry"].is_null());
}

#[test]
fn each_broker_of_a_rolling_restart_has_the_errors_of_the_partitions_that_it_gave_up() {
    let by_host = &recorded("kafka-rolling-restart-2.8.2")["client_errors"]["by_host"];
    assert_eq!(["kafka-0", "kafka-1", "kafka-2"].map(|host| number(&by_host[host])), [3, 3, 2]);
}

#[test]
fn a_broker_that_was_dropped_and_never_came_back_is_not_over() {
    let fenced = "[2026-03-09 02:14:10,000] INFO [QuorumController id=1] Fencing broker 2 at epoch 10 because its session has \
                  timed out. (org.apache.kafka.controller.ReplicationControlManager)\n";
    let quiet = |hour| {
        format!(
            "[2026-03-09 {hour:02}:00:00,000] INFO [GroupMetadataManager brokerId=1] Removed 0 expired offsets in 0 \
             milliseconds. (kafka.coordinator.group.GroupMetadataManager)\n"
        )
    };
    let logs = Logs::of(&files([
        ("kafka-1/controller.log", fenced),
        ("kafka-1/server.log", &(1..8).map(quiet).collect::<String>()),
    ]));
    assert_eq!(json(&[&logs.path()])["problems"][0]["status"], "ongoing");
    assert!(!prose(&[&logs.path()]).contains("02:29"));
    assert_has(&prose(&["timeline", &logs.path()]), &["at least"]);
}
