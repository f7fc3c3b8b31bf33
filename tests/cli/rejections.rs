//! Every failed send is counted, and a sound cluster is not blamed for turning a client away.

use serde_json::{Value, json};

use crate::support::*;

fn printed(name: &str) -> String {
    prose(&[&format!("fixtures/rejections/{name}")])
}

fn errors_of(diagnosis: &Value) -> Value {
    json!(["by_error", "final_failures", "saved_by_retry"].map(|key| &diagnosis["client_errors"][key]))
}

fn brokers_only(name: &str) -> Files {
    only(&files_of(name), |name| !name.starts_with("app"))
}

#[test]
fn the_answer_names_the_topic_the_principal_the_address_and_the_limit() {
    for (name, sentences) in [
        ("kafka-missing-topic-3.9.1", ["app-1 used topic ordres, which", "--describe --topic ordres"]),
        ("kafka-access-denied-acl-4.1.0", ["No ACL allowed User:refund-service", "refused 192.0.2.101 51 times"]),
        ("kafka-too-few-replicas-2.8.2", ["A write needs 3 replicas, and there were 2", "66 sends finally failed"]),
        ("rmq-wrong-address-4.5.2", ["could not connect to 192.0.2.11:9867", "It was still going"]),
        ("rmq-oversized-message-5.3.3", ["limit is 524288 bytes", "so it may not be over"]),
    ] {
        let printed = prose(&[&recording(name)]);
        assert_has(&printed, &sentences);
        assert_has(&printed, &["The brokers are healthy."]);
        assert_eq!(run(&[&recording(name), "--fail-on", "faulty"]).status.code(), Some(1));
    }
}

#[test]
fn a_send_that_never_left_was_not_stored() {
    assert_eq!(recorded("kafka-wrong-protocol-3.9.1")["client_errors"]["possibly_stored"], 0);
}

#[test]
fn a_quota_that_no_line_proves_is_only_a_candidate() {
    assert_eq!(verdicts(&recorded("kafka-throttled-3.9.1")), ["app-1 warning throttled"]);
    let another_clients = map_lines(&files_of("kafka-throttled-3.9.1"), |_, line| {
        line.replace("client-id order-service", "client-id bulk")
    });
    assert!(findings(&diagnose(&another_clients)).all(|finding| finding["cause"] == "undetermined"));
    let proved = map_lines(&files_of("kafka-throttled-3.9.1"), |name, line| match line.split_once(" ERROR ") {
        Some((stamp, _)) if name.starts_with("app") => {
            format!(
                "{stamp} WARN NetworkClient : [Producer clientId=p] Connection to node 1 is throttled for 4758 ms\n{line}"
            )
        }
        _ => line.into(),
    });
    assert_eq!(verdicts(&diagnose(&proved)), ["app-1 faulty throttled"]);
}

#[test]
fn the_brokers_logs_alone_name_a_real_client_but_no_scanner() {
    assert_eq!(
        verdicts(&diagnose(&brokers_only("kafka-access-denied-password-2.8.2"))),
        ["192.0.2.101 warning access-denied"]
    );
    assert_eq!(
        verdicts(&diagnose(&brokers_only("kafka-wrong-protocol-3.9.1"))),
        ["192.0.2.101 warning wrong-protocol"]
    );
    assert_eq!(verdicts(&diagnose(&brokers_only("kafka-wrong-protocol-tls-2.2.1"))), [""; 0]);
    let of_a_monitor = map_lines(&brokers_only("kafka-access-denied-acl-2.8.2"), |_, line| {
        line.replace("= Metadata", "= ListOffsets")
    });
    assert_eq!(verdicts(&diagnose(&of_a_monitor)), [""; 0]);
}

#[test]
fn no_route_while_the_brokers_are_down_is_no_missing_topic() {
    let no_route =
        map_lines(&files_of("rmq-dledger-crash-5.2.0"), |name, line| match line.split_once("Send [3] times") {
            Some((class, _)) if name.ends_with("app.log") => format!("{class}No route info of this topic: orders"),
            _ => line.into(),
        });
    let diagnosis = diagnose(&no_route);
    assert_eq!(diagnosis["client_errors"]["by_error"]["NOT_FOUND_TOPIC_EXCEPTION"], 777);
    assert_eq!(verdicts(&diagnosis), ["mq-1 faulty crash"]);
}

#[test]
fn without_other_logs_no_route_convicts_nobody() {
    let diagnosis = diagnose(&only(&files_of("rmq-missing-topic-4.9.7"), |name| name.ends_with("app.log")));
    assert_eq!(verdicts(&diagnosis).join(" ").rsplit_once(' ').map(|(_, cause)| cause), Some("missing-topic"));
    assert_eq!(
        [&diagnosis["hosts"][0]["verdict"], &diagnosis["hosts"][0]["findings"][0]["confidence"]],
        ["warning", "low"]
    );
}

#[test]
fn a_broker_that_advertises_localhost_has_not_crashed() {
    assert_eq!(verdicts(&diagnose_fixture("rejections/advertises-localhost")), ["app-1 warning wrong-address"]);
    assert!(!printed("advertises-localhost").contains("brokers are healthy"));
}

#[test]
fn a_master_that_a_client_never_reached_gives_out_a_wrong_address() {
    let healthy = files_of("rmq-missing-topic-4.9.7");
    let refused = |second| {
        format!(
            "2026-12-27 05:07:{second},000 WARN RocketmqClient - sendKernelImpl exception, resend at once, InvokeID: {second}0, RT: 1ms, Broker: MessageQueue [topic=orders, brokerName=broker-a, queueId=1]
org.apache.rocketmq.remoting.exception.RemotingConnectException: connect to 192.0.2.21:10911 failed\n"
        )
    };
    let with_log = |start: &str| {
        let mut files = only(&healthy, |name| !name.starts_with("app"));
        files.insert(
            "app-2/rocketmq_client.log".into(),
            (start.to_owned() + &(41..59).map(refused).collect::<String>()).into(),
        );
        verdicts(&json(&[&Logs::of(&files).path(), "--tz", "+08:00"]))
    };
    let start = "2026-12-27 05:07:40,000 INFO RocketmqClient - the client factory [198.51.100.7@1] start OK\n";
    assert_eq!(with_log(start), ["app-2 faulty wrong-address"]);
    assert_eq!(with_log(""), ["mq-1 unknown undetermined"]);
}

#[test]
fn refusals_are_read_by_the_brokers_state() {
    for (name, wanted) in [
        ("taken-out-of-writing", "mq-2 faulty changed-setting"),
        ("pool-switched-on", "mq-1 faulty changed-setting"),
        ("demoted-master", "mq-1 faulty not-master"),
        ("full-queue-disk", "192.0.2.11:10911 faulty disk-full"),
        ("between-the-marks", "192.0.2.11:10911 faulty disk-full"),
    ] {
        assert_eq!(verdicts(&diagnose_fixture(&format!("rejections/{name}")))[0], wanted);
    }
    assert_has(
        &printed("pool-switched-on"),
        &["after transientStorePoolEnable was changed", "They ended when it was changed again"],
    );
}

#[test]
fn a_topic_that_any_restart_stops_is_named() {
    let printed = printed("two-of-two-replicas");
    assert_has(&printed, &["min.insync.replicas=2: topic ledger refused writes", "6 sends finally failed."]);
    assert!(!printed.contains("min.insync.replicas=1") && !printed.contains("succeeded on a retry"));
}

#[test]
fn asynchronous_and_grpc_sends_are_counted() {
    assert_eq!(errors_of(&diagnose_fixture("rejections/async-timeouts")), json!([{"TIMEOUT": 21}, 21, 0]));
    assert_eq!(errors_of(&diagnose_fixture("rejections/grpc-deadline")), json!([{"TIMEOUT": 30}, 10, 0]));
    assert_eq!(diagnose_fixture("rejections/async-retry")["client_errors"]["by_host"], json!({"unknown": 12}));
    assert_eq!(host(&diagnose_fixture("rejections/async-timeouts"), "192.0.2.11:10911")["verdict"], "unknown");
}

#[test]
fn a_bootstrap_thread_of_librdkafka_names_its_broker() {
    let events = json(&["events", "fixtures/rejections/librdkafka-bootstrap"]);
    assert_eq!(list(&events).iter().map(|event| &event["broker"]).collect::<Vec<_>>(), ["2"; 3]);
}

#[test]
fn an_error_without_a_name_quotes_its_reason_and_blames_no_broker() {
    let log = "2026-03-12 14:05:09.417 ERROR 283 --- [main] c.example.Orders : Failed
org.apache.rocketmq.client.exception.MQClientException: The producer service state not OK, SHUTDOWN_ALREADY
\tat org.apache.rocketmq.client.impl.producer.DefaultMQProducerImpl.sendDefaultImpl(DefaultMQProducerImpl.java:1)\n";
    let diagnosis = diagnose(&files([("app-1/app.log", log)]));
    assert_eq!(verdicts(&diagnosis), ["app-1 faulty undetermined"]);
    assert_has(diagnosis["hosts"][0]["findings"][0]["evidence"][0]["text"].as_str().unwrap(), &["state not OK"]);
}

#[test]
fn spring_and_the_application_tell_of_one_failure() {
    let failure = |who| {
        format!(
            "2026-03-12 14:05:09.417 ERROR 283 --- [main] {who}\norg.apache.kafka.common.errors.RecordTooLargeException: too large\n"
        )
    };
    let log = failure("o.s.k.s.LoggingProducerListener : Exception thrown when sending a message")
        + &failure("c.example.Orders : Failed");
    assert_eq!(errors_of(&diagnose(&files([("app-1/app.log", &log)]))), json!([{"MESSAGE_TOO_LARGE": 1}, 1, 0]));
}

#[test]
fn keys_and_signatures_never_reach_the_output() {
    let unknown_key = map_lines(&files_of("rmq-access-denied-permission-4.9.7"), |_, line| {
        line.replace("No default permission for topic:orders", "No acl config for AKqzxwv")
    });
    let (by_key, by_signature) = (Logs::of(&unknown_key), recording("rmq-access-denied-secret-5.3.3"));
    for (logs, secret) in [(by_key.path(), "AKqzxwv"), (by_signature, "yWSYwp1Zz81")] {
        for command in ["diagnose", "report", "events"] {
            assert!(!text(&[command, &logs, "--format", "json"]).contains(secret), "{command}");
        }
    }
}

#[test]
fn redaction_hides_the_principal_and_the_topic() {
    let printed = prose(&["report", &recording("kafka-access-denied-acl-2.8.2"), "--redact"]);
    assert!(!["refund-service", "orders", "192.0.2", "kafka-0"].iter().any(|name| printed.contains(name)), "{printed}");
}

#[test]
fn a_topic_at_risk_is_shown_when_nothing_else_was_lost() {
    let log = |broker: &str| {
        let mut text = String::new();
        let packed =
            std::fs::File::open(root().join(format!("fixtures/rejections/two-of-two-replicas/{broker}/server.log.gz")))
                .unwrap();
        std::io::Read::read_to_string(&mut flate2::read::GzDecoder::new(packed), &mut text).unwrap();
        text.replace("default.replication.factor = 1", "default.replication.factor = 3")
    };
    let logs = Logs::of(&files([("kafka-1/server.log", &log("kafka-1")), ("kafka-2/server.log", &log("kafka-2"))]));
    assert_has(&prose(&[&logs.path()]), &["At risk min.insync.replicas=2: topic ledger"]);
}

#[test]
fn a_change_that_is_not_known_to_fail_sends_is_only_suspected_and_not_undone() {
    let switched_off = |_: &str, line: &str| match line.contains("true -> false") {
        true => String::new(),
        false => line.replace("false -> true", "true -> false"),
    };
    let diagnosis = diagnose(&map_lines(&fixture_files("rejections/pool-switched-on"), switched_off));
    assert_eq!(diagnosis["problems"][0]["confidence"], "low");
    assert!(!diagnosis.to_string().contains("-v true"));
}
