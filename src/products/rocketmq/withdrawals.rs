//! A master that stopped taking writes because it was told to, and not for any trouble of its own.

use std::collections::BTreeSet;

use crate::cluster::{Cluster, Process};
use crate::model::{Event, Family, Kind, Name, ProcessId, Role, Signal, Symptom};
use crate::products::Observations;
use crate::time::{MINUTE, SECOND, Span};

use super::settings::is_read_only;

pub fn add_withdrawals(observations: &mut Observations<'_>) {
    let cluster = observations.cluster;
    // With a client's log, its errors say whether a read-only master mattered.
    let has_clients = cluster.with_logs_as(Role::RocketClient).next().is_some();
    for (id, broker) in cluster.with_logs_as(Role::RocketBroker) {
        let signals = demotions(observations, id, broker);
        let drains = times_read_only(id, broker).filter(|drain| !has_clients && !was_harmless(cluster, id, drain.span));
        observations.signals[id].extend(signals.into_iter().chain(drains));
    }
}

/// The times that a serving master was made a slave with no trouble of its own around then.
fn demotions<'a>(observations: &Observations<'a>, id: ProcessId, broker: &'a Process) -> Vec<Signal<'a>> {
    let trouble = observations.spans(id, |symptom| symptom.is_down() || symptom.is_stall());
    let is_unprovoked = |change: &&Event| {
        let around = change.span().pad(2 * MINUTE, MINUTE);
        // Only a master checks transactions, and that line is where its name comes from.
        let was_a_master = |event: &Event| match event.kind {
            Kind::Identity(identity) => identity.broker.is_some(),
            _ => matches!(event.kind, Kind::PutLatency { puts: 1.., .. }),
        };
        !broker.is_replica(change.end() - SECOND)
            && !trouble.meets(around)
            && broker.events.others().within(around).any(was_a_master)
    };
    let changes = broker.events.others().filter(|event| event.kind == Kind::RoleChange { master: false });
    changes.filter(is_unprovoked).map(|change| Signal::of(Symptom::Demoted, change, id)).collect()
}

/// Whether a master takes writes again, and the other masters were taking every topic of its own meanwhile.
fn was_harmless(cluster: &Cluster, id: ProcessId, drain: Span) -> bool {
    let topics_of = |broker: &Process| -> BTreeSet<Name> {
        let written = |event: &Event| match event.kind {
            Kind::Statistic { family: Family::TopicPuts, key, value: 1.., .. } => Some(key),
            _ => None,
        };
        broker.events.but_pauses().within(drain.pad(2 * MINUTE, MINUTE)).filter_map(written).collect()
    };
    let broker = &cluster.processes[id];
    let others = cluster.with_logs_as(Role::RocketBroker).filter(|(other, _)| *other != id);
    let masters = others.map(|(_, other)| other).filter(|other| !other.is_replica(drain.start));
    let (own, elsewhere) = (topics_of(broker), masters.flat_map(topics_of).collect());
    !is_read_only(broker, drain.end) && !own.is_empty() && own.is_subset(&elsewhere)
}

fn times_read_only(id: ProcessId, broker: &Process) -> impl Iterator<Item = Signal<'_>> {
    let changes = broker
        .events
        .others()
        .filter(|event| matches!(event.kind, Kind::SettingChanged { key, .. } if key == "brokerPermission"));
    changes.filter(|change| is_read_only(broker, change.end()) && !broker.is_replica(change.end())).map(move |change| {
        let undone = broker.changes_of("brokerPermission").find(|at| *at > change.end());
        let end = undone.or(broker.logged_span().map(|logs| logs.end)).unwrap_or(change.end());
        Signal::of(Symptom::ReadOnly, change, id).during(Span::new(change.end(), end))
    })
}
