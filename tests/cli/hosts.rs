//! What the host itself recorded gives a finding its reason, and convicts nobody.

use serde_json::Value;

use crate::support::*;

const CRASH: &str = "kafka-lost-records-2.8.2";
const KILL: &str = "Out of memory: Killed process 812 (java) total-vm:9kB, anon-rss:2097152kB, file-rss:0kB";

fn main_finding(diagnosis: &Value, name: &str) -> Value {
    host(diagnosis, name)["findings"][0].clone()
}

fn says(finding: &Value, key: &str, words: &str) -> bool {
    finding[key].to_string().contains(words)
}

fn with(recording: &str, name: &str, text: &str) -> Value {
    let mut files = files_of(recording);
    files.insert(name.into(), text.into());
    diagnose(&files)
}

#[test]
fn the_kernel_names_the_killer() {
    let finding = main_finding(&recorded("rmq-oom-kill-5.3.3"), "mq-1");
    let reason = "At 17:00:00, the kernel killed a JVM at the memory limit of rocketmq.service (829 MiB).";
    assert!(says(&finding, "summary", reason) && says(&finding, "evidence", "dmesg-T.txt"), "{finding}");
    assert!(says(&finding, "advice", "Raise its memory limit") && !says(&finding, "advice", "journalctl"));
    assert_eq!(finding["confidence"], "high");
}

#[test]
fn a_kill_as_the_logs_end_is_a_crash_and_a_later_one_is_not() {
    let alone = only(&files_of("rmq-oom-kill-5.3.3"), |name| name.starts_with("mq-1/") && !name.ends_with(".out"));
    let finding = main_finding(&diagnose(&alone), "mq-1");
    assert_eq!([&finding["cause"], &finding["confidence"]], ["crash", "high"]);

    let later = map_lines(&alone, |_, line| line.replace("[Sat Dec 26 17:00:00", "[Sat Dec 26 17:00:10"));
    assert!(list(&host(&diagnose(&later), "mq-1")["findings"]).is_empty());
}

#[test]
fn a_kill_leaves_no_room_for_a_clean_shutdown() {
    let mut files = files_of("kafka-shift-broker-down-2.8.2");
    let alive = "[2027-01-02 20:54:00,000] INFO [Controller id=1] Processing automatic preferred replica leader election \
                 (kafka.controller.KafkaController)\n";
    files.insert("kafka-1/controller.log".into(), alive.into());
    assert!(says(&main_finding(&diagnose(&files), "kafka-1"), "summary", "clean shutdown is possible"));
    files.insert("kafka-1/dmesg".into(), format!("Jan  2 20:55:17 kafka-1 kernel: {KILL}\n").into());
    let finding = main_finding(&diagnose(&files), "kafka-1");
    assert!(says(&finding, "summary", "ran out of memory") && !says(&finding, "summary", "clean shutdown"));
}

#[test]
fn a_kill_at_another_time_or_at_none_proves_nothing() {
    let finding = |prefix: &str| main_finding(&with(CRASH, "kafka-2/dmesg", &format!("{prefix} {KILL}\n")), "kafka-2");
    assert!(says(&finding("Dec 25 11:34:08 kafka-2 kernel:"), "summary", "At 11:34:08, the host ran out of memory"));
    for (prefix, doubt) in [("[Fri Dec 25 11:40:00 2026]", "but not at that time"), ("[ 2148.226453]", "gives no date")]
    {
        assert!(says(&finding(prefix), "summary", doubt) && says(&finding(prefix), "advice", "Find what ended it"));
    }
    assert!(!says(&finding("[Thu Dec 24 11:34:08 2026]"), "summary", "kernel"));
}

#[test]
fn a_description_finds_its_pod_from_anywhere() {
    let pod = |name: &str| {
        format!(
            "Name:         {name}\nContainers:\n  kafka:\n    Last State:     Terminated\n      Reason:       OOMKilled\n      \
             Finished:     Fri, 25 Dec 2026 19:34:09 +0800\n"
        )
    };
    let reason = |text: &str| main_finding(&with(CRASH, "pods.txt", text), "kafka-2")["summary"].to_string();
    assert!(
        reason(&(pod("kafka-1") + &pod("kafka-2"))).contains("At 11:34:09, the kernel killed kafka for lack of memory")
    );
    assert!(!reason(&pod("kafka-1")).contains("kernel"));
}

#[test]
fn nothing_of_the_hosts_convicts_a_healthy_broker() {
    let syslog = format!(
        "2026-12-25T11:45:10.2+00:00 kafka-1 kafka_exporter[611]: kafka: accept4: Too many open files\n\
         2026-12-25T11:45:11.2+00:00 kafka-1 java[9]: java.lang.OutOfMemoryError: Java heap space\n\
         2026-12-25T11:45:12.2+00:00 kafka-1 kernel: {KILL}\n\
         2026-12-25T11:45:13.2+00:00 kafka-1 kernel: I/O error, dev sdb, sector 2048 op 0x1:(WRITE)\n"
    );
    assert_eq!(verdicts(&with("kafka-healthy-2.8.2", "kafka-1/messages", &syslog)), [""; 0]);
}

#[test]
fn two_snapshots_show_the_throttling() {
    let finding = main_finding(&recorded("rmq-cpu-quota-4.9.7"), "mq-1");
    assert!(says(&finding, "summary", "throttled it in 799 of 800 periods between two snapshots"));
    let one = only(&files_of("rmq-cpu-quota-4.9.7"), |name| !name.ends_with("before"));
    let finding = main_finding(&diagnose(&one), "mq-1");
    assert!(says(&finding, "summary", "cannot show when") && says(&finding, "advice", "Check the host"));
}

#[test]
fn a_neighbour_is_told_from_slow_storage() {
    let neighbour = main_finding(&recorded("rmq-noisy-neighbour-4.9.7"), "mq-1");
    assert!(
        says(&neighbour, "summary", "saturated by 19 MiB of writes a second") && !says(&neighbour, "advice", "eplace")
    );
    let shared = main_finding(&recorded("rmq-shared-storage-5.3.3"), "mq-1");
    assert!(says(&shared, "summary", "samples agree") && !says(&shared, "summary", "Something else"));
    assert!(text(&["report", &recording("rmq-noisy-neighbour-4.9.7"), "--format", "html"]).contains(">Disk wait<"));
}

#[test]
fn a_slow_device_leaves_no_room_for_a_slow_link() {
    const SLOW_DISK: &str = "kafka-slow-disk-2.2.1";
    assert!(says(&main_finding(&recorded(SLOW_DISK), "kafka-2"), "summary", "a slow link"));
    let sample = |second: u32| {
        let time = format!("11:{}:{:02}", 57 + second / 60, second % 60);
        format!("12/25/26 {time}\nDevice w/s wkB/s w_await %util\nsdb 1.00 4.00 900.00 99.00\n\n")
    };
    let samples: String = (30..130).map(sample).collect();
    let iostat = format!("Linux 7.3.0 (kafka-2) \t12/25/26 \t_x86_64_\t(2 CPU)\n\n{samples}");
    let finding = main_finding(&with(SLOW_DISK, "kafka-2/iostat.txt", &iostat), "kafka-2");
    assert!(says(&finding, "summary", "samples agree"), "{finding}");
    assert!(!says(&finding, "summary", "a slow link"), "{finding}");
}

#[test]
fn quiet_devices_cast_doubt_on_a_slow_disk() {
    let mut files = only(&files_of("rmq-noisy-neighbour-4.9.7"), |name| !name.ends_with("sar.txt"));
    let quiet = only(&files, |name| name.ends_with("mq-2/iostat.txt")).into_values().next().unwrap();
    files.iter_mut().find(|(name, _)| name.ends_with("mq-1/iostat.txt")).unwrap().1.clone_from(&quiet);
    let finding = main_finding(&diagnose(&files), "mq-1");
    assert!(
        says(&finding, "summary", "But no device in the host's samples") && finding["confidence"] == "medium",
        "{finding}"
    );
}

#[test]
fn the_kernel_names_the_device_that_failed() {
    let finding = main_finding(&recorded("rmq-io-errors-4.9.7"), "mq-1");
    assert!(says(&finding, "summary", "I/O errors on loop5"));
}
