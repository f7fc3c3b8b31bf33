//! A report goes into a ticket as it is.

use crate::support::*;

#[test]
fn it_opens_with_what_happened_to_whom_for_how_long_and_whether_it_is_over() {
    let report = text(&["report", &recording("kafka-crash-4.1.0")]);
    let opening = report.split("\n|").next().unwrap();
    for words in
        ["kafka-2 (broker 2) crashed", "running again", "Length: at least 44 s", "It affected app-1", "Kafka 4.1.0 on"]
    {
        assert!(opening.contains(words), "{words} in {opening}");
    }
}

#[test]
fn it_has_no_row_to_skip_and_one_value_for_the_longest_collection() {
    let report = text(&["report", SLOW_DISK]);
    assert!(!report.contains("too little data") && !report.contains("| none |\n"), "{report}");
    assert!(report.contains("| 42 ms |") && report.contains("GC pause was 42 ms") && !report.contains("| 57 |"));
}

#[test]
fn a_first_minute_that_was_cut_short_is_no_lower_load() {
    assert!(prose(&[SLOW_DISK]).contains("at most 54 puts/s, against 53 before"));
}

#[test]
fn the_headline_and_the_detail_are_about_one_host_and_no_row_denies_a_finding() {
    let screen = prose(&["fixtures/reports/two-equal-findings"]);
    assert!(screen.starts_with("mq-2 ") && screen.contains("mq-2: slow disk, high confidence Why"), "{screen}");
    assert!(screen.contains("mq-1 broker-1 warning - - - -"), "{screen}");
}

#[test]
fn a_pause_that_is_split_over_lines_is_cited_by_a_whole_one() {
    let diagnosis = diagnose_fixture("reports/split-gc-record");
    let cited = findings(&diagnosis).next().unwrap()["evidence"][0]["text"].as_str().unwrap();
    assert!(cited.starts_with("[Times: user=") && cited.ends_with("secs]"), "{cited}");
}

#[test]
fn an_empty_log_is_not_asked_for() {
    let screen = prose(&["fixtures/reports/empty-stats-log"]);
    assert!(screen.contains("The stats.log of mq-1 is empty") && !screen.contains("No stats.log"), "{screen}");
}

#[test]
fn its_length_and_its_charts_follow_the_incidents_and_not_the_hosts() {
    let recorded = files_of("rmq-slow-disk-4.5.2");
    let mut files = only(&recorded, |name| name.starts_with("mq-2"));
    let error = "2026-12-25 19:28:49.000 ERROR shop - send failed: MQBrokerException: CODE: 2  DESC: \
                 [REJECTREQUEST]system busy, start flow control for a while BROKER: 192.0.2.12:10921\n";
    files.extend((1..=60).map(|app| (format!("app-{app}/app.log"), error.into())));
    for peer in 3..=8 {
        let logs = only(&recorded, |name| {
            name.starts_with("mq-1") && (name.ends_with("/store.log") || name.ends_with("/broker.log"))
        });
        let own = |_: &str, line: &str| {
            line.replace("broker-a", &format!("broker-{peer}")).replace("2.11", &format!("2.3{peer}"))
        };
        files.extend(
            map_lines(&logs, own).into_iter().map(|(name, bytes)| (name.replace("mq-1", &format!("mq-{peer}")), bytes)),
        );
    }
    let logs = Logs::of(&files);
    let report = text(&["report", &logs.path()]);
    assert!(report.contains("and 56 more | 60 send errors") && report.lines().count() < 110, "{report}");
    let page = text(&["report", &logs.path(), "--format", "html"]);
    assert_eq!(page.matches("role=\"img\"").count(), 2);
    assert!(page.contains("more (highest)"));
}

#[test]
fn on_a_page_evidence_opens_to_the_known_lines_around_it() {
    let page = text(&["report", SLOW_DISK, "--format", "html"]);
    let first = page.split("<details>").nth(1).unwrap().split("</details>").next().unwrap();
    let (cited, around) = first.split_once("</summary>").unwrap();
    assert!(cited.contains("store.log:32<") && around.contains("store.log:30<") && around.contains("store.log:32<"));
}
