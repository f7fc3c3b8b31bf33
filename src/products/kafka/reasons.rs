//! The errors that read like a broker's trouble, and are the client's or the topic's set-up when no broker has any.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::ops::Deref;

use crate::cluster::{Cluster, Process};
use crate::model::{
    Attempt, ErrorCode, Event, Figure, Kind, LONGEST_DELIVERY, Name, ProcessId, Reason, Role, Signal, Symptom, System,
    host_of, topic_of,
};
use crate::products::common::server_trouble;
use crate::products::observations::Observations;
use crate::time::{HOUR, Instant, MINUTE, Millis, SECOND, Span, SpanSet};

/// Failures this soon after a producer is created count as from its start, when it asks for the brokers' addresses.
const FROM_THE_START: Millis = MINUTE;
/// How long refusals must last to blame the advertised address: longer than a dead broker stays in the metadata.
const REFUSED_FOR: Millis = 15 * SECOND;
/// A follower that was dropped this recently may still be out.
const STILL_BEHIND: Millis = HOUR;

pub fn add_kafka_reasons(observations: &mut Observations<'_>) {
    let cluster = observations.cluster;
    let mut by_client: BTreeMap<ProcessId, Vec<usize>> = BTreeMap::new();
    for (place, attempt) in observations.attempts.iter().enumerate() {
        if cluster.processes[attempt.client].role() == Role::KafkaClient {
            by_client.entry(attempt.client).or_default().push(place);
        }
    }
    if by_client.is_empty() {
        return;
    }
    let (trouble, quotas, shrinks) =
        (server_trouble(observations, System::Kafka), quotas(cluster), LazyCell::new(|| shrinks_by_topic(cluster)));
    for (id, places) in by_client {
        let client = &cluster.processes[id];
        let refusals = wrong_advertisement(cluster, id, &trouble);
        let misdirected = Span::around(refusals.iter().map(|refusal| refusal.span.pad(0, LONGEST_DELIVERY)));
        let own_quotas: Vec<&Quota<'_>> = quotas.iter().filter(|quota| quota.applies_to(client)).collect();
        let signals = &mut observations.signals[id];
        signals.extend(refusals);
        for place in places {
            let attempt = &mut observations.attempts[place];
            let at = attempt.end();
            if attempt.own_fault().is_some() || trouble.contains(at) {
                continue;
            }
            if attempt.reason.is_some() && misdirected.is_some_and(|span| span.contains(at)) {
                attempt.reason = Some(Reason::WrongAdvertisement);
            } else if lacks_replicas(attempt, cluster, &shrinks) {
                attempt.reason = Some(Reason::TooFewReplicas);
            } else if let Some(quota) = own_quotas.iter().find(|quota| quota.may_have_failed(attempt)) {
                attempt.reason = Some(Reason::UnderQuota);
                if signals.last().is_none_or(|last| last.symptom != quota.signal.symptom || last.span.end + MINUTE < at)
                {
                    signals.push(quota.signal.during(Span::point(at)));
                }
            }
        }
    }
}

/// The refusals at a broker's own address, if they begin with the client and the broker has no trouble.
fn wrong_advertisement<'a>(cluster: &'a Cluster, id: ProcessId, trouble: &SpanSet) -> Vec<Signal<'a>> {
    let client = &cluster.processes[id];
    let mut by_broker: BTreeMap<(Name, Name), Vec<&Event>> = BTreeMap::new();
    for event in client.events.others() {
        if let Kind::Unreachable { broker, address: Some(address), .. } = event.kind {
            by_broker.entry((broker, address)).or_default().push(event);
        }
    }
    let mut signals = Vec::new();
    for ((broker, address), events) in by_broker {
        let span = events[0].span().join(events[events.len() - 1].span());
        let from_the_start =
            client.producers.iter().any(|(made, _)| Span::ending(span.start, FROM_THE_START).contains(*made));
        let ran = cluster
            .resolve(broker, id, span.end)
            .is_some_and(|broker| cluster.processes[broker].is_watched_in(span.pad(-REFUSED_FOR / 2, 0)));
        let is_loopback = ["localhost", "127.0.0.1"].contains(&host_of(address));
        if span.length() >= REFUSED_FOR && from_the_start && (ran || is_loopback) && !trouble.meets(span) {
            let signal = |event| {
                Signal::of(Symptom::Rejected(Reason::WrongAdvertisement), event, id).with(Figure::Address(address))
            };
            signals.extend(events.into_iter().map(signal));
        }
    }
    signals
}

/// Whether a leader refused for too few replicas although the brokers' logs cover that time and show none dropped.
fn lacks_replicas(
    attempt: &Attempt<'_>,
    cluster: &Cluster,
    shrinks: &impl Deref<Target = BTreeMap<&'static str, SpanSet>>,
) -> bool {
    if attempt.code() != ErrorCode::NotEnoughReplicas {
        return false;
    }
    let mut of_its_topic =
        shrinks.iter().filter(|(topic, _)| attempt.error.topic_name().is_none_or(|own| own == **topic));
    let is_watched =
        cluster.with_role(Role::KafkaBroker).any(|(_, broker)| broker.is_watched_in(attempt.span().pad(MINUTE, 0)));
    is_watched && !of_its_topic.any(|(_, spans)| spans.contains(attempt.end()))
}

fn shrinks_by_topic(cluster: &Cluster) -> BTreeMap<&'static str, SpanSet> {
    let changes = cluster.with_role(Role::KafkaBroker).flat_map(|(_, broker)| broker.events.partition_changes());
    SpanSet::by_key(changes.filter_map(|event| {
        let Kind::IsrShrink { partition, .. } = event.kind else { return None };
        Some((topic_of(partition.as_str()), event.span().pad(SECOND, STILL_BEHIND)))
    }))
}

/// A quota on what clients produce, from when a broker logged it.
struct Quota<'a> {
    client: Option<Name>,
    in_force: Span,
    signal: Signal<'a>,
}

fn quotas(cluster: &Cluster) -> Vec<Quota<'_>> {
    let mut quotas: Vec<Quota<'_>> = Vec::new();
    for (id, broker) in cluster.with_role(Role::KafkaBroker) {
        let own_from = quotas.len();
        for event in broker.events.others() {
            let Kind::Quota { principal: client, limit } = event.kind else { continue };
            for earlier in quotas[own_from..].iter_mut().filter(|earlier| earlier.client == client) {
                earlier.in_force.end = earlier.in_force.end.min(event.end() + LONGEST_DELIVERY);
            }
            if let Some(limit) = limit {
                let signal =
                    Signal::of(Symptom::Rejected(Reason::UnderQuota), event, id).with(Figure::Quota { client, limit });
                quotas.push(Quota { client, in_force: Span::new(event.end(), Instant::MAX), signal });
            }
        }
    }
    // One that names the client says more than the default.
    quotas.sort_by_key(|quota| quota.client.is_none());
    quotas
}

impl Quota<'_> {
    fn applies_to(&self, client: &Process) -> bool {
        let mut settings = client.producers.iter().flat_map(|(_, dump)| dump);
        self.client.is_none_or(|id| settings.any(|(key, value)| *key == "client.id" && *value == id))
    }

    fn may_have_failed(&self, attempt: &Attempt<'_>) -> bool {
        attempt.code() == ErrorCode::RequestTimedOut
            && attempt.reason != Some(Reason::NoRoute)
            && self.in_force.contains(attempt.end())
    }
}
