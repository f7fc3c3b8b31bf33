//! Real brokers under known faults, pastes with known readings, and a fixture for and against each cause.

use std::fs;

use rayon::prelude::*;
use serde_json::Value;

use crate::support::*;

fn read_json(path: std::path::PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn causes_in(path: &str) -> Vec<String> {
    let packed = format!("{path}/logs.tar.xz");
    let diagnosis = json(&[if root().join(&packed).exists() { &packed } else { path }]);
    let of_groups = list(&diagnosis["groups"]).iter().flat_map(|group| list(&group["findings"]));
    findings(&diagnosis).chain(of_groups).map(|finding| finding["cause"].as_str().unwrap().into()).collect()
}

/// Recordings whose answer is not their truth, and what is said instead. docs/accuracy.md lists them.
const OTHER_ANSWERS: [(&str, &[&str]); 8] = [
    // The machine's logs are gone, so it goes by its broker's name.
    ("rmq-shift-dead-master-replaced-4.9.7", &["broker-a faulty crash"]),
    // Its server.log is empty, so nothing says that kafka-2 is broker 2, or what held it up.
    ("kafka-night-stalled-disk-3.9.1", &["kafka-2 warning undetermined", "kafka-1 unknown undetermined"]),
    // The dead master's logs could not be fetched, so it goes by its broker's name.
    ("rmq-2m2s-host-dies-5.3.3", &["broker-a faulty undetermined"]),
    // mq-1 took the same surge, and refused nothing.
    ("rmq-flash-sale-both-masters-4.9.7", &["mq-2 faulty overload"]),
    // Sends were slow, and no broker or client logged it.
    ("kafka-saturated-link-2.8.2", &[]),
    // Without a GC log a collection and a freeze look the same.
    ("rmq-gc-no-gc-log-4.4.0", &["mq-1 faulty undetermined"]),
    // No put took 200 ms, and no client noticed.
    ("rmq-cold-reads-weak-4.9.7", &[]),
    // The application keeps no GC log.
    ("rmq-client-freeze-5.2.0", &["app-1 faulty undetermined"]),
];

#[test]
fn a_cause_that_the_logs_cannot_show_is_not_guessed() {
    for (name, wanted) in OTHER_ANSWERS {
        assert_eq!(verdicts(&recorded(name)), wanted);
    }
}

#[test]
fn every_recording_gets_its_host_and_cause() {
    let is_visible = |folder: &std::path::PathBuf| !OTHER_ANSWERS.iter().any(|(name, _)| folder.ends_with(name));
    let folders: Vec<_> = RECORDINGS.into_iter().flat_map(children).filter(is_visible).collect();
    folders.par_iter().for_each(|folder| assert_the_truth_of(folder));
}

fn assert_the_truth_of(folder: &std::path::Path) {
    let (truth, name) = (read_json(folder.join("truth.json")), folder.display());
    let diagnosis = json(&[folder.join("logs.tar.xz").to_str().unwrap()]);
    let (of_groups, of_hosts): (Vec<&Value>, Vec<&Value>) =
        list(&truth["faults"]).iter().partition(|fault| fault["group"].is_string());
    assert_the_groups_causes(&of_groups, &of_hosts, &diagnosis, &name.to_string());
    for host in list(&diagnosis["hosts"]) {
        let faults: Vec<&&Value> = of_hosts.iter().filter(|fault| fault["host"] == host["name"]).collect();
        let cause = &host["findings"][0]["cause"];
        match faults
            .iter()
            .find(|fault| fault["cause"] == *cause || optional_list(&fault["also_right"]).contains(cause))
        {
            Some(fault) => assert!(
                fault["verdicts"].is_null() || list(&fault["verdicts"]).contains(&host["verdict"]),
                "{name}: {}",
                host["verdict"]
            ),
            None => {
                let lacks_logs = is_messy(&name.to_string()) || is_from_a_shift(&name.to_string());
                let is_unwatched = lacks_logs && host["verdict"] == "unknown" && cause.is_null();
                let is_cleared = host["verdict"] == "healthy" || is_unwatched;
                assert!(faults.is_empty() && is_cleared, "{name}: {} {cause}", host["name"]);
            }
        }
    }
    of_hosts
        .iter()
        .for_each(|fault| assert_ne!(host(&diagnosis, fault["host"].as_str().unwrap())["verdict"], "healthy"));
    for fault in list(&truth["faults"]).iter().filter(|fault| fault["status"].is_string()) {
        let subject = if fault["group"].is_string() { &fault["group"] } else { &fault["host"] };
        let problem = list(&diagnosis["problems"]).iter().find(|problem| problem["subject"] == *subject).unwrap();
        let status = &problem["status"];
        let is_right = *status == fault["status"] || optional_list(&fault["also_right_status"]).contains(status);
        assert!(is_right || status == "unknown", "{name}: {subject} is {status}");
    }
    for (error, count) in truth["errors"].as_object().into_iter().flatten() {
        assert_eq!(&diagnosis["client_errors"]["by_error"][error], count, "{name}: {error}");
    }
    assert_the_drivers_counts(&truth["client"], &diagnosis["client_errors"], &name.to_string());
    assert!(
        truth["data_loss"].is_null() || list(&truth["data_loss"]).contains(&diagnosis["data_loss"]["status"]),
        "{name}"
    );
}

fn assert_the_groups_causes(of_groups: &[&Value], of_hosts: &[&Value], diagnosis: &Value, name: &str) {
    for fault in of_groups {
        assert_eq!(
            group(diagnosis, fault["group"].as_str().unwrap())["findings"][0]["cause"],
            fault["cause"],
            "{name}"
        );
    }
    let is_slow = of_hosts.iter().any(|fault| fault["cause"] == "slow-consumer");
    assert_eq!(group_verdicts(diagnosis).len(), of_groups.len() + usize::from(is_slow), "{name}");
}

/// The oldest recordings have none.
fn assert_the_drivers_counts(driver: &Value, errors: &Value, name: &str) {
    let Some(thrown) = driver["failed"].as_u64().filter(|_| !errors.is_null()) else { return };
    let unconfirmed: u64 =
        driver["non_ok_status"].as_object().into_iter().flatten().map(|(_, sends)| number(sends)).sum();
    let failed = thrown + unconfirmed;
    // Not all that the driver counted was logged and collected, but nothing may be counted twice.
    if is_messy(name) || is_from_a_shift(name) {
        let found = errors["final_failures"].as_u64().unwrap_or(0);
        return assert!(
            found <= failed && (is_from_a_shift(name) || found + 3 >= failed * 9 / 10),
            "{name}: {found} of {failed} failures"
        );
    }
    let attempts = match driver["failed_attempts_by_kind"].as_object() {
        // A send that finds no route makes no attempt on a broker.
        Some(by_kind) => by_kind.values().map(number).sum::<u64>().max(thrown) + unconfirmed,
        None => number(&driver["retried"]) + failed,
    };
    assert_eq!([&errors["final_failures"], &errors["unconfirmed"]], [failed, unconfirmed], "{name}");
    // Here records piled up. The driver counts the retries of records, and the log has those of batches.
    let is_batched = name.ends_with("kafka-crash-under-min-isr-3.9.1");
    assert!(errors["attempts"] == attempts || is_batched && number(&errors["attempts"]) < attempts, "{name}: {errors}");
    if let Some(saved) = errors["saved_by_retry"].as_u64() {
        let all_were_tried_thrice = driver["retried"].is_null() && attempts == 3 * failed;
        assert!(saved <= if all_were_tried_thrice { 0 } else { attempts - failed }, "{name}: {saved} saved");
        assert!(saved > 0 || failed > 0 || attempts == 0, "{name}: none saved");
    }
}

#[test]
fn every_paste_gets_its_reading() {
    for folder in children("fixtures/pastes") {
        let (wanted, logs) = (read_json(folder.join("expected.json")), folder.join("logs").display().to_string());
        let (events, diagnosis) = (json(&["events", &logs]), json(&[&logs]));
        for (kind, figures) in wanted["events"].as_object().into_iter().flatten() {
            let of_kind: Vec<&Value> = list(&events).iter().filter(|event| event["kind"] == *kind).collect();
            assert_eq!(figures["count"], of_kind.len(), "{logs}: {kind}");
            if let Some(longest) = figures["max_ms"].as_f64() {
                let lengths = of_kind.iter().map(|event| event["duration_ms"].as_f64().unwrap());
                let found = lengths.fold(0.0, f64::max);
                assert!((found - longest).abs() < 0.001, "{logs}: the longest {kind} is {found} ms");
            }
        }
        for (error, count) in wanted["errors"].as_object().into_iter().flatten() {
            assert_eq!(&diagnosis["client_errors"]["by_error"][error], count, "{logs}: {error}");
        }
        let is_told = list(&diagnosis["notices"]).iter().any(|notice| notice["id"] == wanted["notice"]);
        assert!(wanted["notice"].is_null() || is_told, "{logs}: {}", diagnosis["notices"]);
        let found =
            |causes: &Value| findings(&diagnosis).any(|finding| optional_list(causes).contains(&finding["cause"]));
        assert!(
            (wanted["finds"].is_null() || found(&wanted["finds"])) && !found(&wanted["never"]),
            "{logs}: {}",
            diagnosis["summary"]
        );
    }
}

#[test]
fn every_cause_has_a_fixture_that_triggers_it_and_a_similar_one_that_does_not() {
    let (table, reference) =
        (fs::read_to_string(root().join("fixtures/causes.tsv")).unwrap(), text(&["explain", "--format", "markdown"]));
    let causes: Vec<&str> = reference
        .lines()
        .filter_map(|line| line.strip_prefix("### "))
        .filter(|name| *name == name.to_lowercase())
        .collect();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.iter().map(|row| row[0]).collect::<Vec<_>>(), causes);
    for row in rows {
        let finds = |fixture| causes_in(&format!("fixtures/{fixture}")).iter().any(|cause| cause == row[0]);
        assert_eq!((finds(row[1]), finds(row[2])), (true, false), "{}", row[0]);
    }
}

#[test]
fn evidence_is_on_the_line_that_it_names() {
    for name in ["rmq-slow-disk-5.3.3", "rmq-gc-pause-4.9.4", "kafka-lost-records-2.8.2"] {
        let logs = Logs::of(&files_of(name));
        let diagnosis = json(&[&logs.path()]);
        let evidence: Vec<&Value> = findings(&diagnosis).flat_map(|finding| list(&finding["evidence"])).collect();
        assert!(evidence.len() > 1);
        for item in evidence {
            let file = fs::read_to_string(item["file"].as_str().unwrap()).unwrap();
            let line = file.split('\n').nth(item["line"].as_u64().unwrap() as usize - 1).unwrap();
            assert!(line.contains(item["text"].as_str().unwrap().trim_end_matches('…')), "{item}");
        }
    }
}

#[test]
fn retries_that_ran_out_of_time_on_a_healthy_broker_are_the_faulty_ones() {
    for (name, culprit, attempts) in [("rmq-gc-pause-4.9.4", "mq-1", 616), ("rmq-slow-replica-4.7.1", "mq-3", 395)] {
        assert_eq!(recorded(name)["client_errors"]["by_host"], serde_json::json!({culprit: attempts}));
    }
}

#[test]
fn a_failure_that_a_proxy_and_its_client_both_log_is_one() {
    // The load driver counted 30 failed sends. The proxy logged 415 failures on their way.
    let errors = &recorded("rmq-messy-freeze-5.3.3")["client_errors"];
    assert_eq!((&errors["final_failures"], &errors["by_host"]), (&30.into(), &serde_json::json!({"mq-2": 418})));
}

#[test]
fn a_late_poll_that_librdkafka_and_its_application_both_log_is_one() {
    let events = json(&["events", &recording("kafka-messy-slow-consumer-3.6.2"), "--kind", "poll-timeout"]);
    assert_eq!(list(&events).len(), 5);
}

#[test]
fn lost_records_are_counted_and_the_setting_that_lost_them_named() {
    let diagnosis = recorded("kafka-lost-records-2.8.2");
    assert_eq!(diagnosis["data_loss"]["records"], 64);
    assert_eq!(diagnosis["weak_settings"][0]["change"], "acks=all");
    // The lab read the topic back and found 34 acknowledged records missing.
    assert_eq!(recorded("kafka-lost-records-2.4.1")["data_loss"]["records"], 34);
    // The followers noticed at 11:34:11.7; the expulsion must not date the crash a session earlier.
    assert!(host(&diagnosis, "kafka-2")["findings"][0]["start"].as_str().unwrap().starts_with("2026-12-25T11:34:11"));
}

#[test]
fn a_zookeeper_timeout_that_is_logged_twice_is_one_event() {
    assert_eq!(list(&json(&["events", &recording("kafka-gc-pause-2.2.1"), "--kind", "session-timeout"])).len(), 2);
    let timeout = "Client session timed out, have not heard from server in 6002ms for sessionid 0x1";
    let late = format!(
        "[2024-03-05 10:15:02,417] WARN {timeout} (org.apache.zookeeper.ClientCnxn)\n\
         [2024-03-05 10:15:31,020] INFO {timeout}, closing socket connection (org.apache.zookeeper.ClientCnxn)\n"
    );
    let logs = Logs::of(&files([("server.log", &late)]));
    assert_eq!(list(&json(&["events", &logs.path(), "--kind", "session-timeout"])).len(), 1);
}

#[test]
fn with_files_missing_the_answer_gets_weaker_but_not_wrong() {
    let files = files_of("rmq-freeze-4.7.1");
    let without_gc = diagnose(&only(&files, |name| !name.contains("_gc_")));
    assert_eq!(verdicts(&without_gc), ["mq-2 faulty undetermined"]);
    assert!(without_gc["missing"].to_string().contains("/dev/shm"));

    let without_clients = diagnose(&only(&files, |name| !name.starts_with("app-")));
    assert_eq!(
        (verdicts(&without_clients), &without_clients["client_errors"]),
        (vec!["mq-2 faulty freeze".into()], &Value::Null)
    );

    let clients_only = diagnose(&only(&files, |name| name.starts_with("app-")));
    assert_eq!(verdicts(&clients_only), ["broker-b warning undetermined", "broker-a unknown -"]);
}

#[test]
fn a_start_within_one_second_is_one_outage() {
    let screen = text(&[&recording("rmq-night-disk-full-and-crash-4.7.1")]);
    assert!(screen.contains("It was down for 26 s") && !screen.contains("ends suddenly"), "{screen}");
}

#[test]
fn a_slave_that_takes_no_sends_gets_no_errors() {
    let diagnosis = recorded("rmq-shift-slave-crash-and-packet-loss-4.9.7");
    assert_eq!(diagnosis["client_errors"]["by_host"], serde_json::json!({ "mq-3": 86 }));
}

#[test]
fn a_successor_is_named_and_a_later_stop_has_its_own_time() {
    let summary = |name| recorded(name)["summary"].as_str().unwrap().to_owned();
    assert!(summary("rmq-shift-dead-master-replaced-4.9.7").contains("mq-5 has replaced it since"));
    assert!(summary("rmq-shift-long-slow-disk-replaced-4.9.7").contains("was stopped on 2027-01-02 20:53"));
}

#[test]
fn a_process_that_the_kernel_killed_lost_no_unflushed_messages() {
    assert_ne!(recorded("rmq-shift-oom-kill-5.3.3")["data_loss"]["status"], "possible");
    assert_eq!(recorded("rmq-shift-master-down-5.3.3")["data_loss"]["status"], "possible");
}
