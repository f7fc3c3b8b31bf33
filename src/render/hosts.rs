//! The table of hosts. It shows the columns that matter for what was found, and folds the healthy when there are many.

use super::document::{Cell, Document, Table, Tone, cell, figure_column, measured, text_column};
use crate::diagnose::{Diagnosis, Figures, Finding, Host, Verdict};
use crate::episode::bounded;
use crate::model::{Cause, Downtime};
use crate::phrase::{Arg, Phrase, period, phrase};
use crate::time::Millis;

/// More rows than this would push the findings off the screen.
const MOST_ROWS: usize = 8;
const HEALTHY_FOR_CONTRAST: usize = 2;
/// As many as fit 80 columns beside the names and the errors.
const MOST_MEASURES: usize = 3;

struct Measure {
    title: fn() -> Phrase,
    /// The causes that it shows.
    shows: &'static [Cause],
    value: fn(&Figures) -> Option<Arg>,
}

/// When no cause asks for a column, the first ones with a value are shown.
const MEASURES: [Measure; 10] = [
    Measure {
        title: || phrase!("column-puts"),
        shows: &[Cause::Overload],
        value: |figures| figures.puts_per_second.map(Arg::from),
    },
    Measure {
        title: || phrase!("column-slow-flushes"),
        shows: &[Cause::SlowDisk, Cause::FileDeletion, Cause::ColdReads, Cause::LargeMessages],
        value: |figures| {
            Some(phrase!("count-and-longest", count = figures.slow_flushes?, longest = figures.longest_flush_ms).into())
        },
    },
    Measure {
        title: || phrase!("column-longest-gc"),
        shows: &[Cause::GcPause, Cause::Freeze, Cause::SlowDisk],
        value: |figures| figures.longest_gc_ms.map(length_or_none),
    },
    Measure {
        title: || phrase!("column-isr-drops"),
        shows: &[Cause::SlowDisk],
        value: |figures| figures.isr_shrinks.map(Arg::from),
    },
    Measure {
        title: || phrase!("column-fencings"),
        shows: &[Cause::NetworkPartition, Cause::Crash, Cause::GcPause, Cause::Freeze],
        value: |figures| figures.fencings.map(Arg::from),
    },
    Measure {
        title: || phrase!("column-longest-freeze"),
        shows: &[Cause::Freeze],
        value: |figures| figures.longest_freeze_ms.map(length_or_none),
    },
    Measure {
        title: || phrase!("column-longest-put"),
        shows: &[Cause::PageCacheStall, Cause::FileAllocation, Cause::SlowReplica, Cause::SlowDisk],
        value: |figures| figures.longest_put_ms.map(Arg::from),
    },
    Measure {
        title: || phrase!("column-queue-depth"),
        shows: &[Cause::Overload],
        value: |figures| figures.queue_depth.map(Arg::from),
    },
    Measure {
        title: || phrase!("column-disk-use"),
        shows: &[Cause::DiskFull],
        value: |figures| figures.disk_percent.map(|percent| phrase!("percent", percent).into()),
    },
    Measure {
        title: || phrase!("column-downtime"),
        shows: &[
            Cause::Crash,
            Cause::Restart,
            Cause::FailedStart,
            Cause::DiskFull,
            Cause::StorageFailure,
            Cause::OutOfMemory,
        ],
        value: downtime,
    },
];

const SEND_ERRORS: Measure = Measure {
    title: || phrase!("column-send-errors"),
    shows: &[],
    value: |figures| figures.incident_send_errors.map(Arg::from),
};

fn length_or_none(length: Millis) -> Arg {
    if length == 0 { phrase!("none").into() } else { length.into() }
}

fn downtime(figures: &Figures) -> Option<Arg> {
    match figures.downtime {
        None => figures.downtime_ms.map(length_or_none),
        Some(Downtime::NotBack | Downtime::Replaced) => Some(phrase!("not-back").into()),
        Some(Downtime::Unknown) => Some(phrase!("unknown").into()),
        Some(downtime) => Some(bounded(figures.downtime_ms?, downtime).into()),
    }
}

pub fn verdict_cell(verdict: Verdict) -> Cell {
    match verdict {
        Verdict::Faulty => cell(phrase!("verdict-faulty")).toned(Tone::Bad),
        Verdict::Warning => cell(phrase!("verdict-warning")).toned(Tone::Doubtful),
        Verdict::Unknown => cell(phrase!("unknown")),
        Verdict::Healthy => cell(phrase!("verdict-healthy")).toned(Tone::Good),
    }
}

/// `broker-a`, `broker-a slave`, `broker 2`, `client`.
fn role(host: &Host) -> Arg {
    let brokers = host.processes.iter().filter(|process| process.is_broker());
    let at_fault = host.findings.first().and_then(|worst| worst.subject.process());
    let main = brokers.clone().min_by_key(|broker| Some(broker.id) != at_fault);
    let Some(process) = main.or(host.processes.first()) else { return Arg::term("-") };
    let title = Arg::from(phrase!("role-title", role = Arg::term(process.role)));
    let role = match &process.name {
        Some(id) if process.program.is_numbered => phrase!("role-and-id", title, id).into(),
        Some(name) if process.is_replica != process.is_replica_now => {
            phrase!("name-and-new-role", name, is_replica = process.is_replica_now).into()
        }
        Some(name) if process.is_broker() && !process.is_replica => name.into(),
        Some(name) => phrase!("name-and-role", name, title).into(),
        None => title,
    };
    match brokers.count() {
        0 | 1 => role,
        all => phrase!("role-and-others", role, others = all - 1).into(),
    }
}

/// The first measure that has values, then those that show the headline's causes.
fn columns(shown: &[&Host], diagnosis: &Diagnosis) -> Vec<&'static Measure> {
    let has_values = |measure: &&Measure| shown.iter().any(|host| (measure.value)(&host.figures).is_some());
    let findings = diagnosis.headline_incident.map_or(Vec::new(), |id| diagnosis.findings_of(id));
    let first_to_need = |measure: &Measure| findings.iter().position(|finding| measure.shows.contains(&finding.cause));
    let mut chosen: Vec<(usize, &Measure)> = MEASURES.iter().filter(has_values).enumerate().collect();
    chosen.sort_by_key(|(index, measure)| (*index > 0, first_to_need(measure).unwrap_or(findings.len())));
    chosen.truncate(MOST_MEASURES);
    chosen.sort_by_key(|(index, _)| *index);
    chosen.into_iter().map(|(_, measure)| measure).chain(Some(&SEND_ERRORS).filter(has_values)).collect()
}

fn ailed_at_another_time(host: &Host, diagnosis: &Diagnosis) -> bool {
    let is_then = |finding: &Finding| {
        diagnosis
            .headline()
            .is_some_and(|headline| headline.span().meets(finding.span()) || headline.id == finding.incident)
    };
    !host.findings.is_empty() && !host.findings.iter().any(is_then)
}

/// What time the table's figures are for.
pub fn period_of_the_table(diagnosis: &Diagnosis) -> Vec<Phrase> {
    let has_figures = |host: &Host| MEASURES.iter().any(|measure| (measure.value)(&host.figures).is_some());
    let is_in_the_table = |host: &&Host| host.processes.iter().any(|process| process.is_broker()) && has_figures(host);
    let brokers = diagnosis.hosts.iter().filter(is_in_the_table);
    let period = diagnosis.headline().and_then(|incident| period(incident.start, incident.end));
    let Some(period) = period.filter(|_| brokers.clone().next().is_some()) else { return Vec::new() };
    let others = Arg::list(brokers.filter(|host| ailed_at_another_time(host, diagnosis)).map(|host| &host.name));
    let left_out = others.is_known().then(|| phrase!("figures-left-out", hosts = others));
    [phrase!("figures-period", period)].into_iter().chain(left_out).collect()
}

/// `notes` go below the table.
pub fn add_host_table(document: &mut Document, diagnosis: &Diagnosis, notes: Vec<Phrase>, shows_all: bool) {
    let is_shown = |host: &&Host| {
        shows_all
            || !host.findings.is_empty()
            || host.processes.is_empty()
            || host.processes.iter().any(|process| process.is_broker())
    };
    let mut hosts: Vec<&Host> = diagnosis.hosts.iter().filter(is_shown).collect();
    if hosts.iter().all(|host| host.processes.iter().all(|process| process.is_jvm())) {
        return;
    }
    let is_ailing = |host: &Host| {
        host.verdict == Verdict::Faulty
            || diagnosis.headline().is_some_and(|incident| incident.hosts.contains(&host.name))
    };
    if hosts.len() > MOST_ROWS {
        hosts.sort_by_key(|host| !is_ailing(host));
    }
    let ailing = hosts.iter().filter(|host| is_ailing(host)).count();
    let (shown, folded) = hosts.split_at(if hosts.len() > MOST_ROWS && !shows_all {
        // The line that names the others takes the place of a row.
        (ailing + HEALTHY_FOR_CONTRAST).min(MOST_ROWS - 1)
    } else {
        hosts.len()
    });
    let columns = columns(shown, diagnosis);
    let names = [phrase!("column-host"), phrase!("column-broker"), phrase!("column-verdict")].map(text_column);
    let mut table = Table::new(names.into_iter().chain(columns.iter().map(|measure| figure_column((measure.title)()))));
    for host in shown {
        // A zero from another time would read as denying its finding.
        let value =
            |measure: &&Measure| (measure.value)(&host.figures).filter(|_| !ailed_at_another_time(host, diagnosis));
        let figures = columns.iter().map(value).map(measured);
        table.row([cell(&host.name), cell(role(host)), verdict_cell(host.verdict)].into_iter().chain(figures));
    }
    document.table(table);
    let not_shown = folded.chunk_by(|a, b| a.verdict == b.verdict).map(|alike| {
        let (verdict, hosts) = (verdict_cell(alike[0].verdict).text, Arg::list(alike.iter().map(|host| &host.name)));
        phrase!("more-hosts", count = alike.len(), verdict, hosts)
    });
    document.paragraph(not_shown.chain(notes));
}
