//! The table of hosts. It shows the columns that matter for what was found, and folds the healthy when there are many.

use super::document::{Cell, Document, Table, Tone};
use crate::diagnose::{Diagnosis, Figures, Host, Verdict};
use crate::parse::System;
use crate::words::{count, duration, figure, list, number};

/// More rows than this would push the findings off the screen.
const MOST_ROWS: usize = 8;
const HEALTHY_FOR_CONTRAST: usize = 2;
/// As many as fit 80 columns beside the names and the errors.
const MOST_MEASURES: usize = 3;

struct Measure {
    title: &'static str,
    /// The causes that it shows.
    shows: &'static [&'static str],
    value: fn(&Figures) -> Option<String>,
}

/// When no cause asks for a column, the first ones with a value are shown.
const MEASURES: [Measure; 11] = [
    Measure { title: "Puts/s>", shows: &["overload"], value: |figures| figures.puts_per_second.map(figure) },
    Measure {
        title: "Slow flushes>",
        shows: &["slow-disk", "file-deletion", "cold-reads", "large-messages"],
        value: |figures| {
            Some(
                number(figures.slow_flushes?)
                    + &figures.longest_flush_ms.map_or(String::new(), |longest| format!(", max {}", duration(longest))),
            )
        },
    },
    Measure {
        title: "Longest GC>",
        shows: &["gc-pause", "freeze", "slow-disk"],
        value: |figures| figures.longest_gc_ms.map(duration),
    },
    Measure { title: "ISR drops>", shows: &["slow-disk"], value: |figures| figures.isr_shrinks.map(number) },
    Measure {
        title: "Fencings>",
        shows: &["network-partition", "crash", "gc-pause", "freeze"],
        value: |figures| figures.fencings.map(number),
    },
    Measure {
        title: "Longest freeze>",
        shows: &["freeze"],
        value: |figures| figures.longest_freeze_ms.map(duration_or_none),
    },
    Measure {
        title: "Longest put>",
        shows: &["page-cache-stall", "file-allocation", "slow-replica", "slow-disk"],
        value: |figures| figures.longest_put_ms.map(duration),
    },
    Measure { title: "Queue depth>", shows: &["overload"], value: |figures| figures.queue_depth.map(number) },
    Measure {
        title: "Disk use>",
        shows: &["disk-full"],
        value: |figures| figures.disk_percent.map(|percent| format!("{percent}%")),
    },
    Measure {
        title: "Downtime>",
        shows: &["crash", "restart", "failed-start", "disk-full", "storage-failure", "out-of-memory"],
        value: |figures| figures.downtime_ms.map(duration_or_none),
    },
    Measure { title: "Send errors>", shows: &[], value: |figures| figures.send_errors.map(number) },
];

fn duration_or_none(millis: i64) -> String {
    if millis == 0 { "none".into() } else { duration(millis) }
}

pub fn verdict_cell(verdict: Verdict) -> Cell {
    let (text, tone) = match verdict {
        Verdict::Faulty => ("FAULTY", Tone::Bad),
        Verdict::Warning => ("warning", Tone::Doubtful),
        Verdict::Unknown => ("unknown", Tone::Plain),
        Verdict::Healthy => ("healthy", Tone::Good),
    };
    Cell { text: text.into(), tone }
}

fn role(host: &Host) -> String {
    let Some(process) = host.processes.iter().find(|process| process.is_broker()).or(host.processes.first()) else {
        return String::new();
    };
    let role = match (process.system, &process.name) {
        (Some(System::Kafka), Some(id)) => format!("{} {id}", process.role),
        (_, Some(name)) if process.role == "master" => name.clone(),
        (_, Some(name)) => format!("{name} {}", process.role),
        (_, None) => process.role.into(),
    };
    let brokers = host.processes.iter().filter(|process| process.is_broker()).count();
    if brokers > 1 { format!("{role} +{}", brokers - 1) } else { role }
}

pub fn add_host_table(document: &mut Document, diagnosis: &Diagnosis) {
    let is_shown = |host: &&Host| !host.findings.is_empty() || host.processes.iter().any(|process| process.is_broker());
    let hosts: Vec<&Host> = diagnosis.hosts.iter().filter(is_shown).collect();
    if hosts.iter().all(|host| host.processes.iter().all(|process| process.is_jvm())) {
        return;
    }
    let ailing = hosts.iter().filter(|host| !host.findings.is_empty()).count();
    let (shown, folded) = hosts.split_at(if hosts.len() > MOST_ROWS {
        (ailing + HEALTHY_FOR_CONTRAST).min(MOST_ROWS)
    } else {
        hosts.len()
    });
    let [measures @ .., errors] = &MEASURES;
    let has_values = |measure: &&Measure| shown.iter().any(|host| (measure.value)(&host.figures).is_some());
    let causes: Vec<&str> = diagnosis
        .headline_incident
        .map_or(Vec::new(), |id| diagnosis.findings_of(id).iter().map(|finding| finding.cause).collect());
    let mut chosen: Vec<(usize, &Measure)> = measures.iter().filter(has_values).enumerate().collect();
    chosen.sort_by_key(|(index, measure)| {
        if *index == 0 {
            0
        } else {
            causes.iter().position(|cause| measure.shows.contains(cause)).unwrap_or(usize::MAX)
        }
    });
    chosen.truncate(MOST_MEASURES);
    chosen.sort_by_key(|(index, _)| *index);
    let columns: Vec<&Measure> =
        chosen.into_iter().map(|(_, measure)| measure).chain(Some(errors).filter(has_values)).collect();

    let mut table =
        Table::new(["Host", "Broker", "Verdict"].into_iter().chain(columns.iter().map(|measure| measure.title)));
    for host in shown {
        let figures = columns.iter().map(|measure| Cell::from((measure.value)(&host.figures).unwrap_or("-".into())));
        table
            .row([host.name.as_str().into(), role(host).into(), verdict_cell(host.verdict)].into_iter().chain(figures));
    }
    document.table(table);
    let groups = folded.chunk_by(|a, b| a.verdict == b.verdict).map(|alike| {
        format!(
            "{} {}: {}.",
            count(alike.len(), "more host"),
            verdict_cell(alike[0].verdict).text,
            list(alike.iter().map(|host| &host.name))
        )
    });
    document.paragraph(groups.collect::<Vec<_>>().join(" "));
}
