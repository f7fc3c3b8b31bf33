//! `diff` says no more than the logs of both sides show.

use serde_json::{Value, json};

use crate::support::*;

fn split(name: &str, host: &str, at: &str) -> Value {
    let logs = Logs::of(&files_of(name));
    json(&["diff", &logs.join(host), "--split", at])
}

#[test]
fn a_disk_that_is_still_full_is_not_fixed() {
    assert_eq!(split("rmq-shift-disk-full-4.9.7", "mq-1", "20:28:30")["fix"]["status"], "not-fixed");
}

#[test]
fn a_remedy_is_no_new_fault_and_its_line_gives_the_old_value() {
    let comparison = split("rmq-shift-long-slow-disk-replaced-4.9.7", "mq-2", "20:53:08");
    assert!(!comparison["summary"].to_string().contains("new fault"), "{}", comparison["summary"]);
    assert_eq!(comparison["config"], json!([{"key": "brokerPermission", "a": "6", "b": "4"}]));
}

#[test]
fn an_outage_across_the_split_counts_once() {
    let comparison = split("rmq-crash-5.1.4", "mq-2", "19:51:31");
    let stops = list(&comparison["metrics"]).iter().find(|metric| metric["name"] == "restarts").unwrap();
    assert_eq!((stops["a"].as_f64().map(f64::round), &stops["b"]), (Some(20.0), &json!(0.0)));
}

#[test]
fn a_log_that_only_one_side_has_makes_the_sides_neither_alike_nor_different() {
    let logs = Logs::of(&files_of("rmq-slow-disk-4.5.2"));
    let comparison = json(&["diff", &logs.join("mq-1"), &logs.join("mq-2/rocketmqlogs/broker.log")]);
    assert_has(comparison["summary"].as_str().unwrap(), &["needs the store.log of both"]);
    assert!(!comparison["warnings"].to_string().contains("commitlog files"), "{}", comparison["warnings"]);
}

#[test]
fn a_log_that_covers_little_of_the_period_says_so() {
    let logs = Logs::of(&files_of("rmq-shift-master-down-5.3.3"));
    let comparison = json(&["diff", &logs.join("mq-3"), &logs.join("mq-4")]);
    assert_has(&comparison["notes"].to_string(), &["from the GC log are for only 15.9 s"]);
}
