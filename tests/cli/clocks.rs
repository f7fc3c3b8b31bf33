//! Every event lands on one time axis, and the output says how.

use serde_json::Value;

use crate::support::*;

fn with_client_clock_moved(seconds: i64) -> Value {
    let files = files_of("rmq-slow-disk-4.5.2");
    diagnose(&map_lines(&files, |name, line| if name.starts_with("app-") { moved(line, seconds) } else { line.into() }))
}

fn end_of_only_event(files: &Files, flags: &[&str]) -> Value {
    json(&[&["events", &Logs::of(files).path(), "--kind", "isr-shrink"], flags].concat())[0].clone()
}

const SHRINK: &str =
    "[2024-10-27 02:05:00,000] INFO [Partition a-0 broker=1] Shrinking ISR from 1,2 to 1 (kafka.cluster.Partition)\n";

#[test]
fn a_client_in_a_half_hour_zone_is_aligned() {
    let diagnosis = with_client_clock_moved(-9000);
    assert!(diagnosis["clocks"][0].as_str().unwrap().starts_with("The log times of app-1 are in UTC+05:30"));
    assert_eq!(diagnosis["client_errors"]["attempts"], 1073);
    assert_eq!(diagnosis["client_errors"], json(&[SLOW_DISK])["client_errors"]);
}

#[test]
fn skew_is_corrected_and_reported_and_then_proves_nothing() {
    let diagnosis = with_client_clock_moved(41);
    assert!(
        diagnosis["clocks"].to_string().contains("app-1's clock seems about 40 s ahead"),
        "{}",
        diagnosis["clocks"]
    );
    assert!(number(&diagnosis["client_errors"]["explained"]) > 1000);
    assert_eq!(host(&diagnosis, "mq-2")["findings"][0]["correlation"]["p"], Value::Null);
    assert_eq!(verdicts(&diagnosis), ["mq-2 faulty slow-disk"]);
}

#[test]
fn an_unknown_zone_gives_no_instant_until_tz_does() {
    let files = files([("kafka-1/server.log", SHRINK)]);
    let unplaced = end_of_only_event(&files, &[]);
    assert_eq!((&unplaced["end"], &unplaced["local_time"]), (&Value::Null, &"2024-10-27 02:05:00.000".into()));
    assert_eq!(end_of_only_event(&files, &["--tz", "Asia/Tokyo"])["end"], "2024-10-27T02:05:00.000+09:00");
    assert_eq!(
        end_of_only_event(&files, &["--tz", "kafka-1=-03:00", "--display-tz", "UTC"])["end"],
        "2024-10-27T05:05:00.000+00:00"
    );
}

#[test]
fn a_file_can_cross_the_end_of_summer_time() {
    let log = format!(
        "[2024-10-27 02:55:00,000] INFO [Partition a-0 broker=1] ISR updated to 1,2 and more (kafka.cluster.Partition)\n{SHRINK}"
    );
    assert_eq!(
        end_of_only_event(&files([("server.log", &log)]), &["--tz", "Europe/Berlin"])["end"],
        "2024-10-27T02:05:00.000+01:00"
    );
}

#[test]
fn an_uptime_log_is_dated_by_its_name() {
    let logs = Logs::of(&files([(
        "rmq_srv_gc_7_2024-03-12_14-00-00.log",
        "[61.500s][gc] GC(7) Pause Young (Normal) 9M->8M(10M) 12.000ms\n",
    )]));
    assert_eq!(json(&["events", &logs.path(), "--tz", "+08:00"])[0]["end"], "2024-03-12T14:01:01.500+08:00");
}

#[test]
fn since_and_until_keep_identity_and_settings() {
    let before = json(&[SLOW_DISK, "--until", "2026-12-25 19:28:40"]);
    assert_eq!(verdicts(&before), [""; 0]);
    let after = json(&[SLOW_DISK, "--since", "2026-12-25T11:31Z"]);
    assert_eq!(host(&after, "mq-2")["processes"][0]["name"], "broker-b");
    assert!(host(&after, "mq-2")["findings"][0]["advice"].to_string().contains("/srv/rocketmq/store"));
    assert!(refusal(&[SLOW_DISK, "--since", "2027-01-01"]).contains("The logs cover 2026-12-25"));
}

#[test]
fn output_is_the_same_in_any_zone_locale_and_thread_count() {
    let there = command(&[SLOW_DISK, "--threads", "1"])
        .env("TZ", "Asia/Kolkata")
        .env("LC_ALL", "de_DE.UTF-8")
        .output()
        .unwrap();
    assert_eq!(String::from_utf8(there.stdout).unwrap(), text(&[SLOW_DISK]));
}

#[test]
fn a_stray_stamp_with_an_offset_moves_no_file() {
    let logs = files_of("rmq-slow-disk-4.5.2");
    let mut with_strays = logs.clone();
    let application = with_strays.get_mut("app-1/app.log").unwrap();
    *application =
        [b"2026-12-25T11:26:40Z entrypoint: starting\n", &application[..], b"{\"at\":\"2026-12-25T11:32:05Z\"}"]
            .concat();
    assert_eq!(diagnose(&with_strays)["client_errors"], diagnose(&logs)["client_errors"]);
}

#[test]
fn an_epoch_beats_the_offset_that_a_gc_log_prints_for_the_same_start() {
    let server = "[2024-03-11 22:00:05,000] INFO Kafka startTimeMs: 1710216005000 (org.apache.kafka.common.utils.AppInfoParser)\n\
        [2024-03-11 22:00:05,100] INFO [KafkaServer id=0] started (kafka.server.KafkaServer)\n";
    let gc = "2024-03-11T22:00:03.000+0700: 3.000: [GC pause (G1 Evacuation Pause) (young), 0.0100000 secs]\n";
    let diagnosis = diagnose(&files([("kafka-0/server.log", server), ("kafka-0/kafkaServer-gc.log", gc)]));
    assert_eq!(diagnosis["time_zone"], "UTC-06:00");
    assert_eq!(diagnosis["files"][0]["first"], "2024-03-11T22:00:03.000-06:00");
}

#[test]
fn a_clock_that_is_minutes_off_is_corrected_if_several_bursts_prove_it() {
    assert_has(&with_client_clock_moved(200)["clocks"].to_string(), &["3.3 min ahead"]);
}

#[test]
fn a_named_zone_that_agrees_with_an_epoch_knows_the_change_that_follows() {
    let start = "[2024-10-26 20:00:00,000] INFO Kafka startTimeMs: 1729965600000 (org.apache.kafka.common.utils.AppInfoParser)\n";
    let log = files([("kafka-1/server.log", &format!("{start}{}", SHRINK.replace("02:05", "10:00")))]);
    assert_eq!(end_of_only_event(&log, &["--tz", "Europe/Berlin"])["end"], "2024-10-27T10:00:00.000+01:00");
}

#[test]
fn the_epochs_of_librdkafka_give_the_zone_of_its_application() {
    let diagnosis = diagnose(&only(&files_of("kafka-messy-slow-consumer-3.6.2"), |name| name.starts_with("app-2/")));
    assert_eq!((&diagnosis["files"][0]["clock_source"], list(&diagnosis["incidents"]).len()), (&"epoch".into(), 1));
}

#[test]
fn times_from_a_clock_of_unknown_zone_are_given_no_zone_and_held_against_no_other_log() {
    let diagnosis = diagnose(&only(&files_of("rmq-crash-4.7.1"), |name| {
        name.starts_with("app-") || name.ends_with("mq-2/rocketmqlogs/watermark.log")
    }));
    assert_has(diagnosis["summary"].as_str().unwrap(), &["the logs' own local time"]);
    assert!(!diagnosis["missing"].to_string().contains("does not cover"), "{}", diagnosis["missing"]);
}

#[test]
fn output_without_dates_does_not_make_a_brokers_zone_unknown() {
    let diagnosis = diagnose(&only(&files_of("rmq-port-in-use-4.9.7"), |name| !name.contains("_gc")));
    assert_has(diagnosis["problems"][0]["first"].as_str().unwrap(), &["+08:00"]);
}
