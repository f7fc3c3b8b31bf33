//! Which suspects are worth a finding, and what each host's findings add up to.

use std::collections::BTreeMap;

use super::background::TIMES_THE_PEERS;
use super::blips::most_stray_attempts;
use super::figures;
use super::figures::main_process;
use super::headroom::Headroom;
use super::link::{Fit, count_linked};
use super::model::{ClientErrors, Finding, Host, Incident, ProcessReport, Verdict};
use super::notices::NoticeReport;
use super::suspect::Suspect;
use crate::cluster::{Cluster, Presence, Process};
use crate::episode::{Confidence, Detection, Episode, LONG_ENOUGH_TO_TIME_OUT, Weight, is_starved_for_long};
use crate::model::{
    Aspect, Attempt, Cause, Figure, Part, ProcessId, Rating, Signal, Symptom, USUAL_SEND_TIMEOUT, count_attempts,
    is_one_burst,
};
use crate::products::Observations;
use crate::time::{HOUR, Instant, MINUTE, Millis, SECOND, Span};

/// Healthy brokers have the odd stall; three in one episode, or in three episodes, are a pattern.
const RECURS: usize = 3;

/// A few lines, or a GC log by itself, were handed over because of what they show.
const LONE_EXCERPT_STALL: Millis = SECOND;
/// `osPageCacheBusyTimeOutMills` by default: once a put has held the lock for this long, every send is refused.
const REFUSES_FROM: Millis = SECOND;
/// An idle Kafka broker can be silent for this long and still be running.
const KAFKA_SILENCE: Millis = HOUR;

/// Copying the logs off a few hosts by hand takes less.
const COLLECTING: Millis = 10 * MINUTE;

/// Whether a detection is worth a finding even if no send failed.
pub fn stands_alone(episode: &Episode<'_>, detection: &Detection<'_>) -> bool {
    if detection.weight != Weight::Stalls {
        return true;
    }
    let coverage = &episode.process.coverage;
    let has_periodic_lines =
        [Aspect::Store, Aspect::Pulse].into_iter().any(|aspect| !coverage.of_aspect(aspect).is_empty());
    let is_excerpt =
        episode.process.role().part() == Part::Unknown || (episode.program().has_pulse && !has_periodic_lines);
    let lone = if is_excerpt { LONE_EXCERPT_STALL } else { episode.program().lone_stall };
    let stalls = &detection.spans;
    let recurs = stalls.len() >= RECURS && stalls.longest() >= episode.program().sizeable_stall();
    let is_serious = recurs || stalls.longest() >= lone || detection.explains.iter().any(is_starved_for_long);
    // An application's pauses are not the cluster's trouble, but long ones that come back are worth a warning.
    let is_a_clients = episode.process.role().is_client();
    let holds_up_sends = stalls.len() >= RECURS && stalls.longest() >= LONG_ENOUGH_TO_TIME_OUT;
    if is_a_clients { holds_up_sends } else { is_serious }
}

fn stands_in_beside_logged_brokers(episode: &Episode<'_>) -> bool {
    let Episode { process, observations, id, .. } = episode;
    let is_a_stand_in = observations.cluster.directory.unnamed.get(&process.role()) == Some(id);
    is_a_stand_in && process.role().is_broker() && episode.peers().next().is_some()
}

/// It was only suspected for errors that name no broker, and those turned out to be a known broker's.
pub fn is_a_needless_stand_in(suspect: &Suspect<'_>, attempts: &[(&Attempt<'_>, Fit)]) -> bool {
    let Suspect { episode, detection, .. } = suspect;
    episode.process.presence == Presence::Implied
        && episode.process.role().is_broker()
        && !episode.attempts.is_empty()
        && attempts.is_empty()
        && detection.explains.is_empty()
}

/// Small stalls that come back day after day on one broker, and not on its peers, are a finding after all.
pub fn keep_recurring(observations: &Observations<'_>, suspects: &mut [Suspect<'_>]) {
    let is_sizeable = |suspect: &Suspect<'_>| {
        suspect.episode.process.role().is_broker()
            && suspect.detection.spans.longest() >= suspect.episode.program().sizeable_stall()
    };
    let mut episodes: BTreeMap<(Cause, ProcessId), usize> = BTreeMap::new();
    suspects
        .iter()
        .filter(|suspect| is_sizeable(suspect))
        .for_each(|suspect| *episodes.entry((suspect.cause(), suspect.episode.id)).or_default() += 1);
    let stands_out = |&(cause, id): &(Cause, ProcessId), own: usize| {
        let peers = observations
            .cluster
            .with_logs_as(observations.cluster.processes[id].role())
            .filter(|(peer, _)| *peer != id);
        let counts: Vec<f64> =
            peers.map(|(peer, _)| episodes.get(&(cause, peer)).copied().unwrap_or(0) as f64).collect();
        own >= RECURS && own as f64 >= TIMES_THE_PEERS * crate::stats::median(&counts).unwrap_or(0.0)
    };
    let recurring: Vec<(Cause, ProcessId)> =
        episodes.iter().filter(|(key, own)| stands_out(key, **own)).map(|(key, _)| *key).collect();
    for suspect in suspects {
        suspect.stands |=
            is_sizeable(suspect) && recurring.binary_search(&(suspect.cause(), suspect.episode.id)).is_ok();
    }
}

pub fn of_finding<'a>(suspect: &Suspect<'_>, attempts: &[(&'a Attempt<'a>, Fit)]) -> Verdict {
    let only_unanswered = !attempts.is_empty() && attempts.iter().all(|(attempt, _)| attempt.code().is_unanswered());
    let shows_little = !suspect.episode.program().times_its_store;
    let only_collateral = attempts.iter().all(|(attempt, _)| attempt.may_be_collateral);
    let is_a_logged_server = suspect.episode.process.has_logs() && !suspect.episode.process.role().is_client();
    let is_watched = suspect.episode.is_watched() || (is_a_logged_server && (shows_little || only_collateral));
    let is_hearsay = only_unanswered && !suspect.episode.process.has_logs() && suspect.detection.explains.is_empty();
    let looks_clean = suspect.detection.explains.is_empty() && is_watched;
    match suspect.detection.weight {
        // The logs fit an application's fault, but do not prove that it is one.
        _ if suspect.cause().is_a_rejection() && suspect.detection.confidence == Confidence::Low => Verdict::Warning,
        Weight::Outage => Verdict::Faulty,
        Weight::Planned if failed_for_good(suspect, attempts) => Verdict::Faulty,
        Weight::Planned => Verdict::Warning,
        // Silence from a broker whose logs are clean may be the network's doing.
        _ if suspect.cause() == Cause::Undetermined && looks_clean && (only_unanswered || shows_little) => {
            Verdict::Unknown
        }
        // Errors that name no broker do not show that there is one more than those whose logs are here.
        _ if suspect.cause() == Cause::Undetermined && stands_in_beside_logged_brokers(suspect.episode) => {
            Verdict::Unknown
        }
        // A timeout or two may be retries that had no time left, and nothing else is known of that broker.
        _ if suspect.cause() == Cause::Undetermined && is_hearsay && count_linked(attempts, |_| true) < RECURS => {
            Verdict::Unknown
        }
        // A broker also times out for its replica's sake, or the network's.
        _ if suspect.cause() == Cause::Undetermined && is_only_accused(suspect, attempts) => Verdict::Warning,
        _ if did_harm(suspect, attempts) || shows_its_own_harm(suspect) => Verdict::Faulty,
        _ => Verdict::Warning,
    }
}

/// Nothing that it logged or answered shows that the trouble was its own.
fn is_only_accused(suspect: &Suspect<'_>, attempts: &[(&Attempt<'_>, Fit)]) -> bool {
    suspect.episode.process.role().is_broker()
        && suspect.detection.explains.iter().all(|signal| signal.symptom == Symptom::Unreachable)
        && !attempts.iter().any(|(attempt, _)| attempt.code().is_the_brokers_own())
}

/// With no client's log to count them in, a broker's own lines can still prove that sends failed.
fn shows_its_own_harm(suspect: &Suspect<'_>) -> bool {
    let Suspect { episode, detection, .. } = suspect;
    let is_under_load = episode.load.peak.puts.or(episode.load.usual.puts).is_some_and(|puts| puts > 0.0);
    let fails_sends = |signal: &Signal<'_>| match (signal.symptom, signal.figure) {
        (Symptom::LockHeld, _) => signal.span.length() >= REFUSES_FROM,
        (_, Figure::Queue { sheds, .. }) => sheds,
        _ => false,
    };
    let holds_puts = |signal: &Signal<'_>| signal.symptom.is_stall() && signal.symptom != Symptom::SlowFlush;
    let times_out = is_under_load && detection.explains.filter(holds_puts).spans().longest() >= USUAL_SEND_TIMEOUT;
    let mut clients = episode.observations.cluster.with_logs().filter(|(_, process)| process.role().is_client());
    episode.program().times_its_store
        && suspect.cause() != Cause::FileDeletion
        && (times_out || detection.explains.iter().any(fails_sends))
        && clients.next().is_none()
}

/// An application's own line about a failed send often names no broker.
fn failed_for_good<'a>(suspect: &Suspect<'_>, attempts: &[(&'a Attempt<'a>, Fit)]) -> bool {
    let unnamed = attempts.iter().map(|(attempt, _)| *attempt).filter(|attempt| attempt.blamed.is_none());
    own_errors(suspect, attempts).chain(unnamed).any(|attempt| attempt.is_final())
}

/// Those that it explains, and those that fit it and are about its process.
fn own_errors<'a>(suspect: &Suspect<'_>, attempts: &[(&'a Attempt<'a>, Fit)]) -> impl Iterator<Item = &'a Attempt<'a>> {
    let id = suspect.episode.id;
    let own = attempts.iter().filter(move |(attempt, fit)| *fit != Fit::Consistent || attempt.blamed == Some(id));
    own.map(|(attempt, _)| *attempt)
}

/// It failed more than the stray attempt that a retry makes good.
fn did_harm<'a>(suspect: &Suspect<'_>, attempts: &[(&'a Attempt<'a>, Fit)]) -> bool {
    let (process, own): (_, Vec<_>) = (suspect.episode.process, own_errors(suspect, attempts).collect());
    let is_long = !suspect.is_timed_by_errors() && suspect.detection.spans.longest() >= process.program.lone_stall;
    let explains_any = attempts.iter().any(|(_, fit)| *fit == Fit::Explained);
    (is_long && explains_any)
        || own.iter().any(|attempt| attempt.is_final())
        || own.chunk_by(|a, b| is_one_burst(a, b)).count() >= RECURS
        || count_attempts(own) > most_stray_attempts(process, suspect.span.start)
}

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
        let (_, own) = by_host.entry(&processes[id].host).or_default();
        // A finding is large, most hosts have one, and a first push would make room for four.
        own.reserve_exact(usize::from(own.is_empty()));
        own.push(finding);
    }
    let members: Vec<&[ProcessId]> = by_host.values().map(|(ids, _)| ids.as_slice()).collect();
    let figures = figures::of_hosts(observations, &members, focus);
    let mut hosts = Vec::with_capacity(figures.len());
    for ((name, (ids, mut findings)), mut figures) in by_host.into_iter().zip(figures) {
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.harm()));
        let main = main_process(processes, &ids).map(|id| &processes[id]);
        let watched = main.is_some_and(|process| is_watched(observations.cluster, process, focus));
        let blamed_in = |errors: &ClientErrors| errors.by_host.get(name).copied().unwrap_or(0);
        figures.send_errors = errors.map(blamed_in);
        figures.incident_send_errors = headline.map_or(errors, |incident| incident.impact.as_ref()).map(blamed_in);
        let by_findings =
            findings.first().map_or(if watched { Verdict::Healthy } else { Verdict::Unknown }, |main| main.verdict);
        hosts.push(Host {
            name: name.into(),
            verdict: notices.iter().filter(|notice| notice.host == name).map(of_notice).fold(by_findings, Verdict::max),
            has_logs: main.is_some_and(|process| process.has_logs()),
            processes: ids.iter().map(|id| report(*id, observations, focus)).collect(),
            findings,
            figures,
            headroom: main
                .filter(|main| headline.is_none() && main.role().is_broker() && main.has_logs() && !main.is_excerpt)
                .map(|broker| Headroom::of(observations.cluster, broker)),
        });
    }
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
    let worst_first = |host: &Host| std::cmp::Reverse((host.verdict, host.findings.first().map(Finding::harm)));
    hosts.sort_by_cached_key(worst_first);
    hosts
}

/// The best that a host can be which logs this.
fn of_notice(notice: &NoticeReport) -> Verdict {
    match notice.rating {
        Rating::Serious => Verdict::Warning,
        _ if notice.is_a_recurring_unknown_error() => Verdict::Unknown,
        _ => Verdict::Healthy,
    }
}

/// Its logs cover the period well enough that a cause would have shown.
fn is_watched(cluster: &Cluster, process: &Process, focus: Option<Span>) -> bool {
    let focus = cluster.period_for(process, focus).filter(|focus| focus.end.is_dated());
    let covers =
        |log| focus.map_or(!process.coverage.of_aspect(log).is_empty(), |focus| process.coverage.covers(log, focus));
    let has_a_brokers_logs = || cluster.with_logs().any(|(_, other)| other.role().is_broker());
    match process.role().part() {
        _ if !process.has_logs() => false,
        // Beside a broker's logs, an application's are short because it has nothing to complain of.
        part if process.is_excerpt && !(part == Part::Client && has_a_brokers_logs()) => false,
        _ if focus.is_none() && unlogged_end(cluster, process).is_some() => false,
        // store.log has no trace of a process that stood still.
        _ if process.program.times_its_store => covers(Aspect::Store) && (covers(Aspect::Pulse) || covers(Aspect::Gc)),
        // It may be the very broker that the others miss.
        Part::Unknown
            if cluster.processes.iter().any(|other| other.presence == Presence::Named && other.role().is_broker()) =>
        {
            false
        }
        Part::Unknown => covers(Aspect::Gc) || process.has_undated_gc_log(),
        _ => process.coverage.any().meets(focus.map_or(Span::ALWAYS, |focus| focus.pad(KAFKA_SILENCE, 0))),
    }
}

/// From a broker's last line to its peers' last, or to now, if that is too long to be put down to chance.
pub fn unlogged_end(cluster: &Cluster, process: &Process) -> Option<Span> {
    if !process.role().is_broker() || !process.has_logs() {
        return None;
    }
    let last_line = |broker: &Process| broker.logged_span().map(|logged| logged.end);
    let own_files = cluster.files.iter().filter(|file| file.host.as_ref() == Some(&process.host));
    let own = last_line(process)
        .or_else(|| own_files.filter_map(|file| Some(file.span?.end)).max().filter(|_| cluster.now.is_some()))?;
    let latest =
        cluster.with_logs_as(process.role()).filter_map(|(_, peer)| last_line(peer)).chain(cluster.now).max()?;
    let longest_silence = if process.program.has_pulse { COLLECTING } else { KAFKA_SILENCE };
    (latest - own > longest_silence).then(|| Span::new(own, latest))
}

fn report(id: ProcessId, observations: &Observations<'_>, focus: Option<Span>) -> ProcessReport {
    let process = &observations.cluster.processes[id];
    // Its successor may be named within the second. If its logs begin later, their first word on its role stands.
    let before = focus.map_or(Instant::MAX, |focus| focus.start - 2 * SECOND);
    let at = process.was_replica.first().map_or(before, |(first_known, _)| before.max(*first_known));
    let is_waited_for = observations.cluster.directory.replicas.values().any(|replica| *replica == id);
    let is_replica = process.is_replica(at) || (process.presence == Presence::Implied && is_waited_for);
    let (program, role) = (process.program, if is_replica { "slave" } else { process.program.title });
    let (name, address) =
        (process.name.map(|name| name.to_string()), process.addresses.last().map(|address| address.to_string()));
    let (system, is_replica_now) =
        (process.role().system(), is_replica && process.was_replica.is_empty() || process.is_replica(Instant::MAX));
    let version = process.server_setting("version", before).or(process.server_setting("version", Instant::MAX));
    ProcessReport { system, role, name, address, version, gc: None, id, program, is_replica, is_replica_now }
}
