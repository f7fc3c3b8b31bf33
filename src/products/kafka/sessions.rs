//! What a broker's own timeouts show: that it stood still, that it was cut off, or that the coordinator was.

use std::collections::BTreeSet;

use super::membership::session_length;
use crate::cluster::Process;
use crate::model::{Event, Figure, Kind, Name, ProcessId, Role, Signal, Symptom};
use crate::products::observations::Observations;
use crate::time::{MINUTE, Millis, SECOND, Span, SpanSet};

/// ZooKeeper's default sessions, before and from 2.5.
const USUAL_SESSIONS: [Millis; 2] = [6 * SECOND, 18 * SECOND];
/// A running client fires its timeout at most this late.
const TIMER_SLACK: Millis = 700;
/// For this long after waking, a broker blames every peer for its own silence.
const WAKING: Millis = 10 * SECOND;
/// Time cut from the end of an expulsion. A woken broker is back within a heartbeat or two, so a timeout this long
/// before its return was written while it ran.
const BEFORE_RETURN: Millis = 5 * SECOND;
/// Longest gap between lines about one loss of the coordinator. Retries come at least this often.
const SAME_LOSS: Millis = 25 * SECOND;
/// Shortest loss of the coordinator worth reporting. A quorum elects a new leader in less time.
const LONGER_THAN_ELECTION: Millis = 6 * SECOND;
/// A server that started this recently may not have found its coordinator yet.
const JUST_STARTED: Millis = 30 * SECOND;

pub fn add_session_signals(observations: &mut Observations<'_>) {
    let brokers: Vec<_> = observations.cluster.with_logs_as(Role::KafkaBroker).collect();
    let mut lost_coordinator = Vec::new();
    for &(id, broker) in &brokers {
        lost_coordinator.push(read_timeouts(observations, id, broker));
    }
    let out: Vec<SpanSet> = observations.spans_of_each(Symptom::is_absence);
    let abandoned = add_coordinator_loss(observations, &lost_coordinator, &out);
    for (&(id, broker), timeouts) in brokers.iter().zip(lost_coordinator) {
        let mut cut_off: Vec<Signal<'_>> = timeouts
            .into_iter()
            .filter(|signal| signal.line.event().kind == Kind::SessionTimeout || out[id].meets(signal.span))
            .collect();
        cut_off.extend(peer_timeouts(observations, id, broker, &out));
        observations.signals[id].extend(cut_off);
    }
    // When the coordinator comes back it finds every session expired. That is no broker's fault.
    for (id, _) in observations.cluster.with_role(Role::KafkaBroker) {
        observations.signals[id].retain(|signal| {
            !(matches!(signal.symptom, Symptom::Expelled | Symptom::CutOff) && abandoned.contains(signal.line.end()))
        });
    }
}

fn waking(observations: &Observations<'_>, id: ProcessId) -> SpanSet {
    observations.spans(id, Symptom::is_standstill).pad(0, WAKING)
}

/// Adds the broker's silences, and returns the times at which it was running but had no coordinator.
fn read_timeouts<'a>(observations: &mut Observations<'a>, id: ProcessId, broker: &'a Process) -> Vec<Signal<'a>> {
    let mut lost = Vec::new();
    let mut previous: Option<&Event> = None;
    for event in broker.events.others() {
        let symptom = match event.kind {
            Kind::SessionOpened { .. } => {
                previous = None;
                continue;
            }
            Kind::RequestOverdue => Symptom::Silence,
            Kind::CoordinatorUnreachable { .. } => Symptom::CutOff,
            Kind::SessionTimeout => match previous.replace(event).map(|previous| event.end() - previous.end()) {
                // Only the first of a series measures a silence; the rest are failed reconnections.
                Some(since) if since <= event.length() + WAKING && event.length() <= 2 * USUAL_SESSIONS[1] => {
                    Symptom::CutOff
                }
                _ if fired_on_time(event, session_length(broker, event.end())) => Symptom::CutOff,
                _ => Symptom::Silence,
            },
            _ => continue,
        };
        let signal = Signal::of(symptom, event, id);
        if symptom == Symptom::Silence { observations.signals[id].push(signal) } else { lost.push(signal) }
    }
    let (waking, down) = (waking(observations, id), observations.spans(id, Symptom::is_down));
    lost.retain(|signal| !waking.contains(signal.span.end) && !down.contains(signal.span.end));
    lost
}

/// The client gives up after two thirds of the session. Much later than that, and its own timer was not running.
fn fired_on_time(timeout: &Event, session: Option<Millis>) -> bool {
    let is_due = |session: Millis| timeout.length() <= 2 * session / 3 + TIMER_SLACK;
    session
        .map_or_else(|| USUAL_SESSIONS.iter().any(|usual| is_due(*usual) && timeout.length() >= 2 * usual / 3), is_due)
}

/// Most brokers losing the coordinator at once is the coordinator's fault. Returns when that was.
fn add_coordinator_loss<'a>(observations: &mut Observations<'a>, lost: &[Vec<Signal<'a>>], out: &[SpanSet]) -> SpanSet {
    let cluster = observations.cluster;
    let is_controller = |label: Name, witness, event: &Event| {
        cluster.resolve(label, witness, event.end()).filter(|id| cluster.processes[*id].role() == Role::KafkaController)
    };
    let mut complaints: Vec<(Signal<'a>, Option<ProcessId>)> =
        lost.iter().flatten().map(|signal| (*signal, None)).collect();
    for (id, broker) in observations.cluster.with_role(Role::KafkaBroker) {
        for event in broker.events.others() {
            if let Kind::Unreachable { broker: node, .. } = event.kind
                && let Some(controller) = is_controller(node, id, event)
            {
                complaints.push((Signal::of(Symptom::CutOff, event, id), Some(controller)));
            }
        }
    }
    complaints.sort_by_key(|(signal, _)| signal.span.end);
    let coordinators: Vec<ProcessId> = [Role::ZooKeeper, Role::KafkaController]
        .into_iter()
        .flat_map(|role| observations.cluster.with_role(role))
        .filter(|(_, process)| process.has_logs())
        .map(|(id, _)| id)
        .collect();
    let mut abandoned = Vec::new();
    for loss in complaints.chunk_by(|a, b| b.0.span.start - a.0.span.end <= SAME_LOSS) {
        let Some(span) = Span::around(loss.iter().map(|(signal, _)| signal.span)) else { continue };
        let witnesses: BTreeSet<ProcessId> = loss.iter().map(|(signal, _)| signal.witness).collect();
        let was_starting = |id: &ProcessId| {
            cluster.processes[*id].events.others().within(span.pad(JUST_STARTED, 0)).any(Event::is_start)
        };
        let running = witnesses.iter().filter(|id| !was_starting(id)).count();
        if running < 2 || 2 * running <= lost.len() || span.length() < LONGER_THAN_ELECTION {
            continue;
        }
        // In combined mode the controller is a broker, and if that one was expelled its own logs say why.
        let expelled = observations.cluster.with_role(Role::KafkaBroker).filter(|(id, _)| out[*id].meets(span)).count();
        if coordinators.is_empty() && expelled == 1 && span.length() < SAME_LOSS {
            continue;
        }
        let troubled = coordinators
            .iter()
            .copied()
            .find(|id| observations.signals[*id].iter().any(|signal| signal.span.meets(span)));
        let named = loss.iter().find_map(|(_, controller)| *controller);
        let known = troubled.or(named).or(coordinators.first().copied());
        let is_of_zookeeper = loss.iter().any(|(signal, _)| signal.line.event().kind == Kind::SessionTimeout);
        let role = if is_of_zookeeper { Role::ZooKeeper } else { Role::KafkaController };
        // Without its start-up lines a controller passes for a broker, but it is the one that fences the others.
        let has_fenced = |(id, node): &(ProcessId, &Process)| {
            let mut events = node.events.others().within(span.pad(0, SAME_LOSS));
            !is_of_zookeeper
                && !witnesses.contains(id)
                && events.any(|event| matches!(event.kind, Kind::BrokerFenced { .. }))
        };
        let fencer = || cluster.with_logs().find(has_fenced).map(|(id, _)| id);
        let subject = known.or_else(fencer).unwrap_or(cluster.directory.unnamed[&role]);
        observations.signals[subject]
            .extend(loss.iter().map(|(signal, _)| Signal { symptom: Symptom::Abandoned, ..*signal }));
        abandoned.push(span.pad(WAKING, MINUTE));
    }
    abandoned.into_iter().collect()
}

/// Timeouts that a broker wrote while the cluster counted it as gone, or towards several peers that were all there.
fn peer_timeouts<'a>(
    observations: &Observations<'a>,
    id: ProcessId,
    broker: &'a Process,
    out: &[SpanSet],
) -> Vec<Signal<'a>> {
    let waking = waking(observations, id);
    let expelled = observations.spans(id, |symptom| symptom == Symptom::Expelled).pad(0, -BEFORE_RETURN);
    let complaints: Vec<(&Event, ProcessId, bool)> = broker
        .events
        .others()
        .filter_map(|event| match event.kind {
            Kind::Unreachable { broker: peer, timed_out, .. } if !waking.contains(event.end()) => {
                Some((event, observations.cluster.resolve(peer, id, event.end())?, timed_out))
            }
            _ => None,
        })
        .collect();
    let mut signals = Vec::new();
    for series in complaints.chunk_by(|a, b| b.0.end() - a.0.end() <= MINUTE) {
        let is_unfounded = |(event, peer, timed_out): &&(&Event, ProcessId, bool)| {
            *timed_out && !out[*peer].meets(event.span().pad(MINUTE, MINUTE))
        };
        let peers: BTreeSet<ProcessId> = series.iter().filter(is_unfounded).map(|(_, peer, _)| *peer).collect();
        let telling = series
            .iter()
            .filter(|complaint| expelled.contains(complaint.0.end()) || (peers.len() > 1 && is_unfounded(complaint)));
        signals.extend(telling.map(|(event, ..)| Signal::of(Symptom::CutOff, event, id).with(Figure::Peer)));
    }
    signals
}
