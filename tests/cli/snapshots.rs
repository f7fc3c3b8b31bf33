//! What is printed. A change here is a change of behaviour: read it before accepting it with `INSTA_UPDATE=always`.

use insta::assert_snapshot;

use crate::support::*;

#[test]
fn diagnoses() {
    for name in [
        "rmq-gc-pause-4.9.4",
        "rmq-freeze-5.3.3",
        "rmq-overload-4.5.2",
        "rmq-healthy-5.3.3",
        "rmq-slow-replica-4.7.1",
        "kafka-network-partition-2.8.2",
    ] {
        let printed = text(&[&recording(name)]);
        assert!(printed.lines().all(|line| line.chars().count() <= 80), "{printed}");
        assert_snapshot!(name, printed);
    }
}

#[test]
fn gc_log_alone() {
    assert_snapshot!(text(&["fixtures/gc/jdk8-parallel-uptime.log"]));
}

#[test]
fn diff() {
    assert_snapshot!(text(&["diff", "fixtures/slow-disk/mq-1", "fixtures/slow-disk/mq-2"]));
}

#[test]
fn timeline() {
    assert_snapshot!(text(&["timeline", SLOW_DISK]));
}

#[test]
fn kafka_report() {
    assert_snapshot!(text(&["report", &recording("kafka-restart-no-retries-2.2.1")]));
}

#[test]
fn all_clear_report() {
    assert_snapshot!(text(&["report", &recording("kafka-healthy-2.8.2")]));
}

#[test]
fn fanout() {
    assert_snapshot!(text(&["fanout", "fixtures/fanout", "--what-if-partitions", "1"]));
}
