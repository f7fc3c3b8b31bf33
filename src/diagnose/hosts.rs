//! What each host's findings, notices and logs add up to.

use rayon::prelude::*;

use super::headroom::Headroom;
use super::model::{ClientErrors, Finding, Host, Incident, ProcessReport, Verdict};
use super::notices::NoticeReport;
use crate::cluster::{Cluster, Presence, Process};
use crate::model::{Aspect, Known, Part, ProcessId, Rating};
use crate::products::Observations;
use crate::time::{HOUR, Instant, MINUTE, Millis, SECOND, Span};
use std::collections::BTreeMap;

use super::figures::Figures;
use super::gc_figures::GcFigures;

/// An idle server that writes no periodic lines can be silent for this long and still be running.
const LONGEST_IDLING: Millis = HOUR;
/// A periodic log may end this long before its peers' and not count as ending early.
/// Copying the logs from a few hosts by hand takes less time than this.
const COLLECTING: Millis = 10 * MINUTE;

/// Every host, the worst first.
pub fn hosts(
    observations: &Observations<'_>,
    findings: Vec<Finding>,
    notices: &[NoticeReport],
    errors: Option<&ClientErrors>,
    headline: Option<&Incident>,
) -> Vec<Host> {
    let focus = headline.map(Incident::span);
    let processes = &observations.cluster.processes;
    let mut by_host: BTreeMap<&str, (Vec<ProcessId>, Vec<Finding>)> = BTreeMap::new();
    let suspected: std::collections::BTreeSet<ProcessId> =
        findings.iter().filter_map(|finding| finding.subject.process()).collect();
    for (id, process) in processes
        .iter()
        .enumerate()
        .filter(|(id, process)| process.presence != Presence::Implied || suspected.contains(id))
    {
        by_host.entry(&process.host).or_default().0.push(id);
    }
    for finding in findings {
        let Some(id) = finding.subject.process() else { continue };
        by_host.entry(&processes[id].host).or_default().1.push(finding);
    }
    let host = |(name, (ids, mut findings)): (&str, (Vec<ProcessId>, Vec<Finding>))| {
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.harm()));
        let main_id = main_process(processes, &ids, findings.first())?;
        let (main, mut figures) = (&processes[main_id], Figures::of(observations, main_id, focus));
        let watched = is_watched(observations.cluster, main, focus);
        let blamed_in = |errors: &ClientErrors| errors.by_host.get(name).copied().unwrap_or(0);
        figures.send_errors = errors.map(blamed_in);
        figures.incident_send_errors = headline.map_or(errors, |incident| incident.impact.as_ref()).map(blamed_in);
        // Errors that name no broker are told under their client, and a zero would deny them.
        if main.role().is_client() && findings.first().is_some_and(|main| main.verdict == Verdict::Unknown) {
            figures.incident_send_errors = None;
        }
        let by_findings =
            findings.first().map_or(if watched { Verdict::Healthy } else { Verdict::Unknown }, |main| main.verdict);
        Some(Host {
            name: name.into(),
            verdict: notices.iter().filter(|notice| notice.host == name).map(of_notice).fold(by_findings, Verdict::max),
            has_logs: main.has_logs(),
            processes: ids.iter().map(|id| report(*id, observations, focus)).collect(),
            findings,
            figures,
            headroom: (headline.is_none() && main.role().is_broker() && main.has_logs() && !main.is_excerpt)
                .then(|| Headroom::of(observations.cluster, main)),
        })
    };
    let mut hosts: Vec<Host> = by_host.into_par_iter().filter_map(host).collect();
    for name in observations.cluster.unread_hosts() {
        let (processes, findings, figures) = Default::default();
        hosts.push(Host {
            name: name.into(),
            verdict: Verdict::Unknown,
            has_logs: false,
            processes,
            findings,
            figures,
            headroom: None,
        });
    }
    hosts.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    let worst_first = |host: &Host| std::cmp::Reverse((host.verdict, host.findings.first().map(Finding::harm)));
    hosts.sort_by_cached_key(worst_first);
    hosts
}

/// The one of a host's processes that its verdict and its figures are about. Of two alike, it is the one with the
/// `worst` finding.
fn main_process(processes: &[Process], ids: &[ProcessId], worst: Option<&Finding>) -> Option<ProcessId> {
    let rank = |process: &Process| (!process.has_logs(), process.is_silent(), process.role().part().rank());
    let at_fault = worst.and_then(|worst| worst.subject.process());
    ids.iter().copied().min_by_key(|id| (rank(&processes[*id]), Some(*id) != at_fault))
}

/// The best that a host can be which logs this.
fn of_notice(notice: &NoticeReport) -> Verdict {
    match notice.rating {
        Rating::Serious => Verdict::Warning,
        _ if notice.is_a_recurring_unknown_error() => Verdict::Unknown,
        _ => Verdict::Healthy,
    }
}

/// Whether the process's logs cover the period well enough that a cause would have shown.
fn is_watched(cluster: &Cluster, process: &Process, focus: Option<Span>) -> bool {
    let focus = cluster.period_for(process, focus).filter(|focus| focus.end.is_dated());
    let covers =
        |log| focus.map_or(!process.coverage.of_aspect(log).is_empty(), |focus| process.coverage.covers(log, focus));
    let has_a_brokers_logs = || cluster.with_logs().any(|(_, other)| other.role().is_broker());
    match process.role().part() {
        _ if !process.has_logs() || process.lacks_its_main_log => false,
        _ if process.program.has_pulse && process.logged_span().is_none() => false,
        // Beside a broker's logs, an application's are short because it has nothing to complain of.
        part if process.is_excerpt && !(part == Part::Client && has_a_brokers_logs()) => false,
        _ if focus.is_none() && unlogged_end(cluster, process).is_some() => false,
        _ if process.has_only_warnings || cluster.processes.iter().any(|named| may_be(process, named)) => false,
        // store.log has no trace of a process that stood still.
        _ if process.program.times_its_store => covers(Aspect::Store) && (covers(Aspect::Pulse) || covers(Aspect::Gc)),
        Part::Unknown => covers(Aspect::Gc) || process.has_undated_gc_log(),
        _ => process.coverage.any().meets(focus.map_or(Span::ALWAYS, |focus| focus.pad(LONGEST_IDLING, 0))),
    }
}

/// The period of the logs. A GC log often reaches back weeks further than the rest, and that time was not watched.
pub fn watched_period(cluster: &Cluster) -> Option<Span> {
    let all = cluster.span()?;
    let brokers = cluster.with_logs().filter(|(_, process)| process.role().is_broker());
    let watched = Span::around(brokers.filter_map(|(_, broker)| broker.coverage.of_aspect(Aspect::Life).hull()));
    let start = watched.map(|watched| watched.start).filter(|start| *start - all.start > LONGEST_IDLING);
    Some(Span { start: start.unwrap_or(all.start), ..all })
}

/// Whether a process whose logs do not say who it is may be the very broker that only others name.
fn may_be(process: &Process, named: &Process) -> bool {
    let lacks_what_names_it = process.addresses.is_empty() && (process.name.is_none() || named.name.is_none());
    let is_alike = process.role().part() == Part::Unknown || (process.role() == named.role() && lacks_what_names_it);
    named.presence == Presence::Named && named.role().is_broker() && is_alike && !process.is_replica(Instant::MAX)
}

/// The time from a broker's last line to its peers' last, or to now, if that is too long to be chance.
pub fn unlogged_end(cluster: &Cluster, process: &Process) -> Option<Span> {
    if !process.role().is_broker() || !process.has_logs() {
        return None;
    }
    let own_files = cluster.files.iter().filter(|file| file.host.as_ref() == Some(&process.host));
    let own = process
        .last_line_so_far()
        .or_else(|| own_files.filter_map(|file| Some(file.span?.end)).max().filter(|_| cluster.now.is_some()))?;
    let latest = cluster
        .with_logs_as(process.role())
        .filter_map(|(_, peer)| peer.last_line_so_far())
        .chain(cluster.now)
        .max()?;
    let longest_silence = if process.program.has_pulse { COLLECTING } else { LONGEST_IDLING };
    (latest - own > longest_silence).then(|| Span::new(own, latest))
}

fn report(id: ProcessId, observations: &Observations<'_>, focus: Option<Span>) -> ProcessReport {
    let process = &observations.cluster.processes[id];
    // Its successor may be named within the second. If its logs begin later, their first word on its role stands.
    let before = focus.map_or(Instant::MAX, |focus| focus.start - 2 * SECOND);
    let at = process.was_replica.first().map_or(before, |(first_known, _)| before.max(*first_known));
    let is_waited_for = observations.cluster.directory.replicas.values().any(|replica| *replica == id);
    let is_replica = process.is_replica(at) || (process.presence == Presence::Implied && is_waited_for);
    let program = process.program;
    let role = match process.follows_a_master(at) {
        _ if is_replica => "slave",
        Known::Unknown if process.role().is_broker() => "broker",
        _ => program.title,
    };
    let (name, address) =
        (process.name.map(|name| name.to_string()), process.addresses.last().map(|address| address.to_string()));
    let (system, is_replica_now) =
        (process.role().system(), is_replica && process.was_replica.is_empty() || process.is_replica(Instant::MAX));
    let version = process.server_setting("version", before).or(process.server_setting("version", Instant::MAX));
    let gc = GcFigures::of(observations.cluster, process);
    ProcessReport { system, role, name, address, version, gc, id, program, is_replica, is_replica_now }
}
