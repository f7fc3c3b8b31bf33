//! What the rest of the cluster did about one broker's absence.

use super::settings::LOOK_BACK;
use crate::cluster::{Cluster, Process};
use crate::model::{Event, Kind, Name, ProcessId, Role, Symptom, System, Turn, broker_ids};
use crate::phrase::phrase;
use crate::products::common::{coming_back, going_down};
use crate::products::observations::Observations;
use crate::time::{Instant, MINUTE, Millis, SECOND, Span};

/// A returning broker usually catches up within this.
const CATCHING_UP: Millis = 10 * MINUTE;

/// The steps in order. `absence` is from when the broker went to when it was back.
pub fn story(observations: &Observations<'_>, id: ProcessId, absence: Span) -> Vec<Turn> {
    let cluster = observations.cluster;
    let broker = &cluster.processes[id];
    let Some(name) = broker.name.filter(|_| broker.role().is_broker()) else { return Vec::new() };
    let during = observations.begun_in(id, absence.pad(MINUTE, 0));
    let expulsions = during.clone().filter(|signal| signal.symptom == Symptom::Expelled && signal.witness != id);
    let expulsion = expulsions.min_by_key(|signal| signal.line.end());
    let outage = during.clone().find(|signal| signal.symptom.is_down() && signal.span.meets(absence));
    if outage.is_none() && expulsion.is_none() {
        return Vec::new();
    }

    let logged = |at, what| Turn { at, what, is_derived: false };
    let derived = |at, what| Turn { at, what, is_derived: true };
    let mut turns =
        Vec::from_iter(outage.map_or(Some(logged(absence.start, phrase!("story-fell-silent"))), going_down));
    if let Some(expulsion) = expulsion {
        let host = &cluster.processes[expulsion.witness].host;
        turns.push(logged(expulsion.line.end(), phrase!("story-declared-gone", host)));
    }
    if let Some((event, host)) = first_by_others(cluster, id, absence, |event| event.kind == Kind::ControllerElected) {
        turns.push(logged(event.end(), phrase!("story-new-controller", host)));
    }
    let moved = observations.leaders.taken_from(name, absence.pad(SECOND, 0));
    if let Some(first) = moved.iter().min() {
        turns.push(derived(*first, phrase!("story-new-leaders", partitions = moved.len())));
    }
    if let Some((at, successor)) = next_coordinator(cluster, id, name, absence) {
        turns.push(derived(at, phrase!("story-new-coordinator", successor)));
    }
    let returned = outage.or(expulsion).and_then(coming_back);
    if let Some(returned) = returned {
        let back = returned.at;
        turns.push(returned);
        let includes_it = |event: &Event| matches!(event.kind, Kind::IsrUpdate { brokers } if broker_ids(brokers).any(|id| name == id));
        if let Some((event, _)) = first_by_others(cluster, id, Span::point(back).pad(SECOND, CATCHING_UP), includes_it)
        {
            turns.push(derived(event.end().max(back), phrase!("story-rejoining")));
        }
    }
    turns.sort_by_key(|turn| turn.at);
    turns
}

/// The first such event in `span` that another process logged, and that process's host.
fn first_by_others(
    cluster: &Cluster,
    id: ProcessId,
    span: Span,
    wanted: impl Fn(&Event) -> bool,
) -> Option<(&Event, &String)> {
    let others =
        cluster.with_logs().filter(|(other, process)| *other != id && process.role().system() == Some(System::Kafka));
    let firsts = others.filter_map(|(_, process)| {
        Some((process.events.but_pauses().within(span).find(|event| wanted(event))?, &process.host))
    });
    firsts.min_by_key(|(event, _)| event.end())
}

/// When a group that the broker had coordinated found another, and which.
fn next_coordinator(cluster: &Cluster, id: ProcessId, name: Name, absence: Span) -> Option<(Instant, Name)> {
    let coordinator = |event: &Event| match event.kind {
        Kind::GroupCoordinator { broker } => Some(broker),
        _ => None,
    };
    let was_coordinated = |client: &Process| {
        let before = client.events.others().within(Span::new(Instant::MIN, absence.start));
        before.rev().take(LOOK_BACK).find_map(coordinator) == Some(name)
    };
    if !cluster.with_role(Role::KafkaClient).any(|(_, client)| was_coordinated(client)) {
        return None;
    }
    let (event, _) =
        first_by_others(cluster, id, absence, |event| coordinator(event).is_some_and(|other| other != name))?;
    Some((event.end(), coordinator(event)?))
}
