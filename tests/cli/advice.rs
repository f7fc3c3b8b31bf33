//! Advice fits the cluster that it is given for, and never comes without its cost.

use serde_json::{Value, json};

use crate::support::*;

fn actions(diagnosis: &Value) -> impl Iterator<Item = &Value> {
    let of_settings = list(&diagnosis["weak_settings"]).iter().map(|weak| &weak["action"]);
    findings(diagnosis).flat_map(|finding| list(&finding["actions"])).chain(of_settings)
}

/// The first action whose text or command holds these words.
fn action<'a>(diagnosis: &'a Value, words: &str) -> Option<&'a Value> {
    let holds = |part: &Value| part.as_str().is_some_and(|text| text.contains(words));
    actions(diagnosis).find(|action| holds(&action["text"]) || holds(&action["command"]))
}

#[test]
fn a_master_is_taken_out_of_writing_with_its_own_address_and_a_way_back() {
    let diagnosis = json(&[SLOW_DISK]);
    let first = actions(&diagnosis).next().unwrap();
    let command = "mqadmin updateBrokerConfig -n 192.0.2.5:9876 -b 192.0.2.12:10921 -k brokerPermission -v 4";
    assert_eq!([&first["command"], &first["undo"]], [&json!(command), &json!("the same command with `-v 6`")]);
    assert!(first["cost"].as_str().unwrap().starts_with("the other masters get its load (mq-1 had"));
    // A shell reads the wrapped command as the same words.
    assert!(prose(&[SLOW_DISK]).replace(" \\ ", " ").contains(command));
}

#[test]
fn no_load_is_promised_to_a_master_that_is_unseen_or_in_trouble_itself() {
    let alone = json(&["fixtures/slow-disk/mq-2"]);
    assert!(action(&alone, "brokerPermission").unwrap()["cost"].as_str().unwrap().contains("every send fails"));
    for name in ["rmq-two-faults-4.9.4", "rmq-dledger-slow-disk-4.8.0"] {
        let promises = |action: &Value| action["cost"].as_str().unwrap().contains("its load goes");
        assert!(!actions(&recorded(name)).any(promises), "{name}");
    }
}

#[test]
fn the_transient_pool_needs_a_restart_and_is_not_for_dledger() {
    let diagnosis = json(&[SLOW_DISK]);
    let pool = action(&diagnosis, "transientStorePoolEnable").unwrap();
    assert_eq!([&pool["needs_restart"], &pool["command"]], [&json!(true), &Value::Null]);
    assert_eq!(action(&recorded("rmq-dledger-slow-disk-4.8.0"), "transientStorePoolEnable"), None);
}

#[test]
fn the_terminal_gives_the_risk_of_asynchronous_replication() {
    let screen = prose(&[&recording("rmq-slow-replica-4.7.1")]).replace(" \\ ", " ");
    let advice = "-b 192.0.2.11:10911 -k brokerRole -v ASYNC_MASTER Risk: a failure of the master then loses";
    assert!(screen.contains(advice), "{screen}");
}

#[test]
fn only_a_master_is_drained_before_a_stop() {
    assert_eq!(action(&diagnose_fixture("advice/slave-restart"), "wipeWritePerm"), None);
    let diagnosis = recorded("rmq-restart-4.9.4");
    assert!(action(&diagnosis, "wipeWritePerm").unwrap()["command"].as_str().unwrap().contains("-b broker-"));
}

#[test]
fn the_hour_of_deletion_is_moved_only_if_it_was_the_reason() {
    let for_space = diagnose_fixture("advice/deletion-for-space");
    assert!(action(&for_space, "Move deleteWhen").is_none() && action(&for_space, "diskMaxUsedSpaceRatio").is_some());
    assert!(action(&diagnose_fixture("written/file-deletion"), "Move deleteWhen").is_some());
}

#[test]
fn a_failed_mapping_is_not_cured_with_heap() {
    let diagnosis = diagnose_fixture("advice/map-failed");
    assert!(action(&diagnosis, "vm.max_map_count").is_some());
    assert_eq!([action(&diagnosis, "-Xmx"), action(&diagnosis, "ExitOnOutOfMemoryError")], [None, None]);
}

#[test]
fn only_the_java_client_is_told_to_poll_fewer_records() {
    assert_eq!(action(&diagnose_fixture("advice/librdkafka-overrun"), "Lower max.poll.records"), None);
    assert!(action(&recorded("kafka-slow-consumer-3.9.1"), "Lower max.poll.records (now").is_some());
}

#[test]
fn replicas_are_advised_only_to_three_brokers_and_for_the_whole_cluster() {
    let three = recorded("kafka-crash-4.1.0");
    let command = action(&three, "min.insync.replicas=2").unwrap()["command"].as_str().unwrap();
    assert!(command.ends_with("--entity-type brokers --entity-default --add-config min.insync.replicas=2"));
    let own_life =
        ["KafkaConfig values", "\t", "] starting", "] started", "Starting broker", "Server started", "clean shutdown"];
    let own_lines = |_: &str, line: &str| {
        if own_life.iter().any(|words| line.contains(words)) { line.into() } else { String::new() }
    };
    let alone =
        diagnose(&map_lines(&only(&files_of("kafka-crash-4.1.0"), |name| name == "kafka-2/server.log"), own_lines));
    assert_eq!(findings(&alone).next().unwrap()["cause"], "crash");
    assert_eq!([action(&alone, "min.insync.replicas=2"), action(&alone, "replication.factor=3")], [None, None]);
}

#[test]
fn a_delivery_timeout_is_held_against_the_time_without_a_leader() {
    assert_eq!(action(&diagnose_fixture("advice/back-after-an-hour"), "delivery.timeout.ms"), None);
    assert!(action(&recorded("kafka-restart-no-retries-2.2.1"), "retries=2147483647").is_some());
}

#[test]
fn an_exception_is_quoted_and_not_pointed_at() {
    assert!(action(&recorded("rmq-port-in-use-4.9.7"), "`BindException: Address already in use`").is_some());
    let diagnosis = recorded("rmq-io-errors-4.9.7");
    let summary = findings(&diagnosis).next().unwrap()["summary"].as_str().unwrap();
    assert!(summary.contains("`IOException: Input/output error`"), "{summary}");
}

#[test]
fn every_command_that_an_action_runs_has_a_cost() {
    let names = [
        "rmq-slow-disk-4.5.2",
        "rmq-restart-4.9.4",
        "rmq-disk-full-5.3.3",
        "kafka-disk-full-4.0.0",
        "kafka-crash-4.1.0",
    ];
    for diagnosis in names.map(recorded) {
        let costs = Vec::from_iter(
            actions(&diagnosis).filter(|action| !action["command"].is_null()).map(|action| &action["cost"]),
        );
        assert!(!costs.is_empty() && costs.iter().all(|cost| **cost != "none"), "{}", diagnosis["summary"]);
    }
}

#[test]
fn an_entry_that_suggests_a_change_is_shown_with_its_risk() {
    assert_has(&prose(&["explain", "rocketmq/slow-consumer-disabled"]), &["mqadmin updateSubGroup", " Risk "]);
}

#[test]
fn two_brokers_are_told_to_keep_two_copies() {
    let without_the_third = map_lines(
        &only(&files_of("kafka-crash-4.1.0"), |name| name.ends_with("2/server.log") || name.ends_with("1/server.log")),
        |_, line| {
            let is_of_its_life = [
                "KafkaConfig values",
                "\t",
                "] starting",
                "] started",
                "Starting broker",
                "Server started",
                "clean shutdown",
            ];
            if is_of_its_life.iter().any(|words| line.contains(words)) {
                line.replace("factor = 3", "factor = 1")
            } else {
                String::new()
            }
        },
    );
    let diagnosis = diagnose(&without_the_third);
    assert_eq!(action(&diagnosis, "replication.factor=3"), None);
    assert_has(action(&diagnosis, "replication.factor=2").unwrap()["text"].as_str().unwrap(), &["KRaft controllers"]);
}

#[test]
fn an_old_kafka_gets_the_flags_that_its_tools_have() {
    let as_version = |version: &str| {
        let logs = map_lines(&files_of("kafka-slow-disk-2.2.1"), |_, line| line.replace("version: 2.2.1", version));
        action(&diagnose(&logs), "kafka-topics.sh").unwrap()["text"].as_str().unwrap().to_owned()
    };
    assert_has(&as_version("version: 2.2.1"), &["kafka-topics.sh --bootstrap-server "]);
    assert_has(&as_version("version: 2.1.1"), &["kafka-topics.sh --zookeeper "]);
}

#[test]
fn a_synchronous_slave_that_is_still_down_is_started_or_no_longer_waited_for() {
    let diagnosis = recorded("rmq-night-sync-slave-down-5.3.3");
    assert!(action(&diagnosis, "start it if not").is_some() && action(&diagnosis, "-v ASYNC_MASTER").is_some());
    assert_has(&diagnosis["hosts"].to_string(), &["Its master mq-1 waits for it"]);
}
