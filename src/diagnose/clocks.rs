//! What was inferred about the clocks.

use std::collections::{BTreeMap, BTreeSet};

use crate::cluster::{ClockSource, Cluster, GcAnchor, Process};
use crate::model::{Aspect, HostFact};
use crate::phrase::{Arg, Phrase, Shown, at, phrase};
use crate::products::Observations;
use crate::time::{Millis, SECOND};

/// Largest measured clock difference to ignore: both clocks are read in whole seconds, and the answer takes a moment.
const MEASURED_WITHIN: Millis = 2 * SECOND;

/// Remarks on time zones and clocks. `only_what_moved` leaves out an inferred zone that equals the output's.
pub fn remarks(observations: &Observations<'_>, only_what_moved: bool) -> Vec<Phrase> {
    let cluster = observations.cluster;
    let mut remarks = zones(cluster, only_what_moved);
    remarks.extend(cluster.processes.iter().filter_map(how_dated));
    remarks.extend(skews(observations));
    remarks.extend(steps(observations));
    remarks.extend(measured(cluster));
    remarks
}

/// What `collect` measured. The times in the answer are not moved by it.
fn measured(cluster: &Cluster) -> impl Iterator<Item = Phrase> {
    cluster.host_records.iter().flat_map(|(host, records)| {
        records.iter().filter_map(move |record| match record.host_record()?.fact {
            HostFact::ClockAhead { seconds } if Millis::from(seconds).abs() * SECOND > MEASURED_WITHIN => Some(
                phrase!("clock-measured", host, skew = Millis::from(seconds).abs() * SECOND, is_ahead = seconds > 0),
            ),
            _ => None,
        })
    })
}

fn steps(observations: &Observations<'_>) -> Option<Phrase> {
    let (cluster, steps) = (observations.cluster, &observations.clock_steps);
    let largest = steps.iter().max_by_key(|step| step.span.length())?;
    let process = &cluster.processes[largest.process];
    let time = at(cluster.moment(largest.span.start, process.clock_known), Shown::DayAndSecond);
    Some(phrase!("clock-step", host = &process.host, length = largest.span.length(), time, others = steps.len() - 1))
}

fn skews(observations: &Observations<'_>) -> Option<Phrase> {
    let moved = observations.attempts.iter().filter(|attempt| attempt.skew_seconds != 0);
    let mut by_host: BTreeMap<&str, Millis> = BTreeMap::new();
    for attempt in moved {
        by_host.insert(&observations.cluster.processes[attempt.client].host, attempt.skew());
    }
    let (client, largest) = by_host.iter().max_by_key(|(_, skew)| skew.abs())?;
    Some(if by_host.len() == 1 {
        phrase!("clock-skew", client = *client, skew = largest.abs(), is_ahead = *largest > 0)
    } else {
        phrase!("clock-skews", clients = Arg::list(by_host.keys().copied()), skew = largest.abs())
    })
}

/// One sentence for each zone that differs from the output's, or that had to be inferred.
fn zones(cluster: &Cluster, only_what_moved: bool) -> Vec<Phrase> {
    let mut best_sources: BTreeMap<(String, &str), ClockSource> = BTreeMap::new();
    for file in cluster
        .files
        .iter()
        .filter(|file| !file.covers(Aspect::Gc) && file.span.is_some_and(|span| span.length() > SECOND))
    {
        let (Some(clock), Some(host)) = (&file.clock, &file.host) else { continue };
        let differs = cluster
            .zone
            .as_ref()
            .zip(file.span)
            .is_some_and(|(shown, span)| shown.offset_at(span.end) != clock.zone.offset_at(span.end));
        if clock.source.is_known()
            && (differs || (!only_what_moved && matches!(clock.source, ClockSource::Connection | ClockSource::Aligned)))
        {
            let best = best_sources.entry((clock.zone.to_string(), host)).or_insert(clock.source);
            *best = clock.source.min(*best);
        }
    }
    let mut groups: BTreeMap<(String, ClockSource), BTreeSet<&str>> = BTreeMap::new();
    for ((zone, host), source) in best_sources {
        groups.entry((zone, source)).or_default().insert(host);
    }
    let sentence = |((zone, source), hosts): ((String, ClockSource), BTreeSet<&str>)| {
        let source = source_phrase(source, hosts.len());
        phrase!("clock-zone", hosts = Arg::list(hosts), zone = Arg::term(zone), source)
    };
    groups.into_iter().map(sentence).collect()
}

fn source_phrase(source: ClockSource, hosts: usize) -> Phrase {
    match source {
        ClockSource::Forced | ClockSource::TzFlag => phrase!("clock-from-flag"),
        ClockSource::Stamp => phrase!("clock-from-stamps", hosts),
        ClockSource::Epoch => phrase!("clock-from-epoch"),
        ClockSource::Container => phrase!("clock-from-container"),
        ClockSource::ProductDefault => phrase!("clock-from-product"),
        ClockSource::SameHost => phrase!("clock-from-same-host"),
        ClockSource::Connection => phrase!("clock-from-connection"),
        ClockSource::Aligned | ClockSource::Assumed => phrase!("clock-from-alignment"),
    }
}

fn how_dated(process: &Process) -> Option<Phrase> {
    let anchor = match process.gc_anchor? {
        GcAnchor::FileName => phrase!("dated-by-name"),
        GcAnchor::RotationHeader => phrase!("dated-by-header"),
        GcAnchor::FirstLogLine => phrase!("dated-by-first-line"),
    };
    Some(phrase!("clock-uptimes-only", host = &process.host, anchor))
}
