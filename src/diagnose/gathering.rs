//! Which findings are one incident: those close in time, the steps of a rolling restart, or every night's deletion.

use std::collections::BTreeSet;

use super::model::{Planned, Verdict};
use super::nearness::{NEARBY, QUIET};
use super::suspect::Suspect;
use crate::episode::Weight;
use crate::model::Cause;
use crate::time::{HOUR, Millis, Span, SpanSet};

/// Longest gap between the stops of one rolling restart. A careful one waits for each broker to catch up.
const BETWEEN_RESTARTS: Millis = HOUR;

/// The suspects of one incident.
pub struct Gathering {
    pub period: Span,
    pub planned: Option<Planned>,
    /// Places among the suspects.
    pub members: Vec<usize>,
}

/// Groups the suspects that stand into incidents, in order of their start. Each is in exactly one.
pub fn gatherings(suspects: &[Suspect<'_>]) -> Vec<Gathering> {
    let mut free: BTreeSet<usize> = (0..suspects.len()).filter(|place| suspects[*place].stands).collect();
    let mut gatherings = Vec::new();
    let mut add = |members: Vec<usize>, planned| {
        let period = Span::around(members.iter().map(|place| suspects[*place].span));
        gatherings.extend(period.map(|period| Gathering { period, planned, members }));
    };

    let planned = rolling_restarts(suspects, &free).into_iter().map(|steps| (steps, Planned::RollingRestart));
    let planned: Vec<_> =
        planned.chain(deletions(suspects, &free).map(|nights| (nights, Planned::FileDeletion))).collect();
    planned.iter().flat_map(|(steps, _)| steps).for_each(|step| _ = free.remove(step));
    // A fault keeps what happened around it, but not the planned work itself.
    let faults = reach(suspects, free.iter().copied().filter(|place| suspects[*place].verdict == Verdict::Faulty));
    for (mut members, planned) in planned {
        let near = reach(suspects, members.iter().copied());
        let is_side_effect = |place: &usize| near.meets(suspects[*place].span) && !faults.meets(suspects[*place].span);
        members.extend(free.extract_if(.., is_side_effect));
        add(members, Some(planned));
    }
    chains(suspects, free, QUIET).into_iter().for_each(|members| add(members, None));
    gatherings.sort_by_key(|gathering| gathering.period);
    gatherings
}

fn reach(suspects: &[Suspect<'_>], places: impl Iterator<Item = usize>) -> SpanSet {
    places.map(|place| suspects[place].span.pad(NEARBY, NEARBY)).collect()
}

fn rolling_restarts(suspects: &[Suspect<'_>], standing: &BTreeSet<usize>) -> Vec<Vec<usize>> {
    let is_a_stop = |place: &usize| {
        suspects[*place].detection.weight == Weight::Planned && suspects[*place].episode.process.role().is_broker()
    };
    let mut series = chains(suspects, standing.iter().copied().filter(is_a_stop), BETWEEN_RESTARTS);
    series.retain(|steps| {
        let brokers: BTreeSet<_> = steps.iter().map(|step| suspects[*step].episode.id).collect();
        // If all were down at once, the cluster was stopped.
        let outages: SpanSet = steps.iter().map(|step| suspects[*step].span).collect();
        brokers.len() > 1 && outages.len() > 1
    });
    series
}

/// The harmless file deletions, if there are several. One that did harm is an incident of its own.
fn deletions(suspects: &[Suspect<'_>], standing: &BTreeSet<usize>) -> Option<Vec<usize>> {
    let is_harmless =
        |place: &usize| suspects[*place].cause() == Cause::FileDeletion && suspects[*place].verdict != Verdict::Faulty;
    let harmless: Vec<usize> = standing.iter().copied().filter(is_harmless).collect();
    if harmless.len() < 2 {
        return None;
    }
    Some(harmless)
}

/// Splits the suspects wherever `gap` passes without any of them.
fn chains(suspects: &[Suspect<'_>], places: impl IntoIterator<Item = usize>, gap: Millis) -> Vec<Vec<usize>> {
    let places: Vec<usize> = places.into_iter().collect();
    let periods: Vec<Span> = SpanSet::bridging(places.iter().map(|place| suspects[*place].span), gap).iter().collect();
    let mut chains = vec![Vec::new(); periods.len()];
    for place in places {
        chains[periods.partition_point(|period| period.end < suspects[place].span.start)].push(place);
    }
    chains
}
