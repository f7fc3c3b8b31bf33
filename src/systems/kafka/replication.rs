//! Whom an ISR shrink really accuses. A leader that wakes from a stall drops its healthy followers.

use std::collections::BTreeMap;

use super::millis_setting;
use crate::cluster::{Fact, Role};
use crate::parse::{Kind, broker_ids};
use crate::systems::{Observations, ProcessId, Sign, Signal};
use crate::time::{MINUTE, Millis, SECOND, Span, SpanSet};

/// `replica.lag.time.max.ms` up to 2.4. Later it is 30 s.
const SHORTEST_LAG_TIME: Millis = 10 * SECOND;
/// The lag time, and half of it again until the next check.
const DROPPED_WITHIN: Millis = 45 * SECOND;
/// Followers that a waking leader drops are only a record or two behind.
const TRIFLING_LAG: u32 = 2;

struct Accusation<'a> {
    fact: &'a Fact,
    leader: ProcessId,
    follower: ProcessId,
    lag: Option<u32>,
    /// Others were dropped with it.
    wholesale: bool,
}

pub fn add(observations: &mut Observations<'_>) {
    let accusations = accusations(observations);
    let mut by_pair: BTreeMap<(ProcessId, ProcessId), Vec<Span>> = BTreeMap::new();
    accusations
        .iter()
        .for_each(|it| by_pair.entry((it.follower, it.leader)).or_default().push(it.fact.span().pad(MINUTE, MINUTE)));
    let by_pair: BTreeMap<_, SpanSet> =
        by_pair.into_iter().map(|(pair, spans)| (pair, spans.into_iter().collect())).collect();
    let accusers = |id: ProcessId, fact: &Fact| {
        by_pair.range((id, 0)..(id + 1, 0)).filter(|(_, spans)| spans.contains(fact.end())).count()
    };
    let absent = |id: ProcessId| {
        let is_absence = |signal: &&Signal<'_>| {
            matches!(signal.sign, Sign::Down(_) | Sign::Expelled | Sign::CutOff)
                || (signal.sign.is_standstill() && 2 * signal.span.length() >= SHORTEST_LAG_TIME)
        };
        observations.signals[id].iter().filter(is_absence).map(|signal| signal.span.pad(0, DROPPED_WITHIN)).collect()
    };
    let absent: Vec<SpanSet> = (0..observations.signals.len()).map(absent).collect();
    let abandoned: SpanSet = observations
        .signals
        .iter()
        .flatten()
        .filter(|signal| signal.sign == Sign::Abandoned)
        .map(|signal| signal.span.pad(0, 2 * MINUTE))
        .collect();

    for Accusation { fact, leader, follower, lag, wholesale } in accusations {
        if [&absent[leader], &absent[follower], &abandoned].iter().any(|spans| spans.contains(fact.end())) {
            continue;
        }
        let (against_follower, against_leader) = (accusers(follower, fact), accusers(leader, fact));
        let is_trifling = lag.is_some_and(|lag| lag <= TRIFLING_LAG);
        let (subject, sign) = match against_follower.cmp(&against_leader) {
            _ if wholesale && against_follower == 1 && against_leader == 0 => (leader, Sign::ReplicationBroken),
            std::cmp::Ordering::Greater => (follower, Sign::FellBehind),
            std::cmp::Ordering::Equal if !is_trifling && !wholesale => (follower, Sign::FellBehind),
            _ => continue,
        };
        let lag_time = millis_setting(&observations.cluster.processes[leader], "replica.lag.time.max.ms", fact.end());
        observations.signals[subject].push(
            Signal::of(sign, fact, leader).during(Span::ending(fact.end(), lag_time.unwrap_or(SHORTEST_LAG_TIME))),
        );
    }
}

fn accusations<'a>(observations: &Observations<'a>) -> Vec<Accusation<'a>> {
    let mut accusations = Vec::new();
    for (leader, broker) in observations.processes(Role::KafkaBroker) {
        for fact in &broker.facts {
            let Kind::IsrShrink { dropped, lag, .. } = fact.kind else { continue };
            let followers = broker_ids(dropped)
                .filter_map(|id| observations.directory.resolve(observations.cluster, id.into(), leader, fact.end()));
            accusations.extend(followers.map(|follower| Accusation {
                fact,
                leader,
                follower,
                lag,
                wholesale: dropped.contains(','),
            }));
        }
    }
    accusations
}
