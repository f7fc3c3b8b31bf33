//! One figure, one value: what a report says is held against the events, and against itself.

use rayon::prelude::*;
use regex::Regex;
use serde_json::Value;

use crate::support::*;

/// As a report writes it.
const LENGTH: &str = r"([\d.]+ (?:ms|s|min))";

#[test]
fn the_figures_of_every_report_agree_with_its_events_and_with_each_other() {
    let folders: Vec<_> = RECORDINGS.into_iter().flat_map(children).map(|folder| folder.join("logs.tar.xz")).collect();
    let checked: usize = folders.par_iter().map(|logs| check(logs.to_str().unwrap())).sum();
    assert!(checked > 100, "the patterns no longer match the report's words: {checked}");
}

/// Returns how many sentences it found to check.
fn check(logs: &str) -> usize {
    let (diagnosis, events, report) = (json(&[logs]), json(&["events", logs]), text(&["report", logs]));
    let mut checked = check_send_errors(&diagnosis, &report, logs);
    for host in list(&diagnosis["hosts"]) {
        let own = |kind: &str| {
            let of_kind = list(&events).iter().filter(|event| event["kind"] == kind && event["host"] == host["name"]);
            Vec::from_iter(of_kind.map(|event| event["duration_ms"].as_f64().unwrap()))
        };
        let figures = &host["figures"];
        assert!(figures["puts_per_second"].as_f64() <= figures["peak_puts_per_second"].as_f64(), "{logs}");
        for finding in list(&host["findings"]) {
            let why = finding["summary"].as_str().unwrap();
            let is_told =
                |sentence: &str| diagnosis["problems"][0]["subject"] == host["name"] && report.contains(sentence);
            for (pattern, kind, column) in [
                (format!(r"(\d+) flush(?:es)? took (?:[\d.]+ m?s to )?{LENGTH}"), "slow-flush", "longest_flush_ms"),
                (format!(r"(\d+) puts? held the lock for (?:[\d.]+ m?s to )?{LENGTH}"), "put-in-lock", ""),
                (format!(r"GC paused the JVM (\d+) times, for up to {LENGTH}"), "gc-pause", "longest_gc_ms"),
            ] {
                let Some(found) = Regex::new(&pattern).unwrap().captures(why) else { continue };
                let (count, longest, lengths) = (found[1].parse::<usize>().unwrap(), &found[2], own(kind));
                assert!(
                    count <= lengths.len() && lengths.iter().any(|length| reads_as(*length, longest)),
                    "{logs}: {why}"
                );
                let in_the_table =
                    figures[column].as_f64().filter(|_| is_told(&found[0]) && list(&host["findings"]).len() == 1);
                assert!(in_the_table.is_none_or(|length| reads_as(length, longest)), "{logs}: {figures} {why}");
                checked += 1;
            }
            assert!(finding["start"].as_str() <= finding["end"].as_str(), "{logs}: {finding}");
        }
        let flushes = figures["slow_flushes"].as_u64().unwrap_or(0);
        assert!(flushes as usize <= own("slow-flush").len(), "{logs}");
    }
    checked
}

fn check_send_errors(diagnosis: &Value, report: &str, logs: &str) -> usize {
    let errors = &diagnosis["client_errors"];
    let Some(attempts) = errors["attempts"].as_u64() else { return 0 };
    let sum = |counts: &Value| counts.as_object().unwrap().values().map(number).sum::<u64>();
    let by_fit: u64 = ["explained", "consistent", "unexplained"].map(|fit| number(&errors[fit])).iter().sum();
    assert_eq!([sum(&errors["by_host"]), sum(&errors["by_error"]), by_fit], [attempts; 3], "{logs}");
    let of_problems: u64 =
        list(&diagnosis["problems"]).iter().filter_map(|problem| problem["client_errors"].as_u64()).sum();
    assert!(of_problems <= attempts && errors["final_failures"].as_u64() <= Some(attempts), "{logs}");

    let [incident] = list(&diagnosis["incidents"]) else { return 0 };
    let figures = |pattern: &str| {
        let found = Regex::new(pattern).unwrap();
        Vec::from_iter(found.captures_iter(report).map(|found| found[1].replace(',', "").parse::<u64>().unwrap()))
    };
    let totals = figures(r"(?:explains all|explains [\d,]+ of|\n-) ([\d,]+) send errors");
    let finals = figures(r"([\d,]+) sends? finally failed");
    assert!(totals.iter().all(|total| incident["client_errors"] == *total), "{logs}: {totals:?}");
    assert!(finals.iter().all(|count| incident["impact"]["final_failures"] == *count), "{logs}: {finals:?}");
    totals.len() + finals.len()
}

/// To the digits that are shown.
fn reads_as(millis: f64, shown: &str) -> bool {
    let (amount, unit) = shown.split_once(' ').unwrap();
    let unit = match unit {
        "ms" => 1.0,
        "s" => 1000.0,
        _ => 60_000.0,
    };
    let step = if amount.contains('.') { 0.1 } else { 1.0 };
    (millis / unit - amount.parse::<f64>().unwrap()).abs() <= 0.51 * step
}
