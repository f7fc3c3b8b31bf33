//! A problem is told once, with all that it cost and whether it is over; and a scheduled check can rely on it.

use serde_json::json as value;

use crate::support::*;

const RECURRING: &str = "fixtures/recurring.tar.xz";

#[test]
fn a_fault_that_keeps_coming_is_one_problem_with_its_totals() {
    let diagnosis = json(&[RECURRING]);
    let [problem] = list(&diagnosis["problems"]) else { panic!("{}", diagnosis["problems"]) };
    let told = ["subject", "cause", "status", "client_errors", "final_failures"].map(|key| &problem[key]);
    assert_eq!(value!(told), value!(["mq-2", "slow-disk", "recurring", 46, 46]));
    assert_eq!(
        (list(&problem["incidents"]).len(), &host(&diagnosis, "mq-2")["figures"]["slow_flushes"]),
        (23, &value!(23))
    );

    let report = text(&["report", RECURRING]);
    assert_has(
        &report,
        &["This happened 23 times", "23 flushes took", "It did not help: errors per day went from 12 to 13"],
    );
    assert_eq!(report.matches("## Cause").count(), 1);
}

#[test]
fn the_end_of_until_is_not_called_the_end_of_the_logs() {
    let printed = prose(&[SLOW_DISK, "--until", "2026-12-25 19:30:30"]);
    assert_has(&printed, &["the end of the chosen period"]);
    assert_eq!(json(&[SLOW_DISK, "--until", "2026-12-25 19:30:30"])["problems"][0]["status"], "ongoing");
}

#[test]
fn no_command_is_aimed_at_a_machine_that_was_replaced() {
    let recorded = files_of("rmq-slow-disk-5.3.3");
    let healthy_later =
        only(&files_of("rmq-healthy-5.3.3"), |name| name.starts_with("mq-1/")).into_iter().map(|(name, bytes)| {
            (name.replace("mq-1/", "mq-9/"), all_moved(&String::from_utf8_lossy(&bytes), 86_400).into_bytes())
        });
    let diagnosis = diagnose(&recorded.into_iter().chain(healthy_later).collect());
    assert_eq!(
        (&diagnosis["problems"][0]["status"], &host(&diagnosis, "mq-9")["verdict"]),
        (&value!("replaced"), &value!("healthy"))
    );
    assert_eq!(host(&diagnosis, "mq-1")["findings"][0]["actions"], value!([]));
}

#[test]
fn a_loss_opens_the_report_and_has_its_action() {
    let report = text(&["report", &recording("kafka-lost-records-2.8.2")]);
    assert!(
        report.split("\n\n").nth(1).unwrap().starts_with("64 acknowledged records of orders were lost"),
        "{report}"
    );
    assert_has(&report, &["the consumers in shipping", "resend what is missing"]);
}

fn check(path: &str, more: &[&str]) -> (Option<i32>, String) {
    let output = run(&[&[path, "--quiet"], more].concat());
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_check_on_a_broker_fails_on_its_own_log_and_is_silent_when_it_passes() {
    let (status, printed) = check("fixtures/slow-disk/mq-2", &["--fail-on", "faulty"]);
    assert_eq!((status, printed.lines().count()), (Some(1), 1));
    assert!(printed.starts_with("mq-2 (broker-b) has a slow disk"), "{printed}");
    assert_eq!(check("fixtures/slow-disk/mq-1", &["--fail-on", "unknown"]), (Some(0), String::new()));
}

#[test]
fn a_broker_that_is_silent_up_to_now_or_cannot_be_read_is_unknown() {
    let healthy = only(&files_of("rmq-healthy-5.3.3"), |name| name.starts_with("mq-1/"));
    let a_year_ago = healthy
        .iter()
        .map(|(name, bytes)| (name.clone(), all_moved(&String::from_utf8_lossy(bytes), -365 * 86_400).into_bytes()));
    let silent = Logs::of(&a_year_ago.collect());
    assert_eq!(check(&silent.path(), &["--since", "1h", "--fail-on", "unknown"]).0, Some(1));
    assert_has(&prose(&[&silent.path(), "--since", "1h"]), &["mq-1 has been silent since 2025-12-25"]);

    let cut_off = ("mq-2.tgz".to_owned(), gzip(b"not all of an archive")[..12].to_vec());
    assert_eq!(verdicts(&diagnose(&healthy.into_iter().chain([cut_off]).collect())), ["mq-2 unknown -"]);
}

#[test]
fn a_report_takes_two_probe_results_beside_its_logs() {
    let probes =
        children("fixtures/probe").into_iter().filter(|path| path.extension().is_some_and(|ending| ending == "json"));
    let probes = Vec::from_iter(probes.map(|path| path.display().to_string()));
    let verdict = text(&["diff", &probes[0], &probes[1], "--format", "markdown"]);
    assert_has(
        &text(&["report", SLOW_DISK, &probes[0], &probes[1]]),
        &["## Disk test", verdict.lines().next().unwrap()],
    );
    assert_has(&refusal(&["report", SLOW_DISK, &probes[0]]), &["Give two"]);
}
