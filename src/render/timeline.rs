//! `mqdoctor timeline`, and the timeline in a report.

use std::collections::BTreeSet;

use super::document::{Document, Table, cell, text_column};
use crate::diagnose::Finding;
use crate::episode::bounded;
use crate::phrase::{Arg, Phrase, Shown, at, phrase, time_of_day};
use crate::report::Entry;
use crate::time::SECOND;

/// With more hosts than this, a column for each is too narrow to read.
const MOST_COLUMNS: usize = 6;

pub fn document(entries: &[Entry], zone: Phrase) -> Document {
    let mut document = Document::default();
    if entries.is_empty() {
        document.lead(phrase!("timeline-empty"));
        return document;
    }
    document.paragraph([phrase!("timeline-zone", zone)]);
    let hosts: BTreeSet<&String> = entries.iter().map(|entry| &entry.host).collect();
    if hosts.len() > MOST_COLUMNS || entries.iter().any(|entry| !entry.more_hosts.is_empty()) {
        document.table(timeline_rows(entries, &[]));
        return document;
    }
    for day in entries.chunk_by(|a, b| a.start.day() == b.start.day()) {
        document.table(day_table(day, &hosts));
    }
    document
}

fn described(entry: &Entry) -> Phrase {
    match entry.end.at - entry.start.at {
        length if length >= 2 * SECOND && !entry.states_its_length => {
            phrase!(
                "entry-over",
                what = &entry.what,
                length = bounded(length, entry.downtime),
                is_a_state = entry.is_a_state
            )
        }
        _ => entry.what.clone(),
    }
}

fn with_errors(entry: &Entry) -> Phrase {
    let errors = Arg::list(entry.errors.iter().copied().map(Arg::term));
    if errors.is_known() { phrase!("entry-with-errors", what = described(entry), errors) } else { described(entry) }
}

fn day_table(entries: &[Entry], hosts: &BTreeSet<&String>) -> Table {
    let day = Some(at(entries[0].start, Shown::Day)).filter(Arg::is_known).unwrap_or(phrase!("column-time").into());
    let mut table = Table::new([text_column(day)].into_iter().chain(hosts.iter().copied().map(text_column)));
    for second in entries.chunk_by(|a, b| a.start.at.floor(SECOND) == b.start.at.floor(SECOND)) {
        let of_host = |host: &&String| {
            let own = second.iter().filter(|entry| entry.host == **host).map(described);
            cell(own.reduce(|first, second| phrase!("entries-together", first, second)))
        };
        table.row([cell(time_of_day(second[0].start))].into_iter().chain(hosts.iter().map(of_host)));
    }
    table
}

/// One row for each entry, and for the steps of the findings' stories that no entry tells.
pub fn timeline_rows(entries: &[Entry], findings: &[&Finding]) -> Table {
    let hosts = |entry: &Entry| Arg::list([&entry.host].into_iter().chain(&entry.more_hosts));
    let mut rows: Vec<_> = entries.iter().map(|entry| (entry.start, hosts(entry), with_errors(entry))).collect();
    for finding in findings {
        let Some(host) = finding.subject.host() else { continue };
        let untold = finding.story.iter().filter(|step| step.is_derived);
        rows.extend(untold.map(|step| (step.at, host.into(), step.what.clone())));
    }
    rows.sort_by_key(|(moment, ..)| moment.at);

    let mut table =
        Table::new([phrase!("column-time"), phrase!("column-host"), phrase!("column-what")].map(text_column));
    let mut last_day = None;
    for (moment, host, what) in rows {
        let time = if moment.day() == last_day { time_of_day(moment) } else { at(moment, Shown::DayAndSecond) };
        last_day = moment.day();
        table.row([cell(time), cell(host), cell(what)]);
    }
    table
}
