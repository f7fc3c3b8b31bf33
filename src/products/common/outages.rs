//! Each server's outages and failed starts as signals, and the noise that a start makes.

use rayon::prelude::*;

use super::life::{FailedStart, Outage, Sign, follow};
use super::milestones::{Milestones, Source, hearsay, milestones};
use crate::cluster::{Cluster, Process};
use crate::model::{Downtime, Event, Figure, Kind, LineRef, ProcessId, Signal, Stop, Symptom};
use crate::products::observations::Observations;
use crate::time::{Instant, MINUTE, Millis, SECOND, Span, SpanSet};

/// The longest default session, ZooKeeper's since Kafka 2.5.
const LONGEST_SESSION: Millis = 18 * SECOND;
/// Classes load and clients join for about this long after a start.
const WARM_UP: Millis = 30 * SECOND;
/// A broker without logs may have been taken out for good, so its outage lasts only this long after the last word of
/// it.
const UNHEARD_OF: Millis = 15 * MINUTE;

/// Longest "at most" downtime reported for a server other than a broker. It equals the quiet between two incidents.
const LONGEST_USEFUL_BOUND: Millis = 15 * MINUTE;

pub fn add_outages(observations: &mut Observations<'_>) {
    let cluster = observations.cluster;
    let (mut hearsay, mut heirs) = (hearsay(cluster), Vec::new());
    for (retired, words) in hearsay.iter_mut().enumerate() {
        if let Some((heir, _)) = cluster.successor_of(retired).filter(|(_, heir)| heir.begins_with_recovery) {
            end_with_first_start(words, &milestones(cluster, heir, Vec::new()));
            heirs.push(heir);
        }
    }
    let servers = observations.signals.par_iter_mut().zip(hearsay).enumerate();
    servers.filter(|(id, _)| !cluster.processes[*id].role().is_client()).for_each(|(id, (signals, hearsay))| {
        let mut milestones = milestones(cluster, id, hearsay);
        if heirs.contains(&id) {
            let first_start = milestones.iter().position(|each| each.sign == Sign::Ready).unwrap_or(milestones.len());
            milestones.extract_if(..first_start, |each| matches!(each.sign, Sign::Recovers { .. })).for_each(drop);
        }
        signals.extend(signals_of(cluster, id, &milestones));
        date_last_failures(&cluster.processes[id], signals);
    });
}

/// The recovery of an inherited store tells how the retired broker ended, and the start ends that one's outage.
fn end_with_first_start<'a>(of_retired: &mut Milestones<'a>, of_heir: &Milestones<'a>) {
    let Some(place) = of_heir.iter().position(|each| matches!(each.sign, Sign::Recovers { .. })) else { return };
    let (recovery, ready) = (of_heir[place], of_heir[place..].iter().find(|each| each.sign == Sign::Ready));
    of_retired.retain(|each| each.at < recovery.at);
    of_retired.extend([&recovery].into_iter().chain(ready));
}

fn signals_of<'a>(cluster: &'a Cluster, id: ProcessId, milestones: &Milestones<'a>) -> Vec<Signal<'a>> {
    let process = &cluster.processes[id];
    let Some(last) = milestones.last().map(|last| last.at) else { return Vec::new() };
    let logs_end = cluster.span().map(|logs| logs.end).filter(|_| last.is_dated()).unwrap_or(last);
    let logs_end = if last > cluster.window.end { last } else { logs_end };
    let life = follow(milestones, if process.has_logs() { logs_end } else { logs_end.min(last + UNHEARD_OF) });
    let down = |Outage { stop, span, downtime, last_seen, source }: Outage<Source<'a>>| {
        // A coordinator logs so little that a long bound says nothing of how long it was away.
        let is_vague =
            !process.role().is_broker() && downtime == Downtime::AtMost && span.length() > LONGEST_USEFUL_BOUND;
        let (event, witness) = source.filter(|_| !is_vague)?;
        let stop = if process.lacks_its_main_log && stop == Stop::BrokeOff { Stop::Unknown } else { stop };
        let downtime = if span.end > cluster.window.end && span.end.is_dated() { Downtime::NotBack } else { downtime };
        Some(Signal::of(Symptom::Down(stop), event, witness).during(span).with(Figure::Away { downtime, last_seen }))
    };
    // Where no start follows, an id that is still taken after a session's length is another's.
    let with_its_session = |crash: &Outage<Source<'a>>| match crash.downtime.is_measured() {
        true => crash.span,
        false => Span::point(crash.span.start).pad(0, LONGEST_SESSION),
    };
    let crashed: SpanSet =
        life.outages.iter().filter(|outage| outage.stop.is_a_crash()).map(with_its_session).collect();
    let failed = |FailedStart { span, is_stated, source }: FailedStart<Source<'a>>| {
        let figure = if is_stated { Figure::None } else { Figure::Unfinished(error_of_start(process, span)) };
        let (event, _) = source?;
        let is_early = crashed.meets(span) && event.kind == Kind::IdTaken;
        Some(
            Signal::of(if is_early { Symptom::EarlyRestart } else { Symptom::FailedStart }, event, id)
                .during(span)
                .with(figure),
        )
    };
    let all = life.outages.into_iter().filter_map(down).chain(life.failed_starts.into_iter().filter_map(failed));
    let in_the_period = |signal: Signal<'a>| {
        let goes_on = signal.downtime() == Some(Downtime::NotBack) && process.has_logs();
        let is_over_before = signal.span.end < cluster.window.start && !goes_on;
        let span = Span { end: signal.span.end.min(cluster.window.end), ..signal.span };
        (!signal.span.end.is_dated() || !is_over_before && span.start <= span.end).then(|| signal.during(span))
    };
    let mut signals = Vec::from_iter(all.filter_map(in_the_period));
    signals.extend(last_errors(process, id, signals.first().map(|first| first.span.start)));
    signals
}

/// What it ran out of just before an outage that began before `--since`.
fn last_errors(process: &Process, id: ProcessId, down_from: Option<Instant>) -> impl Iterator<Item = Signal<'_>> {
    let before =
        down_from.into_iter().flat_map(|from| process.earlier.others().within(Span::point(from).pad(MINUTE, MINUTE)));
    before.filter_map(move |event| match event.kind {
        Kind::ResourceFailure { resource } => Some(Signal::of(Symptom::Failure(resource), event, id)),
        _ => None,
    })
}

/// Standard error has no dates. But what stands between its last two starts is of the run that the last crash ended.
fn date_last_failures(process: &Process, signals: &mut [Signal<'_>]) {
    let Some(outage) = signals.iter().rfind(|signal| signal.symptom.is_down()).copied() else { return };
    let Symptom::Down(stop) = outage.symptom else { return };
    let undated = process.events.others().take_while(|event| !event.end().is_dated());
    let starts = Vec::from_iter(undated.filter(|event| matches!(event.kind, Kind::Started(_))).map(LineRef::of));
    let starts_after = |line: LineRef<'_>| {
        starts.iter().filter(|start| start.file() == line.file() && start.number() > line.number()).count()
    };
    let is_back = outage.downtime() != Some(Downtime::NotBack);
    for failure in signals.iter_mut().filter(|signal| matches!(signal.symptom, Symptom::Failure(_))) {
        if !failure.span.end.is_dated() && stop.is_a_crash() && starts_after(failure.line) == usize::from(is_back) {
            failure.span = Span::point(outage.last_seen());
        }
    }
}

/// The error of a failed start: one from that time, or else the last one that has no date.
fn error_of_start(process: &Process, start: Span) -> Option<LineRef<'_>> {
    let is_an_error = |event: &&Event| event.kind == Kind::StartError;
    let undated = process.events.others().take_while(|event| !event.end().is_dated());
    process.others_within(start).find(is_an_error).or(undated.filter(is_an_error).last()).map(LineRef::of)
}

/// A stall while a server warms up, or while it is known to be down, is no symptom of its own.
pub fn drop_start_up_noise(observations: &mut Observations<'_>) {
    for (process, signals) in observations.cluster.processes.iter().zip(&mut observations.signals) {
        let is_an_outage =
            |signal: &&Signal<'_>| signal.symptom.is_down() && signal.downtime() != Some(Downtime::Unknown);
        let down: SpanSet = signals.iter().filter(is_an_outage).map(|signal| signal.span).collect();
        // Its JVM began before its first line, but not before the last one ended.
        let launch =
            |first_line: Instant| Span::ending(first_line, if down.contains(first_line) { 0 } else { WARM_UP });
        let start_up = process.others_so_far().filter_map(|event| match event.kind {
            Kind::Starting => Some(launch(event.end()).pad(0, WARM_UP)),
            Kind::Started(_) => Some(event.span().pad(0, WARM_UP)),
            _ => None,
        });
        let noisy: SpanSet = start_up.chain(down.iter()).collect();
        let is_noise = |signal: &Signal<'_>| match signal.symptom {
            symptom if symptom.is_summary() => noisy.meets(signal.span),
            Symptom::Backlog | Symptom::CutOff | Symptom::FellBehind | Symptom::ReplicationBroken => {
                noisy.contains(signal.span.end)
            }
            symptom => symptom.is_standstill() && noisy.covers_most_of(signal.span),
        };
        signals.retain(|signal| !is_noise(signal));
    }
}
