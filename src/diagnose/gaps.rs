//! What could not be judged, and which file would settle it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::gap::Gap;
use super::hosts::unlogged_end;
use super::model::{GroupReport, Host, Verdict};
use super::notices::NoticeReport;
use crate::cluster::{Cluster, LogFile, Process};
use crate::episode::Confidence;
use crate::model::{Aspect, Attempt, HostFact, Name, Note, ProcessId, Role, Symptom, System, host_of};
use crate::phrase::{Arg, Phrase, Shown, at, phrase};
use crate::products::{Observations, host_lines, log_kinds, log_name, notes, program};
use crate::read::LogKind;
use crate::time::{Instant, SECOND, Span};

/// Most hosts to report for logs that end too soon. More would fill the screen.
const MOST_EARLY_ENDS: usize = 5;
/// Most warnings about files to show. `--format json` lists them all.
const MOST_FILE_WARNINGS: usize = 5;

/// `focus` is the headline incident.
pub fn missing(
    observations: &Observations<'_>,
    hosts: &[Host],
    notices: &[NoticeReport],
    focus: Option<Span>,
) -> Vec<Gap> {
    let cluster = observations.cluster;
    let ids: Vec<ProcessId> = hosts.iter().flat_map(|host| &host.processes).map(|report| report.id).collect();
    let shown: Vec<&Process> = ids.iter().map(|id| &cluster.processes[*id]).collect();

    let mut logs = absent_servers(&shown);
    logs.extend(lacking_logs(observations, &ids, focus));
    // Once the cause is certain, only a host that could not be judged is worth another file.
    let is_certain =
        hosts.first().and_then(|host| host.findings.first()).is_some_and(|main| main.confidence == Confidence::High);
    let is_open = |name: &String| hosts.iter().any(|host| host.name == *name && host.verdict == Verdict::Unknown);
    for gap in &mut logs {
        gap.could_change_the_answer &= !is_certain || gap.hosts.iter().any(is_open);
    }
    let mut missing = Vec::new();
    if logs.iter().any(|gap| gap.could_change_the_answer) && cluster.files.iter().any(|file| file.is_a_pods) {
        logs.iter_mut().for_each(|gap| gap.hosts.clear());
        missing.push(phrase!("missing-in-pods"));
    }
    missing.extend(namesakes(cluster));
    missing.extend(shown.iter().filter_map(|process| unapplied_settings(process)));
    let was_gone = |broker: &Process| {
        broker.role().is_broker()
            && host_lines(cluster, broker, Span::ALWAYS).any(|each| each.fact == HostFact::NoBrokerRunning)
    };
    missing.extend(hosts_of(&shown, was_gone).map(|hosts| phrase!("missing-process", hosts)));
    missing.extend(early_ends(observations, hosts));
    let is_filtered = |broker: &Process| broker.has_only_warnings && !broker.is_excerpt;
    missing.extend(hosts_of(&shown, is_filtered).map(|hosts| phrase!("missing-info-lines", hosts)));
    missing
        .extend(hosts_of(&shown, |broker| broker.lacks_its_main_log).map(|hosts| phrase!("missing-own-lines", hosts)));
    missing.extend(absent_peers(&shown).filter(|_| focus.is_none()));
    missing.extend(absent_side(&shown));
    missing.extend(absent_everything(&shown, notices));
    let clients_of = |wanted: fn(&Attempt<'_>) -> bool| -> BTreeSet<ProcessId> {
        observations.attempts.iter().filter(|attempt| wanted(attempt)).map(|attempt| attempt.client).collect()
    };
    let with_no_outcome = &clients_of(|_| true) - &clients_of(|attempt| attempt.is_final());
    let lacks_own_log = |client: &Process| {
        let has_no_outcome = cluster.processes.element_offset(client).is_some_and(|id| with_no_outcome.contains(&id));
        client.program.needs_application_log && !client.has_application_log() && has_no_outcome
    };
    missing.extend(hosts_of(&shown, lacks_own_log).map(|hosts| phrase!("missing-application-log", hosts)));
    let dropped_lines = |client: &Process| notes(client, Span::ALWAYS).any(|(note, _)| note == Note::LinesDiscarded);
    missing.extend(hosts_of(&shown, dropped_lines).map(|hosts| phrase!("missing-dropped-lines", hosts)));
    missing.extend(hosts_of(&shown, Process::has_undated_gc_log).map(|hosts| phrase!("missing-gc-dates", hosts)));
    if !cluster.stray_gc_logs.is_empty() {
        let files = Arg::list(cluster.stray_gc_logs.iter().map(|file| &cluster.files[*file].path));
        missing.push(phrase!("missing-gc-owner", files));
    }
    let is_unplaced = |process: &Process| !process.clock_known && process.has_dated_events();
    missing.extend(hosts_of(&shown, is_unplaced).map(|hosts| phrase!("missing-zone", hosts)));

    let mut warnings = cluster.files.iter().filter_map(LogFile::warning_with_path);
    missing.extend(warnings.by_ref().take(MOST_FILE_WARNINGS));
    if let files @ 1.. = warnings.count() {
        missing.push(phrase!("missing-more-files", files));
    }
    logs.into_iter().chain(missing.into_iter().map(Gap::from)).collect()
}

/// What an all-clear rests on: the servers' logs first.
pub fn checked(cluster: &Cluster, groups: &[GroupReport]) -> Vec<Phrase> {
    let is_filtered = |file: &LogFile| {
        cluster.with_logs().any(|(_, own)| own.has_only_warnings && Some(&own.host) == file.host.as_ref())
    };
    let whole =
        cluster.files.iter().filter(|file| file.skipped.is_none() && !(file.has_only_warnings && is_filtered(file)));
    let read: BTreeSet<&str> = whole.filter_map(|file| Some(file.log?.id)).collect();
    let mut logs: Vec<&LogKind> = log_kinds().filter(|log| read.contains(log.id)).collect();
    logs.sort_by_key(|log| log.writers.iter().any(|writer| writer.is_client()));
    let mut checked: Vec<Phrase> = logs.into_iter().filter_map(|log| log.checked_for).map(|phrase| phrase()).collect();
    let named = |verdict| Arg::list(groups.iter().filter(|group| group.verdict == verdict).map(|group| &group.name));
    let (healthy, unknown) = (named(Verdict::Healthy), named(Verdict::Unknown));
    checked.extend(healthy.is_known().then(|| phrase!("checked-groups", groups = healthy)));
    checked.extend(unknown.is_known().then(|| phrase!("checked-groups-in-part", groups = unknown)));
    if cluster.with_logs().any(|(_, process)| process.role().system().is_some()) {
        checked.push(phrase!("checked-notices"));
    }
    checked
}

fn hosts_of(processes: &[&Process], wanted: impl Fn(&Process) -> bool) -> Option<Arg> {
    let hosts: BTreeSet<&String> =
        processes.iter().filter(|process| wanted(process)).map(|process| &process.host).collect();
    (!hosts.is_empty()).then(|| Arg::list(hosts))
}

fn absent_servers(shown: &[&Process]) -> Vec<Gap> {
    let mut by_system: BTreeMap<Option<System>, Vec<&Process>> = BTreeMap::new();
    for process in shown.iter().filter(|process| !process.has_logs() && !process.role().is_client()) {
        by_system.entry(process.role().system()).or_default().push(process);
    }
    let sentence = |absent: Vec<&Process>| {
        let text = phrase!("missing-all-logs", hosts = hosts_of(&absent, |_| true), files = absent[0].program.fetch?());
        let machine =
            |server: &&Process| server.addresses.last().map_or("HOST", |address| host_of(*address)).to_owned();
        Some(Gap { hosts: absent.iter().map(machine).collect(), ..text.into() })
    };
    by_system.into_values().filter_map(sentence).collect()
}

/// The next start will take the file's values.
fn unapplied_settings(broker: &Process) -> Option<Phrase> {
    // A dump prints a list as `[a, b]`.
    let plain = |value: &str| value.replace(['[', ']', ' '], "").to_lowercase();
    let difference = |(key, filed): (&&'static str, &Name)| {
        let running = broker.server_setting(key, Instant::MAX).filter(|running| plain(running) != plain(filed))?;
        Some(phrase!("setting-unapplied", key = Arg::term(*key), filed = *filed, running))
    };
    let settings = Arg::list(broker.filed.iter().filter_map(difference));
    settings.is_known().then(|| phrase!("missing-settings-differ", host = &broker.host, settings))
}

fn namesakes(cluster: &Cluster) -> Option<Phrase> {
    let shared = cluster.directory.namesakes(&cluster.processes);
    let (id, hosts) = shared.first()?;
    Some(phrase!("missing-namesakes", hosts = Arg::list(hosts.iter().copied()), id = *id))
}

/// Sentences on hosts whose logs end too soon. A host with a finding is left out: the finding says what happened.
fn early_ends(observations: &Observations<'_>, hosts: &[Host]) -> Vec<Phrase> {
    let cluster = observations.cluster;
    let unexplained = hosts.iter().filter(|host| host.findings.is_empty()).flat_map(|host| &host.processes);
    let sentence = |process: &Process| {
        let unlogged = unlogged_end(cluster, process)?;
        let time = at(cluster.moment(unlogged.start, true), Shown::DayAndMinute);
        Some(phrase!(
            "missing-later-logs",
            host = &process.host,
            time,
            length = unlogged.length(),
            up_to_now = cluster.now.is_some()
        ))
    };
    unexplained.filter_map(|report| sentence(&cluster.processes[report.id])).take(MOST_EARLY_ENDS).collect()
}

/// Some faults of a broker are only ever logged by the servers around it.
fn absent_peers(shown: &[&Process]) -> Option<Phrase> {
    let servers = Vec::from_iter(shown.iter().filter(|process| process.role().is_broker() || !process.has_logs()));
    let [broker] = servers[..] else { return None };
    (broker.program.fails_over && broker.has_logs() && !broker.is_excerpt)
        .then(|| phrase!("missing-peers", host = &broker.host))
}

/// There are brokers' logs and no client's, or the other way round.
fn absent_side(shown: &[&Process]) -> Option<Phrase> {
    let brokers = shown.iter().filter(|process| process.role().is_broker());
    if shown.iter().any(|process| process.role().is_client() && process.has_logs()) {
        return (brokers.count() == 0).then(|| phrase!("missing-brokers"));
    }
    let system = brokers.filter(|broker| broker.has_logs()).filter_map(|broker| broker.role().system()).min()?;
    Some(phrase!("missing-clients", files = program(system.client().role()).fetch?()))
}

/// The lines are a product's, but do not show which of its programs wrote them.
fn absent_everything(shown: &[&Process], notices: &[NoticeReport]) -> Option<Phrase> {
    if shown.iter().any(|process| process.role().system().is_some()) {
        return None;
    }
    let system = notices.iter().find_map(|notice| notice.system)?;
    Some(phrase!("missing-whole-logs", files = program(system.server().role()).fetch?()))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lack {
    Absent,
    Empty,
    TooShort,
    OtherPeriod,
}

fn lacking_logs(observations: &Observations<'_>, shown: &[ProcessId], focus: Option<Span>) -> Vec<Gap> {
    let cluster = observations.cluster;
    let mut lacking: BTreeMap<(Role, usize, Lack), BTreeSet<&String>> = BTreeMap::new();
    for (id, process) in shown.iter().map(|id| (*id, &cluster.processes[*id])).filter(|(_, process)| process.has_logs())
    {
        // No log can cover the time that a process was down, and none is looked at outside the chosen period.
        let running = cluster
            .period_for(process, focus)
            .filter(|focus| focus.end.is_dated() && focus.meets(cluster.window))
            .filter(|focus| !observations.spans(id, Symptom::is_down).meets(*focus));
        for (index, (aspect, _)) in process.program.expected.iter().enumerate() {
            if let Some(lack) = lack_of(*aspect, process, running, cluster) {
                lacking.entry((process.role(), index, lack)).or_default().insert(&process.host);
            }
        }
    }
    let sentence = |((role, index, lack), hosts): ((Role, usize, Lack), BTreeSet<&String>)| {
        let (aspect, consequence) = program(role).expected[index];
        // A paste has no host's name.
        let machines =
            hosts.iter().map(|host| if cluster.is_paste() { "HOST".into() } else { (*host).clone() }).collect();
        let (log, hosts, consequence) = (log_name(aspect, program(role)), Arg::list(hosts), consequence());
        let text = match lack {
            Lack::Absent => phrase!("missing-log", log, hosts, consequence),
            Lack::Empty => phrase!("missing-lines", log, hosts),
            Lack::TooShort => phrase!("missing-most-of-log", log, hosts),
            Lack::OtherPeriod => phrase!("missing-period", log, hosts, consequence),
        };
        Gap { hosts: machines, ..text.into() }
    };
    lacking.into_iter().map(sentence).collect()
}

fn lack_of(aspect: Aspect, process: &Process, period: Option<Span>, cluster: &Cluster) -> Option<Lack> {
    // A replica takes no puts to count.
    let times = [period.map(|period| period.start - 2 * SECOND), Some(Instant::MAX)];
    if aspect == Aspect::Traffic && times.into_iter().flatten().any(|at| process.is_replica(at)) {
        return None;
    }
    if !process.coverage.of_aspect(aspect).is_empty() {
        return period.is_some_and(|period| !process.coverage.covers(aspect, period)).then_some(Lack::OtherPeriod);
    }
    let is_so_named = |file: &LogFile| matches!(log_name(aspect, process.program), Arg::Term(name) if file.name() == name && file.skipped.is_none());
    let of_its_host = cluster.files.iter().filter(|file| file.host.as_ref() == Some(&process.host));
    let mut own_files = of_its_host.filter(|file| file.covers(aspect) || is_so_named(file)).peekable();
    let has_the_file = own_files.peek().is_some();
    let is_from_another_time =
        |file: &LogFile| file.span.is_some_and(|span| span.end.is_dated() && !span.meets(cluster.window));
    if has_the_file && own_files.all(is_from_another_time) {
        process.logged_span().map(|_| Lack::OtherPeriod)
    } else if has_the_file && aspect == Aspect::Store {
        Some(Lack::TooShort)
    } else if has_the_file || has_it_empty(process, aspect, cluster) {
        Some(Lack::Empty)
    } else {
        Some(Lack::Absent)
    }
}

/// Whether the process's log of `aspect` was given but is empty. Only its name and directory can identify it.
fn has_it_empty(process: &Process, aspect: Aspect, cluster: &Cluster) -> bool {
    let Arg::Term(name) = log_name(aspect, process.program) else { return false };
    let path = Path::new(&process.path).with_file_name(&*name);
    cluster.files.iter().any(|file| file.skipped.is_some() && file.bytes == 0 && Path::new(&file.path) == path)
}
