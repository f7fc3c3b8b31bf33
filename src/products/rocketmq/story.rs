//! Who took over from a master, under DLedger or a controller.

use crate::cluster::{Cluster, Process};
use crate::model::{Downtime, Event, Kind, ProcessId, Role, Turn};
use crate::phrase::phrase;
use crate::products::common::{coming_back, going_down};
use crate::products::observations::Observations;
use crate::time::{Instant, Millis, SECOND, Span};

/// Times this close count as simultaneous, because both timestamps are in whole seconds.
const ROUNDING: Millis = 2 * SECOND;
/// A master that wakes or starts learns of its successor within a few heartbeats.
const TOLD_WITHIN: Millis = 10 * SECOND;

pub fn story(observations: &Observations<'_>, id: ProcessId, trouble: Span) -> Vec<Turn> {
    let broker = &observations.cluster.processes[id];
    let Some((successor, at)) = takeover(observations.cluster, id, trouble) else { return Vec::new() };
    let signals =
        observations.signals[id].iter().filter(|signal| signal.span.meets(Span::point(at).pad(ROUNDING, ROUNDING)));
    let outage = signals.clone().find(|signal| signal.symptom.is_down());
    let stall = signals.clone().find(|signal| signal.symptom.is_stall());
    let turn = |at, what| Turn { at, what, is_derived: false };

    let mut turns = Vec::from_iter(match (outage, stall) {
        (Some(outage), _) => going_down(outage),
        (None, stall) => stall.map(|stall| turn(stall.span.start, phrase!("story-master-stalled"))),
    });
    let is_dated = outage.is_none_or(|outage| outage.downtime() != Some(Downtime::Unknown));
    let (host, delay) = (&successor.host, turns.first().filter(|_| is_dated).map(|first| at - first.at));
    turns.push(match delay {
        Some(..=ROUNDING) => turn(at.max(turns[0].at), phrase!("story-took-over-at-once", host)),
        _ => turn(at, phrase!("story-took-over", host, delay)),
    });
    turns.extend(outage.and_then(coming_back));
    let afterwards = Span::new(at, trouble.end.max(at) + TOLD_WITHIN);
    let demotion =
        broker.events.others().within(afterwards).find(|event| event.kind == Kind::RoleChange { master: false });
    turns.extend(demotion.map(|event| turn(event.end(), phrase!("story-back-as-slave"))));
    turns.sort_by_key(|turn| turn.at);
    turns
}

/// The first broker of its group to become master in `span`, if it was the master itself before.
pub fn takeover(cluster: &Cluster, id: ProcessId, span: Span) -> Option<(&Process, Instant)> {
    let broker = &cluster.processes[id];
    if broker.role() != Role::RocketBroker || broker.name.is_none() || broker.is_replica(span.start - ROUNDING) {
        return None;
    }
    let is_promotion = |event: &&Event| event.kind == Kind::RoleChange { master: true };
    let group = cluster.with_role(Role::RocketBroker).filter(|(other, peer)| *other != id && peer.name == broker.name);
    let promotions = group.filter_map(|(_, peer)| {
        Some((peer, peer.events.others().within(span.pad(ROUNDING, ROUNDING)).find(is_promotion)?.end()))
    });
    promotions.min_by_key(|(_, at)| *at)
}
