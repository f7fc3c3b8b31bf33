//! Whom an ISR shrink really accuses. A leader that wakes from a stall drops its healthy followers.

use std::collections::BTreeMap;

use foldhash::HashMap;
use rayon::prelude::*;

use super::settings::millis_setting;
use crate::cluster::Process;
use crate::model::{Event, Figure, Kind, Name, ProcessId, Role, SOON_BACK, Signal, Symptom, broker_ids, is_trifling};
use crate::products::observations::Observations;
use crate::time::{MINUTE, Millis, SECOND, Span, SpanSet};

/// Lag time to assume if none is logged: the default `replica.lag.time.max.ms` up to 2.4. Later it is 30 s.
const SHORTEST_LAG_TIME: Millis = 10 * SECOND;
/// Longest time for a leader to drop an absent follower: the lag time, and half of it again until the next check.
const DROPPED_WITHIN: Millis = 45 * SECOND;
/// Replicas take this long to settle once the coordinator is back.
const AFTER_COORDINATOR_LOSS: Millis = 2 * MINUTE;

struct Accusation<'a> {
    event: &'a Event,
    leader: ProcessId,
    follower: ProcessId,
    is_trifling: bool,
    /// Others were dropped with it.
    wholesale: bool,
    /// A follower is dropped from many partitions at once.
    partitions: u16,
}

pub fn add_replication_signals<'a>(observations: &mut Observations<'a>) {
    let cluster = observations.cluster;
    let leaders: Vec<_> = cluster.with_role(Role::KafkaBroker).map(|(leader, _)| leader).collect();
    let accusations: Vec<Vec<Accusation<'_>>> =
        leaders.par_iter().map(|leader| accusations(observations, *leader)).collect();
    let by_pair = SpanSet::by_key(
        accusations.iter().flatten().map(|each| ((each.follower, each.leader), each.event.span().pad(MINUTE, MINUTE))),
    );
    let mut accused = vec![Vec::new(); cluster.processes.len()];
    by_pair.into_iter().for_each(|((follower, _), times)| accused[follower].push(times));
    let accusers =
        |id: ProcessId, event: &Event| accused[id].iter().filter(|times| times.contains(event.end())).count();
    let absent = |id: ProcessId| {
        let is_absence = |signal: &&Signal<'_>| {
            matches!(signal.symptom, Symptom::Down(_) | Symptom::Expelled | Symptom::CutOff)
                || (signal.symptom.is_standstill() && 2 * signal.span.length() >= SHORTEST_LAG_TIME)
        };
        observations.signals[id].iter().filter(is_absence).map(|signal| signal.span.pad(0, DROPPED_WITHIN)).collect()
    };
    let absent: Vec<SpanSet> = (0..observations.signals.len()).map(absent).collect();
    let abandoned: SpanSet = observations
        .signals
        .iter()
        .flatten()
        .filter(|signal| signal.symptom == Symptom::Abandoned)
        .map(|signal| signal.span.pad(0, AFTER_COORDINATOR_LOSS))
        .collect();

    let rejoins: Vec<_> = (0..observations.signals.len()).into_par_iter().map(|id| rejoins(observations, id)).collect();

    let refusals: Vec<SpanSet> = observations.cluster.processes.iter().map(refusals).collect();

    let judge = |&Accusation { event, leader, follower, is_trifling, wholesale, partitions }: &Accusation<'a>| {
        if refusals[leader].meets(event.span().pad(MINUTE, SECOND))
            || [&absent[leader], &absent[follower], &abandoned].iter().any(|spans| spans.contains(event.end()))
        {
            return None;
        }
        let (against_follower, against_leader) = (accusers(follower, event), accusers(leader, event));
        let (subject, symptom) = match against_follower.cmp(&against_leader) {
            _ if wholesale && against_follower == 1 && against_leader == 0 => (leader, Symptom::ReplicationBroken),
            std::cmp::Ordering::Greater => (follower, Symptom::FellBehind),
            std::cmp::Ordering::Equal if !is_trifling && !wholesale => (follower, Symptom::FellBehind),
            _ => return None,
        };
        let lag_time = millis_setting(&cluster.processes[leader], "replica.lag.time.max.ms", event.end());
        let span = Span::ending(event.end(), lag_time.unwrap_or(SHORTEST_LAG_TIME));
        let is_soon_back = rejoins[leader]
            .get(&follower)
            .is_some_and(|back| back.meets(Span::new(event.end() + 1, event.end() + SOON_BACK)));
        let figure = if is_soon_back { Figure::SoonBack } else { Figure::None };
        Some((subject, Signal { lines: partitions, ..Signal::of(symptom, event, leader).during(span).with(figure) }))
    };
    for (subject, signal) in accusations.iter().flatten().filter_map(judge) {
        observations.signals[subject].push(signal);
    }
}

/// When ZooKeeper refused a change. The broker that wanted it may not even lead the partition.
fn refusals(leader: &Process) -> SpanSet {
    let faults = leader.events.others().filter(|event| event.kind == Kind::ReplicationFault);
    faults.map(|event| Span::point(event.end())).collect()
}

/// When a leader counted each of its followers as in sync.
fn rejoins(observations: &Observations<'_>, leader: ProcessId) -> BTreeMap<ProcessId, SpanSet> {
    let cluster = observations.cluster;
    let changes = cluster.processes[leader].events.partition_changes();
    let (mut followers, mut times) =
        (HashMap::<Name, Vec<ProcessId>>::default(), Vec::with_capacity(changes.size_hint().0));
    for event in changes {
        let Kind::IsrUpdate { brokers } = event.kind else { continue };
        let resolved =
            || broker_ids(brokers).filter_map(|id| cluster.resolve(id.into(), leader, event.end())).collect();
        let in_sync = followers.entry(brokers).or_insert_with(resolved).iter().filter(|id| **id != leader);
        times.extend(in_sync.map(|follower| (*follower, event.span())));
    }
    SpanSet::by_key(times)
}

fn accusations<'a>(observations: &Observations<'a>, leader: ProcessId) -> Vec<Accusation<'a>> {
    let cluster = observations.cluster;
    let changes = cluster.processes[leader].events.partition_changes();
    let mut accusations: Vec<Accusation<'a>> = Vec::with_capacity(changes.size_hint().0);
    for event in changes {
        let Kind::IsrShrink { dropped, lag, partitions, .. } = event.kind else { continue };
        let (is_trifling, wholesale) = (is_trifling(lag), broker_ids(dropped).count() > 1);
        // One id is a name already, and looking it up again for each partition adds up.
        let name = |id| if wholesale { Name::from(id) } else { dropped };
        for follower in broker_ids(dropped).filter_map(|id| cluster.resolve(name(id), leader, event.end())) {
            let second = event.end().floor(SECOND);
            let mut meanwhile = accusations.iter_mut().rev().take_while(|earlier| earlier.event.end() >= second);
            match meanwhile.find(|earlier| {
                (earlier.follower, earlier.is_trifling, earlier.wholesale) == (follower, is_trifling, wholesale)
            }) {
                Some(earlier) if let Some(sum) = earlier.partitions.checked_add(partitions) => earlier.partitions = sum,
                _ => accusations.push(Accusation { event, leader, follower, is_trifling, wholesale, partitions }),
            }
        }
    }
    accusations
}
