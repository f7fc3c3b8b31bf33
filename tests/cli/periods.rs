//! A chosen period, and the periods that an answer states.

use crate::support::*;

#[test]
fn a_broker_that_died_before_the_period_is_still_down() {
    let arguments = [&recording("rmq-shift-master-down-5.3.3"), "--since", "2027-01-02 20:42:30"];
    let diagnosis = json(&arguments);
    assert_eq!(verdicts(&diagnosis), ["mq-3 faulty crash"]);
    let summary = diagnosis["summary"].as_str().unwrap();
    assert!(summary.contains("20:42:11") && !summary.contains("No client logged"), "{summary}");
}

#[test]
fn an_outage_that_was_over_before_the_period_is_left_out() {
    let diagnosis = json(&[&recording("rmq-crash-5.1.4"), "--since", "2026-12-25 19:52:25"]);
    assert!(findings(&diagnosis).all(|finding| finding["cause"] != "crash"), "{}", diagnosis["summary"]);
}

#[test]
fn logs_that_end_long_before_the_period_keep_their_hosts() {
    let diagnosis = json(&["fixtures/recurring.tar.xz", "--since", "1h"]);
    assert_eq!(verdicts(&diagnosis), ["app-1 unknown -", "mq-1 unknown -", "mq-2 unknown -"]);
    assert!(!diagnosis["missing"].to_string().contains("no line"), "{}", diagnosis["missing"]);
}

#[test]
fn the_statistics_of_a_period_are_those_of_its_own_minutes() {
    let stats = json(&["stats", &recording("rmq-disk-full-4.9.4"), "--since", "19:43", "--until", "19:44"]);
    assert_eq!(Vec::from_iter(list(&stats["rows"]).iter().map(|row| number(&row["messages"]))), [5562, 345]);
}

#[test]
fn an_all_clear_does_not_reach_back_to_the_start_of_a_gc_log() {
    let minutes = (0..60).map(|minute| format!("2026-03-09 10:{minute:02}:50 {QUIET_MINUTE}\n"));
    let pause = |day| {
        format!(
            "[2026-03-{day}T10:59:00.000+0800][gc] GC(1) Pause Young (Normal) (G1 Evacuation Pause) 9M->1M(80M) 9.000ms\n"
        )
    };
    let logs = files([
        ("mq-1/store.log", &String::from_iter(minutes)),
        ("mq-1/rmq_srv_gc.log", &(pause("02") + &pause("09"))),
    ]);
    assert_has(diagnose(&logs)["summary"].as_str().unwrap(), &["on 2026-03-09, 10:00:50 to 10:59:50"]);
}

#[test]
fn the_stop_that_retires_a_broker_is_no_part_of_its_fault() {
    let diagnosis = recorded("rmq-shift-long-slow-disk-replaced-4.9.7");
    let errors =
        Vec::from_iter(list(&diagnosis["incidents"]).iter().map(|incident| number(&incident["client_errors"])));
    assert_eq!(errors, [146, 116, 0]);
    assert_has(diagnosis["summary"].as_str().unwrap(), &["twice between 2027-01-02 20:25 and 2027-01-02 20:50"]);
    assert_has(
        &text(&["report", &recording("rmq-shift-long-slow-disk-replaced-4.9.7")]),
        &["262 send errors over 9.4 min"],
    );
}

/// The first problem of a recording in a period that is given in UTC.
fn problem_in(name: &str, period: &[&str]) -> String {
    let diagnosis = json(&[&[&recording(name), "--display-tz", "UTC"], period].concat());
    let problem = &diagnosis["problems"][0];
    ["subject", "cause", "status"].map(|key| problem[key].as_str().unwrap_or("-")).join(" ")
}

#[test]
fn what_began_before_the_period_keeps_its_subject_and_its_cause() {
    assert_eq!(problem_in("rmq-stopped-consumer-5.2.0", &["--since", "05:31:30"]), "billing stopped-consumer ongoing");
    assert_eq!(problem_in("rmq-night-sync-slave-down-5.3.3", &["--since", "13:05:24"]), "mq-2 crash ongoing");
    assert_eq!(problem_in("kafka-shift-disk-full-3.9.1", &["--since", "12:48:50"]), "kafka-2 disk-full over");
}

#[test]
fn a_period_that_ends_inside_a_crash_is_a_crash_that_goes_on() {
    for period in [&["--until", "12:18:50"][..], &["--since", "12:18:36", "--until", "12:18:47"]] {
        assert_eq!(problem_in("kafka-crash-4.1.0", period), "kafka-2 crash ongoing", "{period:?}");
    }
}

#[test]
fn an_error_without_a_date_is_not_put_into_every_period() {
    assert_eq!(problem_in("rmq-heap-oom-4.9.7", &["--since", "09:22:05"]), "- - -");
}

#[test]
fn a_period_that_begins_inside_an_incident_is_extended_to_its_beginning() {
    for (name, period, problem) in [
        ("kafka-freeze-2.8.2", &["--since", "11:37:52", "--until", "11:38:20"][..], "kafka-1 freeze"),
        ("kafka-network-partition-2.8.2", &["--since", "11:49:52", "--until", "11:50:15"], "kafka-1 network-partition"),
        ("rmq-network-partition-4.9.7", &["--since", "16:52:13"], "mq-2 network-partition"),
        ("rmq-port-in-use-4.9.7", &["--since", "09:37:23"], "mq-2 failed-start"),
        ("kafka-messy-io-errors-3.6.2", &["--since", "06:57:24"], "kafka-1 storage-failure"),
    ] {
        assert_has(&problem_in(name, period), &[problem]);
    }
    let arguments =
        [&recording("kafka-freeze-2.8.2"), "--display-tz", "UTC", "--since", "11:37:52", "--until", "11:38:20"];
    assert_has(&prose(&arguments), &["extended back from 11:37:52 to 11:36:32"]);
    assert!(host(&json(&arguments), "kafka-1")["figures"].get("longest_freeze_ms").unwrap().is_null());
}

#[test]
fn a_period_after_an_incident_stays_as_it_was_asked() {
    assert_eq!(problem_in("kafka-freeze-2.8.2", &["--since", "11:38:45"]), "- - -");
}

#[test]
fn a_first_start_that_the_period_cuts_is_no_crash() {
    assert_has(&problem_in("kafka-gc-pause-weak-3.3.2", &["--since", "16:39:40"]), &["kafka-2 gc-pause"]);
}

#[test]
fn a_broker_that_gives_its_address_only_after_the_period_is_not_there_twice() {
    let name = "rmq-night-disk-full-and-crash-4.7.1";
    let cut = json(&[&recording(name), "--display-tz", "UTC", "--since", "13:01:20", "--until", "13:01:56"]);
    assert_eq!(list(&cut["hosts"]).len(), list(&recorded(name)["hosts"]).len());
}

#[test]
fn a_notice_without_a_date_is_not_put_into_every_period() {
    let notices = |period: &[&str]| {
        json(&[&[&recording("rmq-port-in-use-4.9.7"), "--display-tz", "UTC"], period].concat())["notices"].to_string()
    };
    assert!(notices(&[]).contains("address-in-use") && !notices(&["--until", "09:35:00"]).contains("address-in-use"));
}

#[test]
fn the_timeline_of_a_period_has_nothing_that_was_over_before_it() {
    let arguments = ["timeline", &recording("rmq-crash-5.1.4"), "--display-tz", "UTC", "--since", "11:52:20"];
    assert_eq!(json(&arguments), serde_json::json!([]));
}
