//! Which suspects are one incident: those close in time, the steps of a rolling restart, or every night's deletion.

use rayon::prelude::*;

use super::finding::finding;
use super::group_findings::{Blame, GroupSuspect};
use super::model::{Finding, Planned, Verdict};
use super::nearness::{NEARBY, QUIET};
use super::suspect::Suspect;
use crate::episode::Weight;
use crate::model::Cause;
use crate::time::{HOUR, Millis, Span, SpanSet};

/// Longest gap between the stops of one rolling restart. A careful one waits for each broker to catch up.
const BETWEEN_RESTARTS: Millis = HOUR;

/// The suspects of one incident. It has those of hosts, or else only groups with a fault of their own.
pub struct Gathering<'a> {
    pub period: Span,
    pub planned: Option<Planned>,
    pub members: Vec<&'a Suspect<'a>>,
    pub groups: Vec<&'a GroupSuspect<'a>>,
}

/// In order of their start. Each suspect is in exactly one.
pub fn gatherings<'a>(mut free: Vec<&'a Suspect<'a>>, of_groups: &'a [Vec<GroupSuspect<'a>>]) -> Vec<Gathering<'a>> {
    let restarts = rolling_restarts(&free).into_iter().map(|steps| (steps, Some(Planned::RollingRestart)));
    let mut sets = Vec::from_iter(restarts.chain(deletions(&free).map(|nights| (nights, Some(Planned::FileDeletion)))));
    free.retain(|suspect| !sets.iter().any(|(steps, _)| holds(steps, suspect)));
    // A fault keeps what happened around it, but not the planned work itself.
    let faults = reach(free.iter().filter(|suspect| suspect.verdict == Verdict::Faulty));
    for (steps, _) in &mut sets {
        let near = reach(steps.iter());
        steps.extend(free.extract_if(.., |other| near.meets(other.span) && !faults.meets(other.span)));
    }
    // A stop that harmed nobody, well after a fault, is what was done about it and no part of it.
    let is_harmless_stop =
        |suspect: &Suspect<'_>| suspect.detection.weight == Weight::Planned && suspect.attempts.is_empty();
    let trouble = reach(free.iter().filter(|suspect| !is_harmless_stop(suspect)));
    let stops = free.extract_if(.., |suspect| is_harmless_stop(suspect) && !trouble.meets(suspect.span)).collect();
    let chained = [free, stops].into_iter().flat_map(|suspects| chains(suspects, |suspect| suspect.span, QUIET));
    sets.extend(chained.map(|members| (members, None)));

    let mut gatherings = Vec::from_iter(sets.into_iter().filter_map(|(members, planned)| {
        let period = Span::around(members.iter().map(|suspect| suspect.span))?;
        Some(Gathering { period, planned, members, groups: Vec::new() })
    }));
    let mut own = Vec::new();
    for group in of_groups.iter().flatten() {
        let (Blame::SharedWith(host) | Blame::VictimOf(host)) = group.blame else {
            own.push(group);
            continue;
        };
        gatherings
            .iter_mut()
            .filter(|gathering| holds(&gathering.members, host))
            .for_each(|its| its.groups.push(group));
    }
    gatherings.extend(chains(own, |group| group.detection.span(), QUIET).into_iter().filter_map(|groups| {
        let period = Span::around(groups.iter().map(|group| group.detection.span()))?;
        Some(Gathering { period, planned: None, members: Vec::new(), groups })
    }));
    gatherings.sort_by_key(|gathering| gathering.period);
    gatherings
}

impl Gathering<'_> {
    pub fn findings(&self, incident: usize) -> Vec<Finding> {
        let of_a_host = |suspect: &&Suspect<'_>| {
            let beside = self.members.iter().copied().filter(|other| std::ptr::eq(other.episode, suspect.episode));
            Finding { is_planned: self.planned.is_some(), ..finding(suspect, &Vec::from_iter(beside)) }
        };
        let at_fault = self.groups.par_iter().filter(|group| !matches!(group.blame, Blame::VictimOf(_)));
        let findings = self.members.par_iter().map(of_a_host).chain(at_fault.map(|group| group.finding()));
        findings.map(|finding| Finding { incident, ..finding }).collect()
    }
}

fn holds(suspects: &[&Suspect<'_>], wanted: &Suspect<'_>) -> bool {
    suspects.iter().any(|suspect| std::ptr::addr_eq(*suspect, wanted))
}

fn reach<'a>(suspects: impl Iterator<Item = &'a &'a Suspect<'a>>) -> SpanSet {
    suspects.map(|suspect| suspect.span.pad(NEARBY, NEARBY)).collect()
}

fn rolling_restarts<'a>(suspects: &[&'a Suspect<'a>]) -> Vec<Vec<&'a Suspect<'a>>> {
    let is_a_stop =
        |stop: &&Suspect<'_>| stop.detection.weight == Weight::Planned && stop.episode.process.role().is_broker();
    let mut series = chains(suspects.iter().copied().filter(is_a_stop).collect(), |stop| stop.span, BETWEEN_RESTARTS);
    series.retain(|steps| {
        // If all were down at once, the cluster was stopped.
        let outages: SpanSet = steps.iter().map(|step| step.span).collect();
        outages.len() > 1 && steps.iter().any(|step| step.episode.id != steps[0].episode.id)
    });
    series
}

/// The harmless file deletions, if there are several. One that did harm is an incident of its own.
fn deletions<'a>(suspects: &[&'a Suspect<'a>]) -> Option<Vec<&'a Suspect<'a>>> {
    let is_harmless =
        |suspect: &&Suspect<'_>| suspect.cause() == Cause::FileDeletion && suspect.verdict != Verdict::Faulty;
    Some(Vec::from_iter(suspects.iter().copied().filter(is_harmless))).filter(|nights| nights.len() > 1)
}

/// Splits the items wherever `gap` passes without any of them.
fn chains<T>(items: Vec<T>, span: fn(&T) -> Span, gap: Millis) -> Vec<Vec<T>> {
    let periods = Vec::from_iter(SpanSet::bridging(items.iter().map(span), gap).iter());
    let mut chains = Vec::from_iter(periods.iter().map(|_| Vec::new()));
    items
        .into_iter()
        .for_each(|item| chains[periods.partition_point(|period| period.end < span(&item).start)].push(item));
    chains
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Instant;

    #[test]
    fn a_chain_breaks_only_where_nothing_goes_on() {
        let span = |&(start, end): &(Millis, Millis)| Span::new(Instant(start), Instant(end));
        let wanted = [vec![(0, 100), (10, 20), (105, 110)], vec![(130, 140)]];
        assert_eq!(chains(vec![(130, 140), (0, 100), (10, 20), (105, 110)], span, 10), wanted);
    }
}
