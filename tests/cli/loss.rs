//! Lost messages belong to an incident, and are printed wherever they are confirmed or possible.

use serde_json::{Value, json};

use crate::support::*;

fn loss(name: &str) -> Value {
    diagnose_fixture(&format!("loss/{name}"))["data_loss"].take()
}

#[track_caller]
fn assert_loss(loss: &Value, status: &str, words: &str) {
    assert!(loss["status"] == status && loss["reason"].as_str().unwrap().contains(words), "{loss}");
}

#[test]
fn rocketmq_puts_messages_at_risk_in_four_ways_without_a_crash_of_its_machine() {
    assert_loss(&loss("cut-back-after-failover"), "possible", "cut the last 1.3 KiB");
    assert_loss(&loss("failed-flushes"), "possible", "failed 44 times while it went on acknowledging");
    assert_loss(&loss("ignored-commit-log"), "possible", "started without a commit log file");
    assert_loss(&loss("deleted-unread"), "possible", "at least 990,000 messages of orders before group audit");
}

#[test]
fn a_new_group_that_asks_for_offset_0_lost_nothing_and_broker_log_alone_clears_nothing() {
    assert_loss(&loss("new-group"), "unknown", "would show in the store.log of mq-1");
}

#[test]
fn an_orderly_kafka_stop_loses_records_under_acks_1() {
    let loss = loss("orderly-kafka-restart");
    assert_eq!((&loss["status"], &loss["records"]), (&json!("confirmed"), &json!(308)));
}

#[test]
fn a_loss_outside_any_incident_is_printed_from_the_offset_that_diverged() {
    for command in ["diagnose", "report"] {
        let printed = prose(&[command, "fixtures/loss/consumer-sees-truncation"]);
        assert!(
            printed.contains("messages of orders were lost")
                && printed.contains("orders-3 were dropped from offset 880"),
            "{printed}"
        );
    }
}

#[test]
fn each_incident_has_its_own() {
    let diagnosis = diagnose_fixture("loss/two-incidents");
    let statuses: Vec<&Value> = list(&diagnosis["incidents"]).iter().map(|it| &it["data_loss"]["status"]).collect();
    assert_eq!(statuses, ["none-seen", "possible"]);
    assert!(prose(&["fixtures/loss/two-incidents"]).contains("Data loss In the incident of"));
}

fn with_producer(change: impl Fn(&str) -> String) -> Value {
    let logs = files_of("kafka-lost-records-2.8.2");
    diagnose(&map_lines(&logs, |name, line| if name.ends_with("app.log") { change(line) } else { line.into() }))
}

#[test]
fn a_second_producer_with_acks_all_does_not_hide_the_first() {
    let second = "2026-12-25 03:33:12.000  INFO 1 --- [main] o.a.k.clients.producer.ProducerConfig : ProducerConfig values:\n\
                  \tacks = -1\n\tclient.id = producer-2";
    let diagnosis =
        with_producer(|line| if line.contains("Cluster ID") { format!("{line}\n{second}") } else { line.into() });
    assert_loss(&diagnosis["data_loss"], "possible", "if they came from a producer with acks=1");
    assert_eq!(diagnosis["weak_settings"][0]["key"], "acks");
}

#[test]
fn nothing_is_acknowledged_to_a_producer_with_acks_0() {
    let diagnosis = with_producer(|line| line.replace("acks = 1", "acks = 0"));
    assert_loss(&diagnosis["data_loss"], "possible", "has acks=0, and takes a record for sent");
}

#[test]
fn an_old_idempotent_producer_waits_for_all_replicas_whatever_it_lists() {
    let diagnosis = with_producer(|line| line.replace("enable.idempotence = false", "enable.idempotence = true"));
    assert_eq!(diagnosis["data_loss"]["status"], "none-seen");
    assert!(list(&diagnosis["weak_settings"]).iter().all(|weak| weak["key"] != "acks"));
}

#[test]
fn an_idempotent_producers_retry_duplicates_nothing() {
    let possibly_stored = |idempotent: bool| {
        let log = format!(
            "2026-03-12 14:00:00.000 INFO [main] ProducerConfig - ProducerConfig values:\n\tacks = -1\n\tenable.idempotence = {idempotent}\n\
             2026-03-12 14:05:09.417 WARN [io] Sender - [Producer clientId=producer-1] Got error produce response with correlation \
             id 9 on topic-partition orders-0, retrying (9 attempts left). Error: NETWORK_EXCEPTION (kafka)\n"
        );
        number(&diagnose(&files([("app-1/app.log", &log)]))["client_errors"]["possibly_stored"])
    };
    assert_eq!([possibly_stored(true), possibly_stored(false)], [0, 1]);
}

#[test]
fn a_loss_is_followed_into_the_container_that_took_over_the_store() {
    let whole = only(&files_of("kafka-lost-records-2.8.2"), |name| name.ends_with("/server.log"));
    let mut split = whole.clone();
    let log = String::from_utf8(split.remove("kafka-2/server.log").unwrap()).unwrap();
    let (before, after) = log.split_at(log[..log.rfind("Registered kafka:type").unwrap()].rfind('\n').unwrap() + 1);
    split.extend(files([("kafka-2/server.log", before), ("kafka-2-new/server.log", after)]));
    assert_eq!(diagnose(&split)["data_loss"]["status"], diagnose(&whole)["data_loss"]["status"]);
    assert_ne!(diagnose(&split)["data_loss"]["status"], "none-seen");
}

fn files_of_loss(name: &str) -> Files {
    fixture_files(&format!("loss/{name}"))
}

#[test]
fn one_applications_acks_do_not_speak_for_another_whose_start_is_gone() {
    let safe = "2026-12-25 03:33:12.000  INFO 1 --- [main] o.a.k.clients.producer.ProducerConfig : ProducerConfig values:\n\
                \tacks = -1\n\tclient.id = producer-2\n";
    let mut logs = files_of("kafka-lost-records-2.8.2");
    let log = String::from_utf8(logs["app-1/app.log"].clone()).unwrap();
    let after_its_start = &log[log.rfind("Cluster ID").unwrap()..];
    logs.extend(files([("app-1/app.log", after_its_start.split_once('\n').unwrap().1), ("app-2/app.log", safe)]));
    assert_eq!(diagnose(&logs)["data_loss"]["status"], "possible");
}

#[test]
fn a_second_loss_is_told_too() {
    let twice = files_of_loss("cut-back-after-failover").into_iter().map(|(name, log)| {
        let log = String::from_utf8(log).unwrap();
        (name, (log.clone() + &all_moved(&log, 3600)).into_bytes())
    });
    assert_loss(&diagnose(&twice.collect())["data_loss"], "possible", "once more");
}

#[test]
fn a_master_that_came_back_as_a_slave_was_replaced_whatever_else_is_missing() {
    let logs = only(&files_of_loss("cut-back-after-failover"), |name| name.ends_with("broker.log"));
    assert_loss(&diagnose(&logs)["data_loss"], "possible", "Another broker took over from mq-1");
}
