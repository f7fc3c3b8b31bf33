//! When the cluster counted a broker as gone.

use super::settings::{LOOK_BACK, millis_setting};
use crate::cluster::Process;
use crate::model::{Downtime, Event, Figure, Kind, Name, ProcessId, Role, Signal, Symptom, broker_ids};
use crate::products::observations::Observations;
use crate::time::{Instant, MINUTE, Millis, SECOND, Span};

/// Session length to assume if none is logged: the default `broker.session.timeout.ms`. ZooKeeper's are 6 s and 18 s.
const USUAL_SESSION: Millis = 9 * SECOND;
/// A broker that no line shows coming back is taken to be out for this long, or to the end of the logs.
const UNSEEN_RETURN: Millis = 15 * MINUTE;
/// Longest gap between the controller's line about a departure and the broker's own, later line about it.
const SAME_DEPARTURE: Millis = 5 * SECOND;

/// How out of date a controller's list of brokers can be when it is logged.
/// It is well under the shortest session, so a broker that registered this recently cannot have timed out.
const STALE_LIST: Millis = 2 * SECOND;

/// Longest time for a fencing to fail: the write fails within the 2 s fetch timeout, and a starved controller logs
/// late.
const FAILS_WITHIN: Millis = 5 * SECOND;

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Left,
    Joined,
}

pub fn session_length(broker: &Process, at: Instant) -> Option<Millis> {
    let negotiated =
        broker.events.others().within(Span::new(Instant::MIN, at)).rev().take(LOOK_BACK).find_map(|event| match event
            .kind
        {
            Kind::SessionOpened { timeout_ms } => Some(Millis::from(timeout_ms)),
            _ => None,
        });
    let is_kraft = broker.server_setting("process.roles", at).is_some_and(|roles| roles.contains("broker"));
    negotiated.or(millis_setting(
        broker,
        if is_kraft { "broker.session.timeout.ms" } else { "zookeeper.session.timeout.ms" },
        at,
    ))
}

pub fn add_expulsions(observations: &mut Observations<'_>) {
    let horizon = observations.cluster.span().map_or(Instant::MIN, |span| span.end);
    for (id, mut changes) in changes(observations).into_iter().enumerate() {
        let broker = &observations.cluster.processes[id];
        changes.sort_by_key(|(_, event, _)| event.end());
        let joins: Vec<Instant> = changes
            .iter()
            .filter(|(change, ..)| matches!(change, Change::Joined))
            .map(|(_, event, _)| event.end())
            .collect();
        let down = observations.spans(id, Symptom::is_down);
        let mut last_change: Option<(Change, Instant)> = None;
        for (change, event, witness) in changes {
            let (at, before) = (event.end(), last_change.replace((change, event.end())));
            let is_only_unlisted = matches!(event.kind, Kind::LiveBrokers { .. });
            if change == Change::Joined || (is_only_unlisted && !was_a_member(observations, id, before, event, witness))
            {
                continue;
            }
            let rejoined = joins.get(joins.partition_point(|join| *join < at)).copied();
            let back = rejoined.unwrap_or(horizon.clamp(at, at + UNSEEN_RETURN));
            // Its own outage says better when it was back.
            let back = down.meeting(Span::point(at)).next().map_or(back, |outage| back.min(outage.end));
            let back = if witness == id { back.min(at + SAME_DEPARTURE) } else { back };
            let session = session_length(broker, at).unwrap_or(USUAL_SESSION);
            let downtime = if rejoined.is_some() { Downtime::About } else { Downtime::NotBack };
            let signal = Signal::of(Symptom::Expelled, event, witness).during(Span::new(at - session, back));
            observations.signals[id].push(signal.with(Figure::Away { downtime, last_seen: at - session }));
        }
    }
}

/// Whether a broker that a new controller does not list had been in its cluster until then.
fn was_a_member(
    observations: &Observations<'_>,
    id: ProcessId,
    last_change: Option<(Change, Instant)>,
    list: &Event,
    controller: ProcessId,
) -> bool {
    let processes = &observations.cluster.processes;
    let cluster_id = |at| processes[controller].server_setting("cluster.id", at);
    match last_change {
        Some((Change::Left, _)) => false,
        // A new controller logs its list a moment after reading it, and a broker may register in between.
        Some((Change::Joined, at)) => {
            list.end() - at > STALE_LIST && cluster_id(at).is_none_or(|then| Some(then) == cluster_id(list.end()))
        }
        // The first controller of a new cluster finds only itself.
        None => processes[id]
            .events
            .all()
            .next()
            .is_some_and(|first| !first.is_start() && first.end() < list.end() - MINUTE),
    }
}

fn changes<'a>(observations: &Observations<'a>) -> Vec<Vec<(Change, &'a Event, ProcessId)>> {
    let cluster = observations.cluster;
    let mut changes: Vec<Vec<_>> = cluster.processes.iter().map(|_| Vec::new()).collect();
    let servers =
        observations.cluster.with_role(Role::KafkaBroker).chain(observations.cluster.with_role(Role::KafkaController));
    for (witness, process) in servers {
        for event in process.events.others() {
            let as_of = |ids: Name, at| broker_ids(ids).filter_map(move |id| cluster.resolve(id.into(), witness, at));
            let brokers = |ids| as_of(ids, event.end());
            // By the time that a session runs out, a new container may be starting under its id.
            let last_heard = |ids| as_of(ids, event.end() - USUAL_SESSION);
            let mut note = |change, id: ProcessId| changes[id].push((change, event, witness));
            match event.kind {
                Kind::BrokerFenced { .. } if fencing_failed(event, process) => {}
                Kind::BrokerFenced { broker } => last_heard(broker).for_each(|id| note(Change::Left, id)),
                Kind::Membership { joined, left } => {
                    brokers(joined).for_each(|id| note(Change::Joined, id));
                    last_heard(left).for_each(|id| note(Change::Left, id));
                }
                // When the lost broker was the controller, its successor's list is the only record.
                Kind::LiveBrokers { brokers: live } => {
                    let is_neighbour = |id, broker: &Process| {
                        broker.name.is_some_and(|name| cluster.resolve(name, witness, event.end()) == Some(id))
                    };
                    for (id, _) in observations
                        .cluster
                        .with_role(Role::KafkaBroker)
                        .filter(|(id, broker)| is_neighbour(*id, broker))
                    {
                        note(if brokers(live).any(|live| live == id) { Change::Joined } else { Change::Left }, id);
                    }
                }
                Kind::SessionExpired => note(Change::Left, witness),
                Kind::Identity(_) | Kind::Started(_) => note(Change::Joined, witness),
                _ => {}
            }
        }
    }
    changes
}

/// Whether the fencing failed. A controller that wakes from a stall finds sessions expired, and learns that it was
/// deposed only when it writes.
fn fencing_failed(fencing: &Event, controller: &Process) -> bool {
    let mut next = controller.events.others().within(fencing.span().pad(0, FAILS_WITHIN));
    next.any(|event| matches!(event.kind, Kind::FencingFailed))
}
