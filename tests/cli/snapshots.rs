//! What is printed. A change here is a change of behaviour: read it before accepting it with `UPDATE_EXPECTED=1`.

use crate::support::*;

fn assert_prints(name: &str, command: &[&str]) {
    assert_file_holds(&format!("tests/cli/printed/{name}.txt"), &text(command));
}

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
        assert_file_holds(&format!("tests/cli/printed/{name}.txt"), &printed);
    }
    assert_prints("gc-log-alone", &["fixtures/gc/jdk8-parallel-uptime.log"]);
}

#[test]
fn reports() {
    assert_prints("kafka-report", &["report", &recording("kafka-restart-no-retries-2.2.1")]);
    assert_prints("all-clear-report", &["report", &recording("kafka-healthy-2.8.2")]);
}

#[test]
fn other_commands() {
    assert_prints("diff", &["diff", "fixtures/slow-disk/mq-1", "fixtures/slow-disk/mq-2"]);
    assert_prints("timeline", &["timeline", SLOW_DISK]);
    assert_prints("fanout", &["fanout", "fixtures/fanout", "--what-if-partitions", "1"]);
}
